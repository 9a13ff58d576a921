"""Linking as one would write it with pandas and scikit-learn: `pandas_link.py KNOWN RELEASE`."""

from __future__ import annotations

import json
import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier


def days(path: str) -> pd.DataFrame:
    """A row for each person and day: the hourly values, the stride and the calorie floor."""
    rows = pd.read_csv(path, parse_dates=["datetime"], dtype={"participant": str})
    rows["day"], rows["hour"] = rows["datetime"].dt.normalize(), rows["datetime"].dt.hour
    wide = rows.set_index(["participant", "day", "hour"])[["steps", "distance_cm", "calories_kcal"]].unstack()
    steps, distance, calories = (pd.DataFrame(wide[name]) for name in ("steps", "distance_cm", "calories_kcal"))
    stride = (distance / steps.where(steps >= 50)).median(axis=1)
    constants = pd.DataFrame({"stride": stride, "floor": calories.min(axis=1)})
    return pd.concat([steps, distance, calories, constants], axis=1, ignore_index=True).fillna(0)


def main() -> None:
    known, release = days(sys.argv[1]), days(sys.argv[2])
    forest = ExtraTreesClassifier(n_jobs=-1, random_state=0).fit(known, known.index.get_level_values(0))
    evidence = pd.DataFrame(np.log(forest.predict_proba(release) + 0.01), release.index, forest.classes_)
    best = evidence.groupby(level=0).mean().idxmax(axis=1)
    print(json.dumps({"matches": [{"person": id_, "candidates": [{"person": who}]} for id_, who in best.items()]}))


if __name__ == "__main__":
    main()
