"""Classifiers beside scikit-learn's TF-IDF and LinearSVC."""

import csv
import json
import random
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from harness import Bench, Case, Peer, Result, Timing

FIXED = ("--layer", "chars", "--kernel", "bounded:5", "--counts", "log", "--idf")
SETS = ("reuters-acq-crude", "reuters-r8", "spamassassin", "de-period", "de-authors-2", "de-authors-large")
LARGE = "de-authors-large"


@cache
def scikit(folder: Path, analyzer: str) -> dict[str, float]:
    """In a process of its own, so that its memory is known."""
    script = Path(__file__).parent.parent / "peers/scikit_classifier.py"
    figures: dict[str, float] = json.loads(subprocess.check_output([sys.executable, script, folder, analyzer]))
    return figures


def train_and_test(bench: Bench, name: str, setting: tuple[str, ...]) -> tuple[Timing, Timing, float]:
    folder = bench.data / "labelled" / name
    model, answers = bench.scratch / "model", bench.scratch / "answers.csv"
    training = bench.wortkern("train", folder / "train.csv", *setting, output=model)
    predicting = bench.wortkern("predict", model, folder / "test.csv", output=answers)
    with answers.open(encoding="utf-8", newline="") as file:
        pairs = zip(csv.DictReader(file), bench.labelled(name, "test"), strict=True)
        hits = [ours["predicted"] == row["label"] for ours, row in pairs]
    return training, predicting, sum(hits) / len(hits)


def accuracy(name: str, bench: Bench) -> Result:
    training, _, ours = train_and_test(bench, name, ())
    if not bench.with_peers:
        return Result(training, scores=f"{ours:.2%}")
    runs = [scikit(bench.data / "labelled" / name, kind) for kind in ("char", "word")[: 1 if name == LARGE else 2]]
    theirs = max(run["accuracy"] for run in runs)
    peer = Peer("scikit-learn", sum(run["train"] for run in runs))
    return Result(
        training, peer, scores=f"{ours:.2%} against {theirs:.2%}, errors {(theirs - ours) / (1 - theirs):+.1%}"
    )


def speed(step: str, setting: tuple[str, ...], target: float, bench: Bench) -> Result:
    training, predicting, ours = train_and_test(bench, LARGE, setting)
    result = Result(training if step == "train" else predicting, target=target, scores=f"{ours:.2%}")
    if bench.with_peers:
        theirs = scikit(bench.data / "labelled" / LARGE, "char")
        result.peer, result.memory_bound = Peer("scikit-learn", theirs[step]), int(theirs["peak_bytes"])
    return result


def million(bench: Bench) -> Result:
    """Each sentence joins the halves of two by one author, so that none is a repeat."""
    by_author: dict[str, list[list[str]]] = {}
    for row in bench.labelled(LARGE, "train"):
        by_author.setdefault(row["label"], []).append(row["text"].split())
    draw = random.Random(1)
    rows = []
    for author in draw.choices(list(by_author), k=bench.most_texts or 1_000_000):
        first, second = draw.choices(by_author[author], k=2)
        rows.append({"label": author, "text": " ".join(first[: len(first) // 2] + second[len(second) // 2 :])})
    timing = bench.wortkern("train", bench.write_corpus(rows), output=bench.scratch / "model")
    return Result(timing, memory_bound=8_000_000_000)


CASES: dict[str, Case] = {
    **{name: partial(accuracy, name) for name in SETS},
    "fixed-train": partial(speed, "train", FIXED, 5),
    "fixed-predict": partial(speed, "predict", FIXED, 20),
    "default-predict": partial(speed, "predict", (), 20),
    "million": million,
}
