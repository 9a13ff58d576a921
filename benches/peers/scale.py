"""Times the commands on simulated cohorts of several sizes: `python -m peers.scale [PEOPLExDAYS[xEVERY]...]`."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from .common import build

START = date(2020, 1, 6)
SIZES = ["10x30", "100x30", "1000x30", "10000x30", "100x300", "1000x30x1d", "20x30x1m", "1x3650x1m"]
COMMANDS = {
    "convert": "convert study.csv --every 1d --out daily.csv",
    "link": "link --known known.csv --release later.csv",
    "profile": "profile study.csv",
    "audit": "audit study.csv --out audit",
    "protect": "protect study.csv --out release.csv --key key.csv",
}


def measure(binary: Path, arguments: str, folder: Path) -> str:
    """The wall time and peak memory of one run, or its exit status if it refused the job."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([binary, *arguments.split()], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    figures = f"{time.perf_counter() - start:.3g} s, {usage.ru_maxrss / 1024:.0f} MiB"
    return f"{figures} (status {process.returncode})" if process.returncode else figures


def split(folder: Path, days: int) -> None:
    """Writes the earlier and the later days. It streams, as a child's peak memory starts from its parent's."""
    middle = str(START + timedelta(days // 2))
    with (
        (folder / "study.csv").open() as rows,
        (folder / "known.csv").open("w") as known,
        (folder / "later.csv").open("w") as later,
    ):
        header = next(rows)
        known.write(header)
        later.write(header)
        for row in rows:
            (known if row.split(",", 2)[1] < middle else later).write(row)


def main() -> None:
    binary = build("fitprint-cli", binary="fitprint")
    print("| People | Days | Rows |" + "".join(f" `{name}` |" for name in ["simulate", *COMMANDS]))
    print("|--:" * (4 + len(COMMANDS)) + "|")
    for size in sys.argv[1:] or SIZES:
        people, days, every = [*size.split("x"), "1h"][:3]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            cohort = f"--people {people} --days {days} --every {every} --start {START}"
            cells = [measure(binary, f"simulate {cohort} --out study.csv", folder)]
            split(folder, int(days))
            cells += [measure(binary, arguments, folder) for arguments in COMMANDS.values()]
        print(f"| {people} | {days} | {every} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
