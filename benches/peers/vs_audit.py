"""The whole audit beside one scikit-learn forest on the same data."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from .common import Comparison, build, data, fastest, output
from .pandas_link import days


def compare(scratch: Path) -> Iterator[Comparison]:
    hourly, binary = data() / "pmdata" / "hourly.csv", build("fitprint-cli", binary="fitprint")
    our_seconds, printed = fastest(lambda: output(binary, "audit", hourly, "--out", scratch, "--json"))
    attacks = {(attack["attacker"], attack["unit"]): attack for attack in json.loads(printed)["attacks"]}
    ours = attacks["all_earlier_days", "day"]["risk"]["value"]

    # The peer's table is made before its clock starts, while the audit reads its file and writes its report.
    table = days(str(hourly))
    forest, folds = RandomForestClassifier(n_jobs=-1, random_state=0), StratifiedKFold(shuffle=True, random_state=0)
    people = table.index.get_level_values(0).to_numpy()
    peer_seconds, scores = fastest(lambda: cross_val_score(forest, table.to_numpy(), people, cv=folds))
    evidence = f"{ours:.1%} of later days and {scores.mean():.1%} of shuffled ones"
    agrees = ours >= scores.mean() - 0.01
    yield Comparison("`audit` on PMData", "one 5-fold scikit-learn forest", our_seconds, peer_seconds, agrees, evidence)
