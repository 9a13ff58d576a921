"""The random forest beside scikit-learn's, on 100 columns and all cores.

Both grow 100 trees and try 7 columns at a node, which makes scikit-learn's faster than its default of 10.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from . import tables
from .common import Comparison, data, fastest
from .tables import Answer, Split

TEST_ROWS = 2_000


def splits() -> Iterator[Split]:
    # Each row is 50 hours of one person's steps and calories; tests are on later rows than training.
    hours = pd.read_csv(data() / "pmdata/hourly.csv").dropna()
    halves: list[list[pd.DataFrame]] = [[], []]
    for person, own in hours.groupby("participant"):
        values = own[["steps", "calories_kcal"]].to_numpy()
        for half, part in zip(halves, [values[: len(own) * 2 // 3], values[len(own) * 2 // 3 :]], strict=True):
            windows = sliding_window_view(part, 50, axis=0).reshape(-1, 100)
            half.append(pd.DataFrame(windows).add_prefix("x").assign(**{"class": person}))
    earlier, later = (pd.concat(half).sample(frac=1, random_state=0) for half in halves)
    columns, classes = make_classification(20_000 + TEST_ROWS, 100, n_informative=20, n_classes=5, random_state=0)
    for rows in (2_000, 20_000):
        yield Split("PMData", earlier.iloc[:rows], later.iloc[:TEST_ROWS])
        yield Split.of("simulated", columns, classes, train=rows, test=TEST_ROWS)


def theirs(split: Split) -> Answer:
    train, test = (rows.drop(columns="class").to_numpy() for rows in (split.train, split.test))
    classes = split.train["class"].to_numpy()
    forest = RandomForestClassifier(max_features=7, n_jobs=-1, random_state=0)
    return Answer(*fastest(lambda: list(forest.fit(train, classes).predict(test)), runs=2))


def compare(scratch: Path) -> Iterator[Comparison]:
    for split in splits():
        ours, peer = tables.ours(split, scratch, "--only", "random-forest")["random-forest"], theirs(split)
        accuracy, to_reach = ours.share_equal(split.truth), peer.share_equal(split.truth)
        yield Comparison(
            job=f"random forest, {len(split.train):,} x 100, {split.name}",
            peer="scikit-learn",
            our_seconds=ours.seconds,
            peer_seconds=peer.seconds,
            agrees=accuracy >= to_reach - 0.02,
            evidence=f"accuracy {accuracy:.1%} against {to_reach:.1%}",
        )
