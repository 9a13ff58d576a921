"""`fitprint link` beside the same job in pandas and scikit-learn, from files to JSON."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from .common import Comparison, build, data, fastest, output


def split(known: Path, release: Path) -> dict[str, str]:
    """Writes each person's earlier whole days, and each later one under a fresh id. Returns who each id is."""
    rows = pd.read_csv(data() / "pmdata" / "hourly.csv").dropna()
    rows["day"] = rows["datetime"].str[:10]
    steps = rows.groupby(["participant", "day"])["steps"]
    rows = rows[(steps.transform("size") == 24) & (steps.transform("sum") > 0)]
    days = rows.groupby("participant")["day"]
    is_known = days.rank(method="dense") <= days.transform("nunique") // 2
    later = rows[~is_known]
    number = later.groupby(["participant", "day"]).ngroup().to_numpy()
    fresh = [f"r{n}" for n in np.random.default_rng(0).permutation(number.max() + 1)[number]]
    rows[is_known].drop(columns="day").to_csv(known, index=False)
    later.assign(participant=fresh).drop(columns="day").sample(frac=1, random_state=0).to_csv(release, index=False)
    return dict(zip(fresh, later["participant"], strict=True))


def compare(scratch: Path) -> Iterator[Comparison]:
    known, release = scratch / "known.csv", scratch / "release.csv"
    truth = split(known, release)

    def accuracy(printed: str) -> float:
        matches = json.loads(printed)["matches"]
        return float(np.mean([match["candidates"][0]["person"] == truth[match["person"]] for match in matches]))

    binary, script = build("fitprint-cli", binary="fitprint"), Path(__file__).with_name("pandas_link.py")
    our_seconds, ours = fastest(lambda: output(binary, "link", "--known", known, "--release", release, "--json"))
    peer_seconds, theirs = fastest(lambda: output(sys.executable, script, known, release))
    agrees = accuracy(ours) >= accuracy(theirs) - 0.005
    evidence = f"top-1 {accuracy(ours):.1%} and {accuracy(theirs):.1%}"
    yield Comparison("`link` on PMData", "pandas, scikit-learn", our_seconds, peer_seconds, agrees, evidence)
