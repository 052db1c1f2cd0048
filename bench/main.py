"""Times wortkern beside its peers and checks that their results agree.

Ours is the whole process on two threads, the median of five runs where they are short.
A peer runs once on one core, and only its computation counts. The memory bound is the
output matrix plus 100 bytes an input character. The exit status is 1 if results differ.

environment:
  DATA          the data folder (default: ../shared/data)
  WORTKERN      the program (default: build/wortkern)
  BENCH_PYTHON  a Python that has bench/requirements.txt (default: one made in build/)
"""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import sklearn
from harness import Bench, Case
from table import HEADER, format_row
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parent.parent


def find_cases() -> dict[str, Case]:
    """Each file in cases/ is a group, and names its cases in CASES."""
    return {
        f"{group.name}/{name}": case
        for group in pkgutil.iter_modules([str(ROOT / "bench/cases")])
        for name, case in importlib.import_module(f"cases.{group.name}").CASES.items()
    }


def main() -> int:
    cases = find_cases()
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog="cases:\n  " + "\n  ".join(cases),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", help="parts of case names (default: all)")
    parser.add_argument("--texts", type=int, help="use this many texts, as a trial")
    parser.add_argument("--no-peers", action="store_true", help="time only wortkern")
    options = parser.parse_args()

    data = Path(os.environ.get("DATA") or ROOT.parent / "shared/data")
    program = Path(os.environ.get("WORTKERN") or ROOT / "build/wortkern")
    for part in options.names:
        if not any(part in name for name in cases):
            parser.error(f"no case matches '{part}'; --help lists them")
    if not (data / "labelled").is_dir():
        parser.error(f"{data} has no folder labelled/; name the data folder in DATA")
    if not program.is_file():
        parser.error(f"{program} is missing; run make, or name it in WORTKERN")

    print(f"scikit-learn {sklearn.__version__}\n\n{HEADER}", flush=True)
    agreed = True
    for name, case in cases.items():
        if options.names and not any(part in name for part in options.names):
            continue
        with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
            peers = not options.no_peers
            result = case(Bench(program, data, Path(scratch), options.texts, peers))
        print(format_row(name, result), flush=True)
        agreed &= result.check is None or result.check.passed
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
