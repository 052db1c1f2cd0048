"""n-gram kernels in scikit-learn."""

import time
from typing import Any

import numpy as np
from harness import Peer
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer


def features(texts: list[str] | list[list[str]], setting: str) -> Any:
    """Sparse rows of length 1, for a setting such as "bounded:5 --counts log --idf"."""
    family, _, parameter = setting.split()[0].partition(":")
    longest = int(parameter or 1)
    shortest = {"bag": 1, "bounded": 1, "spectrum": longest}[family]
    if isinstance(texts[0], str):
        reading: dict[str, Any] = {"analyzer": "char"}
    else:
        reading = {"tokenizer": list, "token_pattern": None}
    return TfidfVectorizer(
        ngram_range=(shortest, longest),
        lowercase=False,
        sublinear_tf="--counts log" in setting,
        binary="--counts presence" in setting,
        use_idf="--idf" in setting,
        **reading,
    ).fit_transform(texts)


def gram(texts: list[str], kernel: str) -> tuple[Peer, NDArray[np.float64]]:
    start = time.perf_counter()
    rows = features(texts, kernel)
    matrix = (rows @ rows.T).toarray()
    return Peer("scikit-learn", time.perf_counter() - start), matrix
