"""`fitprint profile` beside the same job in pandas, each as a whole program from file to answer."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from .common import Comparison, build, data, fastest, output


def side_by_side(job: str, binary: Path, table: Path, profiles: Path) -> Comparison:
    truth = pd.read_csv(profiles, index_col=0)["height_cm"]
    script = Path(__file__).with_name("pandas_profile.py")
    our_seconds, ours = fastest(lambda: output(binary, "profile", table, "--json"))
    peer_seconds, theirs = fastest(lambda: output(sys.executable, script, table))

    our_heights = {it["person"]: it["height_cm"]["value"] for it in json.loads(ours)["people"] if it["height_cm"]}
    peer_heights = {person: it["height_cm"] for person, it in json.loads(theirs).items()}
    our_error, peer_error = ((pd.Series(heights) - truth).abs().mean() for heights in (our_heights, peer_heights))
    evidence = f"height off by {our_error:.2f} and {peer_error:.2f} cm"
    return Comparison(job, "pandas", our_seconds, peer_seconds, our_error <= peer_error + 0.05, evidence)


def compare(scratch: Path) -> Iterator[Comparison]:
    binary, pmdata = build("fitprint-cli", binary="fitprint"), data() / "pmdata"
    yield side_by_side("`profile` on PMData", binary, pmdata / "hourly.csv", pmdata / "participants.csv")

    table, profiles = scratch / "simulated.csv", scratch / "profiles.csv"
    output(binary, "simulate", "--people", "2000", "--days", "30", "--out", table, "--profiles", profiles)
    yield side_by_side("`profile` on 2,000 simulated people", binary, table, profiles)
