"""The job of `fitprint profile` on an hourly table, as an analyst would write it in pandas.

It trusts every record to come from a Fitbit and gives no intervals, so it does less than ours.
"""

from __future__ import annotations

import json
import sys

import numpy as np
import pandas as pd

NAMES = {"participant": "person", "datetime": "time"}

# Stride a centimetre, offset of the resting rate, mean height and its deviation, median BMI and its spread.
WOMEN = (0.00413, -161.0, 164.7, 7.07, 24.7, 0.24)
MEN = (0.00415, 5.0, 178.4, 7.59, 26.2, 0.16)


def main(path: str) -> None:
    hours = pd.read_csv(path).rename(columns=NAMES)
    metres = hours["distance_m"] if "distance_m" in hours else hours["distance_cm"] / 100
    strides = (metres / hours["steps"])[hours["steps"] >= 300].groupby(hours["person"]).median()
    lowest = hours.groupby([hours["person"], hours["time"].str[:10]])["calories_kcal"].min()
    rates = 24 * lowest.groupby("person").median().reindex(strides.index)

    ages = np.arange(18, 66)
    densities, heights, weights = [], [], []
    for per_cm, offset, mean, deviation, bmi, spread in (WOMEN, MEN):
        height = strides.to_numpy()[:, None] / per_cm
        weight = (rates.to_numpy()[:, None] - 6.25 * height + 4.92 * ages - offset) / 9.99
        excess = np.maximum(weight / (height / 100) ** 2 - 5.3, 0.1)
        misses = ((height - mean) / deviation) ** 2 + (np.log(excess / (bmi - 5.3)) / spread) ** 2
        densities.append(np.exp(-misses / 2) / (deviation * spread * excess))
        heights.append(height)
        weights.append(weight)
    posterior = np.array(densities) / np.sum(densities, axis=(0, 2))[:, None]
    people = pd.DataFrame(
        {
            "height_cm": (posterior * heights).sum(axis=(0, 2)),
            "basal_kcal": rates,
            "weight_kg": (posterior * weights).sum(axis=(0, 2)),
            "male_probability": posterior[1].sum(axis=1),
        }
    )
    print(json.dumps(people.to_dict("index")))


if __name__ == "__main__":
    main(sys.argv[1])
