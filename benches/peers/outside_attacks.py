"""Judges `fitprint protect` on PMData with code that shares nothing with it: `python -m peers.outside_attacks`.

Each round protects the data less some days and some people. Attackers who hold the true values then try to tell what
was left out. Prints the mean and the range over the rounds.
"""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.stats import norm, pearsonr, rankdata
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import roc_auc_score

from .common import build, data, output

Array = NDArray[np.float64]
CHANNELS = ["steps", "distance_m", "calories_kcal"]
ROUNDS = 8


def whole_days(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each day that has steps and all 24 hours of each channel."""
    keyed = rows.assign(day=rows["time"].str[:10], hour=rows["time"].str[11:13]).set_index(["person", "day", "hour"])
    wide = pd.DataFrame(keyed[CHANNELS].unstack()).dropna()
    return pd.DataFrame(wide[wide["steps"].to_numpy().sum(axis=1) > 0])


def channels(days: Array) -> list[Array]:
    return np.split(days, len(CHANNELS), axis=1)


def fit_to_covariance(true: Array, release: Array) -> Array:
    """How well each true day fits the fine structure of the release's covariance."""
    steps, distance, calories = channels(np.vstack([true, release]))
    ratios = np.hstack([steps, np.where(steps > 0, distance / np.maximum(steps, 1), 0.75), calories / (1_100 + steps)])
    tried, released = np.split(norm.ppf(rankdata(ratios, axis=0) / (len(ratios) + 1)), [len(true)])
    covariance, identity = np.cov(released.T), np.eye(ratios.shape[1])
    sharp, smooth = ((tried @ np.linalg.inv(covariance + ridge * identity) * tried).sum(1) for ridge in (1e-3, 0.5))
    return np.asarray(-sharp / smooth)


def likeness_by_forest(true: Array, release: Array, random: np.random.Generator) -> Array:
    """A forest's belief that each true day is from the release, and not from the release with its columns shuffled."""
    forest = ExtraTreesClassifier(n_jobs=-1, random_state=0)
    forest.fit(np.vstack([release, random.permuted(release, axis=0)]), np.repeat([1, 0], len(release)))
    return np.asarray(forest.predict_proba(true)[:, 1])


def spike(released_floors: Array, floor: float) -> float:
    """The share of the release's still hours near a resting rate that are right at it."""
    distances = np.abs(released_floors / floor - 1)
    return float((distances < 0.004).sum() / max((distances < 0.05).sum(), 1))


def correlation(a: Array, b: Array) -> float:
    return float(pearsonr(a, b).statistic)


def utility(true: Array, release: Array) -> dict[str, float]:
    (steps, _, calories), (new_steps, _, new_calories) = channels(true), channels(release)
    daily, new_daily = steps.sum(1), new_steps.sum(1)
    by_day = correlation(new_daily, new_calories.sum(1)) - correlation(daily, calories.sum(1))
    by_hour = correlation(new_steps.ravel(), new_calories.ravel()) - correlation(steps.ravel(), calories.ravel())
    return {
        "Error of mean daily steps": abs(new_daily.mean() / daily.mean() - 1),
        "Error of their standard deviation": abs(new_daily.std() / daily.std() - 1),
        "Correlation of the time-of-day profiles": correlation(steps.mean(0), new_steps.mean(0)),
        "Error of the steps-calories correlation, by day": abs(by_day),
        "The same by hour": abs(by_hour),
    }


def protect(rows: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, float]]:
    """The release's days, and the heights that `fitprint profile` reads off its ids."""
    binary = build("fitprint-cli", binary="fitprint")
    with tempfile.TemporaryDirectory() as scratch:
        original, release, key = (Path(scratch, name) for name in ("original.csv", "release.csv", "key.csv"))
        rows.to_csv(original, index=False)
        output(binary, "protect", original, "--out", release, "--key", key)
        people = json.loads(output(binary, "profile", release, "--json"))["people"]
        heights = {it["person"]: it["height_cm"]["value"] for it in people if it["height_cm"]}
        return whole_days(pd.read_csv(release)), heights


def height_errors(true: pd.DataFrame, release: pd.DataFrame, heights: dict[str, float]) -> dict[str, float]:
    """Reads each person's height off the id whose steps are most like theirs, or else answers the cohort's mean."""
    ours, theirs = (pd.DataFrame(days["steps"]).groupby("person").mean() for days in (true, release))
    truth = pd.read_csv(data() / "pmdata" / "participants.csv", index_col="participant")["height_cm"][ours.index]
    read = [heights.get(id_, truth.mean()) for id_ in theirs.index[cdist(ours, theirs).argmin(1)]]
    return {
        "Error of the height that `profile` reads, cm": (truth - read).abs().mean(),
        "Error of answering the cohort's mean height, cm": (truth - truth.mean()).abs().mean(),
    }


def one_round(rows: pd.DataFrame, random: np.random.Generator) -> dict[str, float]:
    days = whole_days(rows)
    people = days.index.get_level_values("person")
    absent = random.choice(people.unique(), 4, replace=False)
    is_present = ~people.isin(absent)
    is_member = is_present & (random.random(len(days)) < 0.75)
    released_days, heights = protect(
        rows[pd.MultiIndex.from_arrays([rows["person"], rows["time"].str[:10]]).isin(days.index[is_member])]
    )
    release = released_days.to_numpy()

    true, inside = days.to_numpy()[is_present], is_member[is_present]
    by_day = {
        "the nearest released day": -cdist(np.sqrt(true), np.sqrt(release)).min(1),
        "the fit to the release's covariance": fit_to_covariance(true, release),
        "a forest trained on the release": likeness_by_forest(true, release, random),
    }
    steps, _, calories = channels(release)
    floors = pd.DataFrame(days["calories_kcal"]).min(axis=1).groupby(people).median()
    spikes = [spike(calories[steps == 0], floor) for floor in floors]
    return (
        {f"Day-membership AUC, by {name}": roc_auc_score(inside, scores) for name, scores in by_day.items()}
        | {"Person-membership AUC, by a spike at the resting rate": roc_auc_score(~floors.index.isin(absent), spikes)}
        | height_errors(days[is_member], released_days, heights)
        | utility(days.to_numpy()[is_member], release)
    )


def main() -> None:
    rows = pd.read_csv(data() / "pmdata" / "hourly.csv").rename(columns={"participant": "person", "datetime": "time"})
    rows["distance_m"] = rows.pop("distance_cm") / 100
    rounds = pd.DataFrame(one_round(rows, np.random.default_rng(number)) for number in range(ROUNDS))
    print("| Measure | Mean | Range |\n|---|--:|--:|")
    for name, values in rounds.items():
        print(f"| {name} | {values.mean():.3f} | {values.min():.3f}-{values.max():.3f} |")


if __name__ == "__main__":
    main()
