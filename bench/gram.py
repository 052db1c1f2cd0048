"""Times one Gram matrix of characters, and compares it with a peer's."""

import unicodedata
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from harness import Bench, Check, Peer, Result
from numpy.typing import NDArray
from peers import scikit

Matrix: TypeAlias = NDArray[np.float64]
GramPeer = Callable[[list[str], str], tuple[Peer, Matrix] | None]

TOLERANCE = 1e-5
SPOT_TEXTS = 4
LONGEST_SPOT_TEXT = 20_000


def plain(text: str) -> str:
    """scikit-learn folds runs of white space, and wortkern composes accents."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shared_substrings(first: str, second: str) -> float:
    """The kernel `constant`: the common suffix lengths of all pairs of prefixes."""
    symbols = np.array([ord(c) for c in second])
    lengths = np.zeros(len(second) + 1)
    total = 0.0
    for character in first:
        lengths[1:] = (lengths[:-1] + 1) * (symbols == ord(character))
        total += lengths.sum()
    return total


def compare(ours: Matrix, theirs: Matrix, scope: str) -> Check:
    error = float((np.abs(ours - theirs) / np.maximum(theirs, 1e-12)).max())
    return Check(error <= TOLERANCE, f"{scope}, relative error {error:.0e}")


def spot_check(ours: Matrix, texts: list[str], kernel: str) -> Check | None:
    picks = np.linspace(0, len(texts) - 1, SPOT_TEXTS, dtype=int)
    few = [texts[i] for i in picks]
    if kernel != "constant":
        theirs = scikit.gram(few, kernel)[1]
    elif max(map(len, few)) <= LONGEST_SPOT_TEXT:
        theirs = np.array([[shared_substrings(a, b) for a in few] for b in few])
        theirs /= np.sqrt(np.outer(theirs.diagonal(), theirs.diagonal()))
    else:
        return None
    return compare(ours[np.ix_(picks, picks)], theirs, f"{SPOT_TEXTS} texts")


def time_gram(
    bench: Bench,
    texts: list[str],
    kernel: str,
    peer: GramPeer | None = None,
    target: float | None = None,
) -> Result:
    texts = [plain(text) for text in texts[: bench.most_texts]]
    corpus = bench.write_corpus([{"label": "text", "text": text} for text in texts])
    output = bench.scratch / "gram.npy"
    options = ["--layer", "chars", "--kernel", kernel]
    timing = bench.wortkern("kernel", corpus, *options, output=output)
    ours = np.load(output, mmap_mode="r")
    bound = ours.nbytes + 100 * sum(map(len, texts))
    if bench.with_peers and peer and (theirs := peer(texts, kernel)):
        return Result(timing, theirs[0], target, bound, compare(ours, theirs[1], "all"))
    return Result(timing, None, target, bound, spot_check(ours, texts, kernel))
