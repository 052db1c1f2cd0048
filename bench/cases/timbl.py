"""The memory-based learner beside TiMBL, on one thread each. The output files must be the same."""

import random
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import RUNS, Bench, Case, Check, Peer, Result, Timing

Split = tuple[list[str], list[str]]


def windows_of(treebank: Path) -> list[str]:
    """Five words and their five tags; the class is the middle word's relation."""
    rows = []
    for sentence in treebank.read_text(encoding="utf-8").strip().split("\n\n"):
        tokens = [line.split("\t") for line in sentence.split("\n") if line.partition("\t")[0].isdigit()]
        words = ["_", "_", *(token[1].replace(" ", "_") for token in tokens), "_", "_"]
        tags = ["_", "_", *(token[4] for token in tokens), "_", "_"]
        rows += [" ".join([*words[i : i + 5], *tags[i : i + 5], token[7]]) for i, token in enumerate(tokens)]
    return rows


def windows(bench: Bench, step: int = 25) -> Split:
    folder = bench.data / "treebanks" / "en-ewt"
    return windows_of(folder / "train.conllu"), windows_of(folder / "dev.conllu")[::step]


def diminutives(bench: Bench) -> Split:
    folder = bench.data / "words" / "timbl-dimin"
    train, test = ((folder / f"dimin.{part}").read_text().replace(",", " ").splitlines() for part in ("train", "test"))
    return train, test


def synthetic(_: Bench, count: int, width: int, numeric: bool) -> Split:
    generator = random.Random(1)
    centres = [[generator.gauss(0, 0.5) for _ in range(width)] for _ in range(8)]
    rows = []
    for _row in range(count + (40 if numeric else 500)):
        label = generator.randrange(len(centres))
        values = (generator.gauss(centre, 1) for centre in centres[label])
        rows.append(" ".join(f"{value:.3f}" if numeric else f"v{round(value)}" for value in values) + f" c{label}")
    return rows[:count], rows[count:]


def run(command: list[str | Path], whole: bool) -> Timing:
    """Times the whole process, or takes the seconds that it reports for its test."""
    if whole:
        measure = [sys.executable, "-IS", str(Path(__file__).parents[1] / "measure.py")]
        seconds, peak, _ = subprocess.run(
            [*measure, *command], capture_output=True, text=True, check=True
        ).stdout.split()
        return Timing(float(seconds), int(peak))
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return Timing(float(re.findall(r"Seconds taken: (\S+)", report)[0]), 0)


def compare(bench: Bench, data: Callable[[Bench], Split], flags: str, target: float | None, whole: bool) -> Result:
    train, test, ours, theirs = (bench.scratch / name for name in ("train", "test", "ours.out", "theirs.out"))
    for path, rows in zip((train, test), data(bench), strict=True):
        path.write_text("".join(f"{row}\n" for row in rows[: bench.most_texts]), encoding="utf-8")
    common: list[str | Path] = ["-f", train, "-t", test, "-FColumns", *flags.split()]
    command = [bench.program, "timbl", *common, "--clones=1", "-o", ours]
    seconds = statistics.median(run(command, whole).seconds for _ in range(RUNS))
    timing = Timing(seconds, run(command, whole=True).peak_bytes)
    if not bench.with_peers:
        return Result(timing)
    peer_command = [
        shutil.which("timbl") or sys.exit("timbl is missing; on Debian: apt install timbl"),
        *common,
        "-o",
        theirs,
    ]
    peer = run(peer_command, whole=True)
    peer_seconds = peer.seconds if whole else run(peer_command, whole=False).seconds
    same = ours.read_bytes() == theirs.read_bytes()
    check = Check(same, f"{'same' if same else 'different'} output; TiMBL takes {peer.peak_bytes >> 20} MB")
    bound = peer.peak_bytes // 2 if target else None
    return Result(timing, Peer("TiMBL", peer_seconds), target, bound, check)


def case(data: Callable[[Bench], Split], flags: str, target: float | None = None, whole: bool = False) -> Case:
    return partial(compare, data=data, flags=flags, target=target, whole=whole)


CASES: dict[str, Case] = {
    "ib1": case(windows, "", 30),
    "k5": case(windows, "-k5 -dID", 30),
    "mvdm": case(windows, "-mM -k5 -dID", 15),
    "igtree": case(partial(windows, step=1), "-a1", 5, whole=True),
    "small": case(diminutives, "-mM -k5 -dID", whole=True),
    "wide": case(partial(synthetic, count=5_000, width=300, numeric=False), "-k3"),
    "numeric": case(partial(synthetic, count=10_000, width=16, numeric=True), "-mN -k3"),
    "cosine": case(partial(synthetic, count=10_000, width=16, numeric=True), "-mC -k3"),
}
