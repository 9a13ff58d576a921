"""What every comparison shares: building our programs, timing, and the result's shape."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
T = TypeVar("T")


@dataclass(frozen=True)
class Comparison:
    """One job, done by fitprint and by a peer on the same input and cores."""

    job: str
    peer: str
    our_seconds: float
    peer_seconds: float
    agrees: bool
    evidence: str
    """What `agrees` rests on, such as both accuracies."""


def data() -> Path:
    """The folder of real data sets."""
    return Path(os.environ["FITPRINT_DATA"])


def build(package: str, *, binary: str = "", example: str = "") -> Path:
    """Builds one binary or example for release, and returns its path."""
    target = ["--example", example] if example else ["--bin", binary]
    subprocess.run(["cargo", "build", "-q", "--release", "-p", package, *target], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / (f"examples/{example}" if example else binary)


def output(*command: str | Path) -> str:
    """Runs a program and returns what it printed."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout


def fastest(job: Callable[[], T], runs: int = 3) -> tuple[float, T]:
    """The least wall time of several runs, with that run's result."""
    timed = []
    for _ in range(runs):
        start = time.perf_counter()
        result = job()
        timed.append((time.perf_counter() - start, result))
    return min(timed, key=lambda run: run[0])
