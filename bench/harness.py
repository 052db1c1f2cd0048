"""What a case is given, and what it gives back."""

import csv
import random
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]

RUNS = 5
LONG_RUN_SECONDS = 5


@dataclass
class Timing:
    seconds: float
    peak_bytes: int


@dataclass
class Peer:
    name: str
    seconds: float


@dataclass
class Check:
    passed: bool
    detail: str


@dataclass
class Result:
    ours: Timing
    peer: Peer | None = None
    target: float | None = None  # how many times faster than the peer
    memory_bound: int | None = None
    check: Check | None = None
    scores: str | None = None  # shown where there is nothing to agree with


@dataclass
class Bench:
    program: Path
    data: Path
    scratch: Path
    most_texts: int | None
    with_peers: bool

    def labelled(self, name: str, *splits: str) -> list[Row]:
        csv.field_size_limit(sys.maxsize)
        rows: list[Row] = []
        for split in splits:
            path = self.data / "labelled" / name / f"{split}.csv"
            with path.open(encoding="utf-8", newline="") as file:
                rows += csv.DictReader(file)
        return rows

    def trial_sample(self, rows: list[Row]) -> list[Row]:
        if self.most_texts is None or self.most_texts >= len(rows):
            return rows
        return random.Random(1).sample(rows, self.most_texts)

    def write_corpus(self, rows: list[Row]) -> Path:
        path = self.scratch / "corpus.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return path

    def wortkern(self, *arguments: str | Path, output: Path, threads: int = 2) -> Timing:
        measure = [sys.executable, "-IS", str(Path(__file__).with_name("measure.py"))]
        command = [*measure, self.program, *arguments, "--threads", str(threads), "-o", output]
        seconds: list[float] = []
        peaks: list[int] = []
        while len(seconds) < RUNS and max(seconds, default=0) < LONG_RUN_SECONDS:
            # Freeing the last run's output is no part of the next run.
            shutil.rmtree(output, ignore_errors=True)
            output.unlink(missing_ok=True)
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            if run.returncode != 0:
                sys.exit(f"wortkern {arguments[0]} failed:\n{run.stderr}")
            elapsed, peak, _ = run.stdout.split()
            seconds.append(float(elapsed))
            peaks.append(int(peak))
        return Timing(statistics.median(seconds), max(peaks))


Case = Callable[[Bench], Result]
