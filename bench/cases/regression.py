"""Novelty and regression from a ready matrix, beside scikit-learn.

Both sides do what `train` does for one given parameter: they cross-validate it, and then fit all texts.
"""

import json
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from harness import Bench, Case, Check, Peer, Result
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import SVR, OneClassSVM

Array = NDArray[np.float64]
TRAINING, NEW = 5000, 300
NOISE = 0.3


class ReadyKernel(DotProduct):  # type: ignore[misc]
    """Each point is the number of a row of `matrix`."""

    matrix: Array

    def __call__(self, first: Array, second: Array | None = None) -> Array:
        second = first if second is None else second
        return np.asarray(self.matrix[np.ix_(first[:, 0].astype(int), second[:, 0].astype(int))])

    def diag(self, points: Array) -> Array:
        return np.ones(len(points))


def one_class(gram: Array, targets: Array) -> dict[str, Array]:
    size = len(targets)
    machine = OneClassSVM(kernel="precomputed", nu=0.1)
    cross_val_predict(machine, gram[:size, :size], cv=KFold(20, shuffle=True, random_state=1))
    return {"score": machine.fit(gram[:size, :size]).decision_function(gram[size:, :size])}


def svr(gram: Array, targets: Array) -> dict[str, Array]:
    size = len(targets)
    machine = SVR(kernel="precomputed", C=1, epsilon=0.1)
    cross_val_predict(machine, gram[:size, :size], targets, cv=KFold(6, shuffle=True, random_state=1))
    return {"predicted": machine.fit(gram[:size, :size], targets).predict(gram[size:, :size])}


def process(gram: Array, targets: Array) -> dict[str, Array]:
    size = len(targets)
    ReadyKernel.matrix = gram
    points = np.arange(len(gram), dtype=float)[:, None]
    machine = GaussianProcessRegressor(ReadyKernel(), alpha=NOISE, optimizer=None, normalize_y=True)
    cross_val_predict(machine, points[:size], targets, cv=KFold(6, shuffle=True, random_state=1))
    mean, deviation = machine.fit(points[:size], targets).predict(points[size:], return_std=True)
    return {"predicted": mean, "sd": np.sqrt(deviation**2 + NOISE)}


def compare(options: str, peer: Callable[[Array, Array], dict[str, Array]], tolerance: float, bench: Bench) -> Result:
    """The number to learn is the logarithm of a story's length, standardized."""
    size = min(bench.most_texts or TRAINING, TRAINING)
    texts = [row["text"] for row in bench.labelled("reuters-r8", "train")[: size + NEW]]
    features = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    gram = (features @ features.T).toarray().astype(np.float32)
    targets = np.log([len(text) for text in texts[:size]])
    targets = (targets - targets.mean()) / targets.std()
    matrix, block, model, answers = (bench.scratch / name for name in ("k.npy", "new.npy", "model", "answers.jsonl"))
    np.save(matrix, gram[:size, :size])
    np.save(block, gram[size:, :size])
    table = bench.write_corpus([{"label": str(target)} for target in targets])
    result = Result(bench.wortkern("train", table, "--gram", matrix, *options.split(), output=model))
    if not bench.with_peers:
        return result
    bench.wortkern("predict", model, block, output=answers)
    rows = [json.loads(line) for line in answers.read_text(encoding="utf-8").splitlines()]
    doubles = gram.astype(np.float64)
    start = time.perf_counter()
    theirs = peer(doubles, targets)
    result.peer = Peer("scikit-learn", time.perf_counter() - start)
    gap = max(float(np.abs(values - [row[name] for row in rows]).max()) for name, values in theirs.items())
    result.check = Check(gap <= tolerance, f"largest difference {gap:.1e}")
    return result


CASES: dict[str, Case] = {
    "novelty": partial(compare, "--task novelty --no-calibration", one_class, 5e-3),
    "svr": partial(compare, "--task regression --costs 1", svr, 5e-3),
    "gp": partial(compare, f"--task regression --method gp --noise {NOISE} --no-calibration", process, 1e-4),
}
