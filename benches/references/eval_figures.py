"""Prints the figures of scikit-learn and WEKA that crates/eval/tests/eval/references.rs expects.

Usage: python eval_figures.py WEKA_JAR_FOLDER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import brentq
from sklearn import metrics

# How many rows of each class (column) share each value of the only attribute. A row's
# probabilities are its line's shares, so scores tie within and between classes.
COUNTS = np.array([[6, 1, 1], [3, 3, 2], [1, 5, 2], [2, 2, 4], [0, 4, 4], [4, 0, 0], [1, 1, 0], [1, 7, 0]])
ROWS = [(value, label) for (value, label), count in np.ndenumerate(COUNTS) for _ in range(count)]


def scikit_learn() -> None:
    values, truth = np.array(ROWS).T
    scores = (COUNTS / COUNTS.sum(axis=1, keepdims=True))[values]
    chosen = scores.argmax(axis=1)
    print("accuracy", metrics.accuracy_score(truth, chosen))
    print("confusion", metrics.confusion_matrix(truth, chosen).tolist())
    print("precision, recall, F1", metrics.precision_recall_fscore_support(truth, chosen, average="weighted"))
    print("AUC", metrics.roc_auc_score(truth, scores, multi_class="ovr", average="weighted"))
    false, true, _ = metrics.roc_curve(truth == 2, scores[:, 2], drop_intermediate=False)
    print("ROC of class 2", false.tolist(), true.tolist())
    print("its EER", brentq(lambda rate: 1 - rate - np.interp(rate, false, true), 0, 1))


def weka(jars: Path) -> None:
    """An unpruned tree on one nominal attribute answers with each value's class shares."""
    header = ["@relation r", "@attribute value {0,1,2,3,4,5,6,7}", "@attribute class {0,1,2}", "@data"]
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch) / "table.arff"
        table.write_text("\n".join(header + [f"{value},{label}" for value, label in ROWS]))
        java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", f"{jars}/*"]
        tree = ["weka.classifiers.trees.RandomTree", "-t", str(table), "-T", str(table), "-o", "-v"]
        subprocess.run(java + tree, check=True)


if __name__ == "__main__":
    scikit_learn()
    weka(Path(sys.argv[1]))
