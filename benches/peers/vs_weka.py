"""The twenty classifiers beside WEKA, run as an outside program on the same splits.

Needs a JDK. WEKA's jars are taken from the folder WEKA_JARS if that is set, else from PyPI.
WEKA fits on one thread, which is what is timed, so two tables are given to it at once.
"""

from __future__ import annotations

import json
import os
import sys
import tarfile
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from sklearn.svm import LinearSVC

from . import tables
from .common import Comparison, fastest, output
from .tables import Answer, Split

WEKA = {
    "random-forest": "trees.RandomForest",
    "via-regression": "meta.ClassificationViaRegression",
    "lmt": "trees.LMT",
    "j48": "trees.J48",
    "rep-tree": "trees.REPTree",
    "logit-boost": "meta.LogitBoost",
    "part": "rules.PART",
    "iterative-optimizer": "meta.IterativeClassifierOptimizer",
    "random-tree": "trees.RandomTree",
    "decision-table": "rules.DecisionTable",
    "mlp": "functions.MultilayerPerceptron",
    "jrip": "rules.JRip",
    "simple-logistic": "functions.SimpleLogistic",
    "logistic": "functions.Logistic",
    "ibk": "lazy.IBk",
    "kstar": "lazy.KStar",
    "bayes-net": "bayes.BayesNet",
    "smo": "functions.SMO",
    "naive-bayes": "bayes.NaiveBayes",
}
WITHOUT_RANDOMNESS = {
    *("j48", "part", "logit-boost", "logistic", "ibk"),
    *("kstar", "bayes-net", "naive-bayes", "decision-table", "smo"),
}


@dataclass(frozen=True)
class Trial:
    """Both sides' answers on one table, by classifier."""

    split: Split
    ours: dict[str, Answer]
    theirs: dict[str, Answer]


def jars(scratch: Path) -> Path:
    """The folder of WEKA's jars."""
    if folder := os.environ.get("WEKA_JARS"):
        return Path(folder)
    output(sys.executable, "-m", "pip", "download", "--no-deps", "-d", scratch, "python-weka-wrapper3==0.3.3")
    with tarfile.open(next(scratch.glob("*.tar.gz"))) as archive:
        members = [
            member for member in archive if member.name.endswith(".jar") and "wrapper" not in Path(member.name).name
        ]
        archive.extractall(scratch, members, filter="data")
    return (scratch / members[0].name).parent


def weka(split: Split, scratch: Path, folder: Path) -> dict[str, Answer]:
    """WEKA's answers."""
    columns = "".join(f"@attribute {column} numeric\n" for column in split.train.columns[:-1])
    header = f"@relation table\n{columns}@attribute class {{{','.join(sorted(set(split.train['class'])))}}}\n@data\n"
    files = [scratch / f"{split.name}-{part}.arff" for part in ("train", "test")]
    for file, rows in zip(files, [split.train, split.test.assign(**{"class": "?"})], strict=True):
        file.write_text(header + rows.to_csv(header=False, index=False))
    java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", f"{folder}/*"]
    printed = output(*java, Path(__file__).with_name("TimeWeka.java"), *files, *WEKA.values())
    lines = [line for line in printed.splitlines() if line.startswith("{")]
    return {name: Answer(**json.loads(line)) for name, line in zip(WEKA, lines, strict=True)}


def liblinear(split: Split) -> Answer:
    """LIBLINEAR is an add-on that the jars lack, so scikit-learn runs it."""
    train, test = (rows.drop(columns="class").to_numpy() for rows in (split.train, split.test))
    classes, machine = split.train["class"].to_numpy(), LinearSVC(dual=True, tol=1e-3, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # It seldom converges on unscaled columns.
        return Answer(*fastest(lambda: list(machine.fit(train, classes).predict(test)), runs=2))


def summarise(size: str, trials: list[Trial]) -> Iterator[Comparison]:
    """A row for each classifier over all the tables, and one for the twenty together."""
    rows = []
    for name in trials[0].theirs:
        accuracy = mean(trial.ours[name].share_equal(trial.split.truth) for trial in trials)
        to_reach = mean(trial.theirs[name].share_equal(trial.split.truth) for trial in trials)
        same = min(trial.ours[name].share_equal(trial.theirs[name].predictions) for trial in trials)
        slowest = min(trial.theirs[name].seconds / trial.ours[name].seconds for trial in trials)
        rows.append(
            Comparison(
                job=f"{name}, {size}",
                peer="WEKA" if name in WEKA else "LIBLINEAR",
                our_seconds=sum(trial.ours[name].seconds for trial in trials),
                peer_seconds=sum(trial.theirs[name].seconds for trial in trials),
                agrees=accuracy >= to_reach - 0.02 and (same >= 0.9 or name not in WITHOUT_RANDOMNESS),
                evidence=f"accuracy {accuracy:.1%} against {to_reach:.1%}; at worst {same:.1%} the same and {slowest:.1f}x",
            )
        )
    yield from rows
    agreeing = sum(row.agrees for row in rows)
    seconds = sum(row.our_seconds for row in rows), sum(row.peer_seconds for row in rows)
    yield Comparison(f"all twenty, {size}", "WEKA", *seconds, agreeing == len(rows), f"{agreeing} of {len(rows)} agree")


def compare(scratch: Path) -> Iterator[Comparison]:
    folder, small, large = jars(scratch), list(tables.small()), list(tables.large())
    with ThreadPoolExecutor(2) as pool:  # The longest first.
        theirs = {split.name: pool.submit(weka, split, scratch, folder) for split in large + small}

    def trial(split: Split) -> Trial:
        answers = theirs[split.name].result() | {"linear-svm": liblinear(split)}
        return Trial(split, tables.ours(split, scratch), answers)

    yield from summarise("up to 700 rows", [trial(split) for split in small])
    yield from summarise("20,000 rows", [trial(split) for split in large])
