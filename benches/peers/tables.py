"""Real tables for comparing classifiers, and our `classifiers` example's answers on them."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import datasets

from .common import build, data, output


@dataclass(frozen=True)
class Answer:
    """A classifier's predictions, and the time that fitting and predicting took."""

    seconds: float
    predictions: list[str]

    def share_equal(self, others: list[str]) -> float:
        return float(np.mean([a == b for a, b in zip(self.predictions, others, strict=True)]))


@dataclass(frozen=True)
class Split:
    """Rows to fit on and rows to predict. The last column is the class."""

    name: str
    train: pd.DataFrame
    test: pd.DataFrame

    @classmethod
    def of(cls, name: str, columns: ArrayLike, classes: ArrayLike, train: int, test: int) -> Split:
        frame = pd.DataFrame(np.asarray(columns, dtype=float)).add_prefix("x")
        frame["class"] = [f"c{code:02}" for code in pd.factorize(np.asarray(classes), sort=True)[0]]
        frame = frame.dropna().sample(frac=1, random_state=0)
        return cls(name, frame.iloc[:train], frame.iloc[train : train + test])

    @property
    def truth(self) -> list[str]:
        return list(self.test["class"])


def small() -> Iterator[Split]:
    """Tables of at most 700 training rows."""
    for name, bundled, train, test in [
        ("wine", datasets.load_wine(), 100, 78),
        ("breast-cancer", datasets.load_breast_cancer(), 350, 219),
        ("digits", datasets.load_digits(), 700, 500),
    ]:
        yield Split.of(name, bundled.data, bundled.target, train, test)

    hours = _pmdata_hours()
    days = hours.groupby(["participant", hours["datetime"].dt.date], as_index=False).agg(
        steps=("steps", "sum"),
        peak=("steps", "max"),
        peak_hour=("steps", lambda steps: steps.argmax()),
        active_hours=("steps", lambda steps: (steps > 250).sum()),
        calories=("calories_kcal", "sum"),
    )
    yield Split.of("pmdata-days", days.iloc[:, -5:], days["participant"], train=700, test=500)

    columns = ["steps", "distance", "calories", "bpm", "lightly_active_minutes", "very_active_minutes", "minutesAsleep"]
    days = pd.read_csv(data() / "lifesnaps/daily_fitbit_sema_df_unprocessed.csv").dropna(
        subset=[*columns, "gender", "age"]
    )
    yield Split.of("lifesnaps-days", days[columns], days["gender"] + days["age"], train=700, test=500)


def large() -> Iterator[Split]:
    """Tables of 20,000 training rows."""
    hours = _pmdata_hours()
    clock = hours["datetime"].dt
    columns = hours[["steps", "distance_cm", "calories_kcal"]].assign(hour=clock.hour, weekday=clock.weekday)
    yield Split.of("pmdata-hours", columns, hours["participant"], train=20_000, test=500)

    with zipfile.ZipFile(data() / "furberg/april.zip") as archive:
        files = [pd.read_csv(archive.open(name)) for name in sorted(archive.namelist()) if "/hourly" in name]
    hours = files[0].merge(files[1]).merge(files[2])
    columns = hours[["Calories", "TotalIntensity", "StepTotal"]].assign(before=hours["StepTotal"].shift())
    third_of_day = pd.to_datetime(hours["ActivityHour"], format="%m/%d/%Y %I:%M:%S %p").dt.hour // 8
    yield Split.of("furberg-hours", columns, third_of_day, train=20_000, test=500)


def _pmdata_hours() -> pd.DataFrame:
    hours = pd.read_csv(data() / "pmdata/hourly.csv", parse_dates=["datetime"]).dropna()
    return hours[hours["participant"] <= "p08"]


def ours(split: Split, scratch: Path, *options: str, runs: int = 3) -> dict[str, Answer]:
    """Each classifier's fastest answer over several runs of the example."""
    program = build("fitprint-examples", example="classifiers")
    train, test = scratch / "train.csv", scratch / "test.csv"
    split.train.to_csv(train, index=False)
    split.test.drop(columns="class").to_csv(test, index=False)
    lines = [json.loads(line) for _ in range(runs) for line in output(program, train, test, *options).splitlines()]
    lines.sort(key=lambda line: -line["seconds"])
    return {line["name"]: Answer(line["seconds"], line["predictions"]) for line in lines}
