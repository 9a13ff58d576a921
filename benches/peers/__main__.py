"""Times fitprint beside its peers and prints a Markdown table of the ratios."""

from __future__ import annotations

import argparse
import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from .common import Comparison


def main() -> int:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if module.name.startswith("vs_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; all by default")
    print("| Job | Peer | fitprint (s) | Peer (s) | Ratio | Answers |\n|---|---|--:|--:|--:|---|")
    all_agree = True
    for name in parser.parse_args().names or known:
        with tempfile.TemporaryDirectory() as scratch:
            row: Comparison
            for row in importlib.import_module(f".{name}", __package__).compare(Path(scratch)):
                all_agree &= row.agrees
                times = f"{row.our_seconds:.3g} | {row.peer_seconds:.3g} | {row.peer_seconds / row.our_seconds:.1f}x"
                verdict = row.evidence if row.agrees else f"DISAGREE: {row.evidence}"
                print(f"| {row.job} | {row.peer} | {times} | {verdict} |", flush=True)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
