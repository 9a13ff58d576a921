"""Enrolling people and naming the wearer of later windows: ours beside pandas and scikit-learn.

Both read the same two tidy tables. The peer describes each hour, fits extra trees, and adds up a
window's log probabilities. It sets no threshold and stores nothing.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier

from .common import Comparison, build, data, fastest, output

WINDOW = pd.Timedelta(hours=14)


def split(table: Path, earlier: Path, later: Path) -> None:
    """Halves each person's windows that count. A later one gets the id `wearer_number`."""
    rows = pd.read_csv(table, dtype={"person": str}).drop(columns=["distance_m", "calories_kcal"], errors="ignore")
    time = pd.to_datetime(rows.time)
    window = (time - time.groupby(rows.person).transform("min").dt.floor("D")) // WINDOW
    sensed, least = (rows.heart_rate_bpm > 0, 0.3) if "heart_rate_bpm" in rows else (rows.steps > 0, 0.02)
    counts = sensed.groupby([rows.person, window]).transform("sum") >= least * 14 * 60
    rank = window.where(counts).groupby(rows.person).rank(method="dense")
    total = rank.groupby(rows.person).transform("max")
    is_later = (total >= 4) & (rank > total // 2)
    rows[window < window.where(is_later).groupby(rows.person).transform("min")].to_csv(earlier, index=False)
    rows.assign(person=rows.person + "_" + window.astype(str))[is_later].to_csv(later, index=False)


def hours(table: Path) -> pd.DataFrame:
    """A row for each hour in which something was sensed."""
    rows = pd.read_csv(table, dtype={"person": str}, parse_dates=["time"])
    steps, pulse = rows.steps, rows.get("heart_rate_bpm", pd.Series(np.nan, rows.index))
    values = pd.DataFrame(
        {
            "steps": steps.where(steps > 0),
            "cadence": steps.where(steps >= 60),
            "pulse": pulse,
            "resting": pulse.where(steps.rolling(5).sum() == 0),
            "walking": pulse.where(steps >= 60),
        }
    )
    keys = [rows.person, rows.time.dt.floor("h")]
    summary = values.groupby(keys).agg(["count", "min", "median", "max", "std"])
    summary.columns = ["_".join(column) for column in summary.columns]
    summary = summary.join(rows.filter(like="sleep_").groupby(keys).sum())
    summary = summary[summary.sum(axis=1) > 0].fillna(-1)
    time = pd.DatetimeIndex(summary.index.get_level_values("time"))
    return summary.assign(hour=time.hour, weekend=time.weekday >= 5)


def peer(earlier: Path, later: Path) -> dict[str, str]:
    known, probes = hours(earlier), hours(later)
    forest = ExtraTreesClassifier(min_samples_leaf=2, class_weight="balanced", n_jobs=-1, random_state=0)
    labels, people = pd.factorize(known.index.get_level_values("person"))
    probabilities = forest.fit(known, labels).predict_proba(probes[known.columns])
    evidence = pd.DataFrame(np.log(probabilities + 0.01), probes.index, people).groupby("person").sum()
    return {str(probe): str(wearer) for probe, wearer in evidence.idxmax(axis=1).items()}


def ours(program: Path, earlier: Path, later: Path, store: Path) -> dict[str, str]:
    store.unlink(missing_ok=True)
    output(program, "enroll", earlier, "--store", store)
    results = json.loads(output(program, "verify", later, "--store", store, "--json"))["results"]
    return {result["person"]: result["scores"][0]["person"] if result["scores"] else "" for result in results}


def accuracy(named: dict[str, str]) -> float:
    return float(np.mean([probe.rpartition("_")[0] == wearer for probe, wearer in named.items()]))


def side_by_side(name: str, source: Path, scratch: Path) -> Comparison:
    program = build("fitprint-cli", binary="fitprint")
    table, earlier, later = (scratch / f"{part}.csv" for part in ("all", "earlier", "later"))
    output(program, "convert", source, "--every", "1m", "--out", table)
    split(table, earlier, later)
    our_seconds, our_names = fastest(lambda: ours(program, earlier, later, scratch / "store"))
    peer_seconds, peer_names = fastest(lambda: peer(earlier, later), runs=2)
    return Comparison(
        job=f"Enrol, then identify {len(our_names):,} windows, {name}",
        peer="pandas + scikit-learn",
        our_seconds=our_seconds,
        peer_seconds=peer_seconds,
        agrees=our_names.keys() == peer_names.keys() and accuracy(our_names) >= accuracy(peer_names),
        evidence=f"accuracy {accuracy(our_names):.1%} and {accuracy(peer_names):.1%}",
    )


def compare(scratch: Path) -> Iterator[Comparison]:
    yield side_by_side("Furberg April", data() / "furberg/april.zip", scratch)
    yield side_by_side("PMData", data() / "pmdata/pmdata.zip", scratch)
