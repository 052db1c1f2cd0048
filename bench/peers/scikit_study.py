"""A study's cells, settings and folds in scikit-learn.

Each setting is vectorized once. Both ways to train on it are timed, SVC on the
precomputed matrix and LinearSVC on the sparse rows, and the faster total counts.
"""

import re
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
import Stemmer
from harness import Peer
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC, LinearSVC

from peers.scikit import features

# Close to Unicode's word boundaries: "U.S", "don't" and "3,000.5" stay whole.
TOKEN = re.compile(r"\w+(?:(?:[.'\u2019]|(?<=\d),(?=\d))\w+)*|\S")

CONTENT_WORDS = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "INTJ", "NUM", "SYM", "X"}
SPACY_LAYERS: dict[str, Callable[[Any], str]] = {
    "tokens": lambda token: token.text,
    "lemmas": lambda token: token.lemma_,
    "pos": lambda token: token.tag_,
    "upos": lambda token: token.pos_,
    "morph": lambda token: str(token.morph),
    "relations": lambda token: token.dep_,
    "entities": lambda token: token.ent_iob_ + token.ent_type_,
    "function-words": lambda token: token.tag_ if token.pos_ in CONTENT_WORDS else token.text,
}

Labels: TypeAlias = NDArray[np.str_]


class Study:
    def __init__(self, results: dict[str, Any], labels: Labels, folds: Labels) -> None:
        self.results = results
        self.labels = labels
        self.splits = [(folds != fold, folds == fold) for fold in np.unique(folds)]
        weights = zip(results["labels"], results["class_weights"], strict=True)
        self.weights = dict(weights)
        self.documents: list[Any] = []
        self.seconds = {"features": 0.0, "SVC": 0.0, "LinearSVC": 0.0}
        self.predictions: dict[tuple[str, str, float], Labels] = {}

    @contextmanager
    def timed(self, part: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[part] += time.perf_counter() - start

    def read(self, texts: list[str], layer: str) -> list[str] | list[list[str]]:
        if layer == "chars":
            return texts
        if self.documents and layer in SPACY_LAYERS:
            return [[SPACY_LAYERS[layer](token) for token in document] for document in self.documents]
        if layer == "tokens":
            return [TOKEN.findall(text) for text in texts]
        stemmer = Stemmer.Stemmer(self.results["stemmer"].lower())
        return [stemmer.stemWords(TOKEN.findall(text.casefold())) for text in texts]

    def run_svc(self, layer: str, setting: str, rows: Any) -> None:
        matrix = (rows @ rows.T).toarray()
        for train, test in self.splits:
            known, held_out = matrix[np.ix_(train, train)], matrix[np.ix_(test, train)]
            for cost in self.results["cells"][0]["costs"]:
                svm = SVC(kernel="precomputed", C=cost, class_weight=self.weights)
                key = (layer, setting, cost)
                predicted = self.predictions.setdefault(key, np.empty_like(self.labels))
                predicted[test] = svm.fit(known, self.labels[train]).predict(held_out)

    def run_linear_svc(self, rows: Any) -> None:
        for train, test in self.splits:
            known, held_out = rows[train], rows[test]
            for cost in self.results["cells"][0]["costs"]:
                svm = LinearSVC(C=cost, class_weight=self.weights, random_state=1)
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", ConvergenceWarning)
                    svm.fit(known, self.labels[train]).predict(held_out)

    def run(self, texts: list[str], nlp: Any = None) -> Peer:
        """With a spaCy pipeline, that gives the layers of words."""
        cells = self.results["cells"]
        with self.timed("features"):
            self.documents = list(nlp.pipe(texts)) if nlp else []
            layers = {n: self.read(texts, n) for n in {cell["layer"] for cell in cells}}
            settings = {(c["layer"], s) for c in cells for s in c["settings_tried"]}
            vectors = {key: features(layers[key[0]], key[1]) for key in sorted(settings)}
        with self.timed("SVC"):
            for (layer, setting), rows in vectors.items():
                self.run_svc(layer, setting, rows)
        for rows in vectors.values():
            if self.seconds["LinearSVC"] > self.seconds["SVC"]:
                break  # it has lost
            with self.timed("LinearSVC"):
                self.run_linear_svc(rows)
        seconds, faster = min((self.seconds[svm], svm) for svm in ("SVC", "LinearSVC"))
        return Peer(f"scikit-learn {faster}", self.seconds["features"] + seconds)
