"""The whole audit of PMData, from file to reports, beside one 5-fold forest on days already in memory."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from .common import Comparison, build, data, fastest, output


def compare(scratch: Path) -> Iterator[Comparison]:
    hourly, profiles = data() / "pmdata" / "hourly.csv", data() / "pmdata" / "participants.csv"
    binary = build("fitprint-cli", binary="fitprint")
    our_seconds, printed = fastest(lambda: output(binary, "audit", hourly, profiles, "--out", scratch / "audit", "--json"))
    risks = {(attack["attacker"], attack["unit"]): attack["risk"]["value"] for attack in json.loads(printed)["attacks"]}
    ours = risks["all_earlier_days", "day"]

    rows = pd.read_csv(hourly, parse_dates=["datetime"])
    rows = rows.assign(day=rows["datetime"].dt.date, hour=rows["datetime"].dt.hour)
    days = rows.pivot(index=["participant", "day"], columns="hour", values=["steps", "distance_cm", "calories_kcal"])
    days = days[days["steps"].sum(axis="columns") > 0].dropna()
    values, people = days.to_numpy(), days.index.get_level_values("participant").to_numpy()
    forest, folds = RandomForestClassifier(random_state=0), StratifiedKFold(5, shuffle=True, random_state=0)
    peer_seconds, scores = fastest(lambda: cross_val_score(forest, values, people, cv=folds, n_jobs=-1))

    evidence = f"links {ours:.1%} of later days; the forest, {scores.mean():.1%} of shuffled days"
    yield Comparison("audit PMData", "scikit-learn", our_seconds, peer_seconds, bool(ours >= scores.mean()), evidence)
