"""Gram matrices of 1,500 news stories."""

from gram import time_gram
from harness import Bench, Case, Result
from peers import kernlab, scikit


def stories(bench: Bench) -> list[str]:
    return [row["text"] for row in bench.labelled("reuters-acq-crude", "train", "test")]


def constant(bench: Bench) -> Result:
    texts = [kernlab.comparable(story) for story in stories(bench)]
    return time_gram(bench, texts, "constant", kernlab.gram, target=1000)


def spectrum(bench: Bench) -> Result:
    return time_gram(bench, stories(bench), "spectrum:4", scikit.gram, target=8)


def bounded(bench: Bench) -> Result:
    return time_gram(bench, stories(bench), "bounded:6", scikit.gram, target=20)


CASES: dict[str, Case] = {
    "constant": constant,
    "spectrum": spectrum,
    "bounded": bounded,
}
