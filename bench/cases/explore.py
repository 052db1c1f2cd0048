"""Clustering and kernel PCA: from a ready matrix beside the peers, and from raw text."""

import json
import time
from functools import partial
from pathlib import Path

import numpy as np
from harness import Bench, Case, Check, Peer, Result
from numpy.typing import NDArray
from peers import kernlab
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.decomposition import KernelPCA
from sklearn.manifold import spectral_embedding
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

Floats = NDArray[np.float64]
K = 4


def ready_matrix(bench: Bench) -> Path:
    rows = bench.labelled("reuters-r8", "train")[: bench.most_texts or 5000]
    path = bench.scratch / "K.npy"
    bench.wortkern(
        "kernel", bench.write_corpus(rows), "--kernel", "spectrum:5", "--counts", "log", "--idf", output=path
    )
    return path


def by_kernlab(method: str, gram: Floats, scratch: Path) -> tuple[Peer, Floats]:
    gram.tofile(scratch / "in")
    peer = kernlab.run("kernlab_methods.R", scratch / "in", method, str(K), scratch / "out")
    return peer, np.fromfile(scratch / "out").reshape(len(gram), -1)


def by_scikit(method: str, gram: Floats, _scratch: Path) -> tuple[Peer, Floats]:
    start = time.perf_counter()
    if method == "pca":
        axes = KernelPCA(K, kernel="precomputed", random_state=1).fit_transform(gram)
        return Peer("scikit-learn", time.perf_counter() - start), axes
    SpectralClustering(K, affinity="precomputed", random_state=1).fit(gram)
    peer = Peer("scikit-learn", time.perf_counter() - start)
    # Unlike kernlab and wortkern, it does not scale its points to length 1, so the check adds that step.
    points = normalize(spectral_embedding(gram, n_components=K, drop_first=False, random_state=1))
    return peer, KMeans(K, n_init=10, random_state=1).fit_predict(points)[:, None]


def loss(gram: Floats, clusters: Floats) -> float:
    members = (clusters == np.unique(clusters)).astype(float)
    return float(np.trace(gram) - ((members * (gram @ members)).sum(0) / members.sum(0)).sum())


def agreement(method: str, gram: Floats, ours: Floats, theirs: Floats) -> Check:
    if method == "pca":
        first, second = (axes / np.linalg.norm(axes, axis=0) for axes in (ours, theirs))
        gap = np.linalg.norm(first - second * np.sign((first * second).sum(0)), axis=0).max()
        return Check(gap < 1e-3, f"axes within {gap:.0e}")
    if method == "kmeans":
        ratio = loss(gram, ours) / loss(gram, theirs)
        return Check(ratio < 1.001, f"{ratio:.4f} of its loss")
    index = adjusted_rand_score(ours.ravel(), theirs.ravel())
    return Check(index > 0.95, f"ARI {index:.3f}")


def from_matrix(method: str, peer: str, bench: Bench) -> Result:
    matrix, table = ready_matrix(bench), bench.scratch / "result.tsv"
    command = ("project", "--axes", str(K)) if method == "pca" else ("cluster", "-k", str(K), "--method", method)
    result = Result(bench.wortkern(*command, "--gram", matrix, output=table), target=10 if peer == "kernlab" else 2)
    if bench.with_peers and (peer != "kernlab" or kernlab.installed()):
        gram = np.load(matrix)
        result.peer, theirs = (by_kernlab if peer == "kernlab" else by_scikit)(method, gram, bench.scratch)
        result.check = agreement(method, gram, np.loadtxt(table, skiprows=1)[:, 1:], theirs)
    return result


def defaults(name: str, bench: Bench) -> Result:
    output = bench.scratch / "clusters.json"
    timing = bench.wortkern("cluster", bench.data / "labelled" / name / "train.csv", "-k", "2", output=output)
    return Result(timing, scores=f"agreement {json.loads(output.read_text())['agreement']:.3f}")


def large(command: tuple[str, ...], bench: Bench) -> Result:
    corpus = bench.write_corpus(bench.trial_sample(bench.labelled("de-authors-large", "train")))
    timing = bench.wortkern(command[0], corpus, *command[1:], output=bench.scratch / "result.tsv")
    return Result(timing, memory_bound=4_000_000_000)


CASES: dict[str, Case] = {
    **{f"{method}-kernlab": partial(from_matrix, method, "kernlab") for method in ("kmeans", "spectral", "pca")},
    **{f"{method}-scikit": partial(from_matrix, method, "scikit") for method in ("spectral", "pca")},
    **{name: partial(defaults, name) for name in ("reuters-acq-crude", "spamassassin")},
    "large-cluster": partial(large, ("cluster", "-k", "10")),
    "large-project": partial(large, ("project",)),
    "large-project-substrings": partial(large, ("project", "--kernel", "constant")),
}
