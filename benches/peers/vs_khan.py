"""The experiment of Khan et al. with its forest, from Furberg's zip: ours beside pandas and scikit-learn.

The peer is written from the paper, so it also checks our Table 1. It computes no intervals.
"""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from .common import Comparison, build, data, fastest, output

Floats = NDArray[np.float64]
LENGTHS = range(30, 1441, 30)
WINDOW = 14 * 60


def read(archive: zipfile.ZipFile, name: str, time: str) -> pd.DataFrame:
    member = next(member for member in archive.namelist() if member.endswith(f"{name}_merged.csv"))
    table = pd.read_csv(archive.open(member))
    codes, stamps = pd.factorize(table[time])
    seconds = pd.to_datetime(stamps, format="%m/%d/%Y %I:%M:%S %p").to_numpy("datetime64[s]").astype(int)
    return table.assign(minute=seconds[codes] // 60)


def prepare(path: Path) -> list[Floats]:
    """Each person's minutes by pulse, steps, light sleep, deep sleep and time awake, every gap filled."""
    with zipfile.ZipFile(path) as archive:
        pulses = read(archive, "heartrate_seconds", "Time").groupby(["Id", "minute"])["Value"].mean()
        all_steps = read(archive, "minuteStepsWide", "ActivityHour")
        all_sleep = read(archive, "minuteSleep", "date").drop_duplicates(["Id", "minute"])
    people = []
    for person, pulse in pulses.groupby("Id"):
        at, beats = pulse.index.get_level_values("minute").to_numpy(), pulse.to_numpy()
        if len(np.unique(at // 1440)) < 7:
            continue
        steps, sleep = all_steps[all_steps.Id == person], all_sleep[all_sleep.Id == person]
        days = np.concatenate([at, steps.minute, sleep.minute]) // 1440
        grid = np.arange(days.min() * 1440, (days.max() + 1) * 1440)
        minutes = np.zeros((len(grid), 5))
        minutes[:, 0] = np.interp(grid, at, beats)
        for ends, outside in ((slice(2), grid < at[0]), (slice(-2, None), grid > at[-1])):
            minutes[outside, 0] = np.polyval(np.polyfit(at[ends] - grid[0], beats[ends], 1), grid[outside] - grid[0])
        minutes[steps.minute.to_numpy()[:, None] + np.arange(60) - grid[0], 1] = steps.filter(like="Steps")
        minutes[sleep.minute - grid[0], np.where(sleep.value == 1, 2, 4)] = 1
        people.append(minutes)
    return people


def features(minutes: Floats, length: int) -> Floats:
    totals: Floats = minutes[: len(minutes) // length * length].reshape(-1, length, 5).sum(axis=1)
    totals[:, 0] /= length
    return totals


def merit(people: list[Floats], length: int) -> float:
    combined = []
    for minutes in people:
        windows = features(minutes, length)
        windows = windows[:, windows.mean(axis=0) > 0]
        variation = windows.std(axis=0) / windows.mean(axis=0)
        if len(variation) > 1:
            combined.append(((variation - variation.min()) / np.ptp(variation)).sum())
    return float(np.ptp(combined) - min(combined))


def table(people: list[Floats], length: int) -> tuple[Floats, NDArray[np.int_], NDArray[np.bool_]]:
    """The windows' features, whose they are, and whether they are of the later half."""
    windows = [features(minutes, length) for minutes in people]
    later = [np.arange(len(own)) >= len(own) // 2 for own in windows]
    return np.vstack(windows), np.repeat(range(len(windows)), [len(own) for own in windows]), np.concatenate(later)


def forest() -> RandomForestClassifier:
    """On tables this small, more threads only slow it down."""
    return RandomForestClassifier(criterion="entropy", max_features=3, random_state=0)


def experiment(path: Path) -> tuple[dict[int, float], float]:
    """Table 1's merit by length, and the shuffled accuracy. The rest is run for its time."""
    people = prepare(path)
    earlier = [minutes[: len(minutes) // WINDOW // 2 * WINDOW] for minutes in people]
    for length in LENGTHS:
        rows, wearers, later = table(earlier, length)
        forest().fit(rows[~later], wearers[~later]).score(rows[later], wearers[later])
    rows, wearers, later = table(people, WINDOW)
    folds = list(StratifiedKFold(10, shuffle=True, random_state=0).split(rows, wearers))
    accuracies = []
    for labels in [wearers, *(wearers == person for person in range(len(people)))]:
        accuracies.append(np.mean(cross_val_predict(forest(), rows, labels, cv=folds, n_jobs=-1) == labels))
        forest().fit(rows[~later], labels[~later]).predict_proba(rows[later])
    forest().set_params(oob_score=True).fit(rows, wearers)
    return {length: merit(earlier, length) for length in LENGTHS}, float(accuracies[0])


def compare(scratch: Path) -> Iterator[Comparison]:
    path, program = data() / "furberg/april.zip", build("fitprint-examples", example="biometric")
    our_seconds, printed = fastest(lambda: output(program, path, "--only", "random-forest", "--json"))
    peer_seconds, (merits, accuracy) = fastest(lambda: experiment(path), runs=1)

    ours = json.loads(printed)["paper"]
    our_accuracy = ours["multi_class"][0]["shuffled"]["accuracy"]["value"]
    our_merits = {
        int(pd.Timedelta(row["length"].replace("d", "D")).total_seconds()) // 60: row["merit"]
        for row in ours["lengths"]["by_variation"]
    }
    gap = max(abs(our_merits[length] - merits[length]) for length in LENGTHS)
    yield Comparison(
        job="Khan's experiment with the forest, Furberg April",
        peer="pandas + scikit-learn",
        our_seconds=our_seconds,
        peer_seconds=peer_seconds,
        agrees=gap < 0.01 and abs(our_accuracy - accuracy) < 0.04,
        evidence=f"accuracy {our_accuracy:.1%} and {accuracy:.1%}; Table 1's m within {gap:.1g}",
    )
