"""Gram matrices of corpora of other shapes, cut from German novels."""

from collections.abc import Callable
from functools import partial

from gram import time_gram
from harness import Bench, Case, Result
from peers import scikit


def sentences(bench: Bench) -> list[str]:
    return [row["text"] for row in bench.labelled("de-authors-large", "train")]


def excerpts(bench: Bench, count: int, length: int, step: int) -> list[str]:
    text = " ".join(sentences(bench))
    return [text[start : start + length] for start in range(0, count * step, step)]


def many(bench: Bench, kernel: str) -> Result:
    # scikit-learn's sparse product alone would take about 5 GB here.
    return time_gram(bench, sentences(bench)[:20_000], kernel)


def cut(bench: Bench, kernel: str, count: int, length: int, step: int) -> Result:
    peer = None if kernel == "constant" else scikit.gram
    return time_gram(bench, excerpts(bench, count, length, step), kernel, peer)


SHAPES: dict[str, Callable[..., Result]] = {
    "5000x1k": partial(cut, count=5000, length=1000, step=1000),
    "sentences": many,
    "10x1M": partial(cut, count=10, length=1_000_000, step=1_000_000),
    "overlap": partial(cut, count=1500, length=1000, step=20),
}

CASES: dict[str, Case] = {
    f"{name}-{kernel.partition(':')[0]}": partial(shape, kernel=kernel)
    for name, shape in SHAPES.items()
    for kernel in ("constant", "spectrum:4")
}
