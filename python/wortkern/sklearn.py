"""Estimators for scikit-learn. `options` takes any further keywords of train() or gram()."""

import os
import pathlib
import tempfile
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._calls import tell
from ._inputs import Column, Path, as_cells, as_list, existing
from ._model import Model
from ._verbs import gram, train

Floats = NDArray[np.float64]


def _texts(X: Any) -> Any:
    """A column transformer hands over a table of one column."""
    return X.iloc[:, 0] if isinstance(X, pd.DataFrame) and X.shape[1] == 1 else X


def _classes(y: ArrayLike) -> tuple[NDArray[Any], list[Any]]:
    """The classes as they were given, and each label as the library sees it."""
    values = as_list(np.ravel(np.asarray(y, dtype=object)), "y")
    cells = as_cells(values, required=True)
    if gaps := [row for row, cell in enumerate(cells) if not isinstance(cell, str) or not cell.strip()]:
        raise _core.InputError(f"row {gaps[0]} of y has no label; mend it or drop it")
    check_classification_targets(values)
    classes, numbers = np.unique(values, return_inverse=True)
    names = [str(label) for label in classes.tolist()]
    return classes, [names[number] for number in numbers.tolist()]


class _OnTexts(BaseEstimator):  # type: ignore[misc]
    def _options(self) -> dict[str, Any]:
        named: dict[str, Any] = self.get_params(deep=False)
        further: dict[str, Any] = named.pop("options") or {}
        return named | further

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class KernelClassifier(ClassifierMixin, _OnTexts):  # type: ignore[misc]
    """The classifier of `wortkern train`. What is None, it chooses by cross-validation."""

    def __init__(
        self,
        layer: str | None = None,
        kernel: str | None = None,
        *,
        C: float | None = None,
        counts: str | None = None,
        idf: bool = False,
        fold_case: bool = False,
        lang: str | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.layer, self.kernel, self.C, self.counts, self.idf = layer, kernel, C, counts, idf
        self.fold_case, self.lang, self.options = fold_case, lang, options

    def fit(self, X: Any, y: ArrayLike, groups: Column | None = None) -> Self:
        classes, labels = _classes(y)
        options = self._options()
        model = train(_texts(X), labels, groups, **({"costs": options.pop("C")} | options))
        if sorted(model.labels) != sorted(set(labels)):
            raise _core.InputError(
                f"of the classes {classes.tolist()}, only {model.labels} have texts and differ in more than case"
            )
        model._use_types_of(classes.tolist())
        self.classes_, self.model_ = classes, model
        return self

    def _by_class(self, X: Any, kind: str) -> Floats:
        check_is_fitted(self)
        values: Floats = self.model_._answer(_texts(X), [], {"threads": (self.options or {}).get("threads")})[kind]
        return values[:, [self.model_.labels.index(label) for label in self.classes_.tolist()]]

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._by_class(X, "scores").argmax(1)
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: Any) -> Floats:
        return self._by_class(X, "probabilities")

    def decision_function(self, X: Any) -> Floats:
        scores = self._by_class(X, "scores")
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def save(self, path: Path) -> None:
        """For `wortkern predict`, or load()."""
        check_is_fitted(self)
        self.model_.save(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        """A file of `wortkern train`. Its classes are strings, and its settings do not become parameters."""
        estimator = cls()
        estimator.model_ = Model.load(path)
        if estimator.model_.task != "classification":
            raise _core.InputError(f"{path} is a model for {estimator.model_.task}; use wortkern.Model.load")
        estimator.classes_ = np.array(sorted(estimator.model_.labels), dtype=object)
        return estimator


class KernelTransformer(TransformerMixin, _OnTexts):  # type: ignore[misc]
    """Turns texts into their kernel values with the training texts, for SVC(kernel="precomputed")."""

    def __init__(
        self,
        layer: str = "chars",
        kernel: str = "bounded:6",
        *,
        counts: str | None = None,
        idf: bool = False,
        fold_case: bool = False,
        normalize: bool = True,
        lang: str | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.layer, self.kernel, self.counts, self.idf, self.fold_case = layer, kernel, counts, idf, fold_case
        self.normalize, self.lang, self.options = normalize, lang, options

    def fit(self, X: Any, y: ArrayLike | None = None) -> Self:
        texts = list(X) if isinstance(X, Iterator) else _texts(X)
        self.texts_ = texts.copy() if hasattr(texts, "copy") else texts
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        return gram(_texts(X), self.texts_, **self._options())

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        return np.array([f"text{i}" for i in range(len(self.texts_))], dtype=object)

    def fit_transform(self, X: Any, y: ArrayLike | None = None) -> Floats:
        return gram(self.fit(X).texts_, **self._options())


def _features(X: Any) -> list[list[Any]]:
    """Column by column, so that each keeps its type. 1.0 and 1 are one value, as an array may mix them up."""
    frame = (
        X
        if isinstance(X, pd.DataFrame)
        else pd.DataFrame(X if isinstance(X, np.ndarray) else np.array(X, dtype=object))
    )
    if np.ndim(X) != 2 or frame.shape[1] == 0:
        raise ValueError("X must have a row for each instance and a column for each feature")
    columns = (
        [int(v) if isinstance(v, float) and v.is_integer() else v for v in column.tolist()]
        for _, column in frame.items()
    )
    return [as_cells(values, required=True) for values in columns]


class MemoryClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The learner of `wortkern timbl`, on strings or numbers. The parameters are -k, -m, -w, -d and -a."""

    def __init__(
        self,
        k: int = 1,
        *,
        metric: str = "O",
        weighting: str = "gr",
        decay: str = "Z",
        algorithm: str = "IB1",
        flags: tuple[str, ...] = (),
        threads: int = 0,
    ) -> None:
        self.k, self.metric, self.weighting, self.decay, self.algorithm = k, metric, weighting, decay, algorithm
        self.flags, self.threads = flags, threads

    def _flags(self, *files: str) -> list[str]:
        return [
            "-k",
            str(self.k),
            "-m",
            self.metric,
            "-w",
            self.weighting,
            "-d",
            self.decay,
            "-a",
            self.algorithm,
            *self.flags,
            *files,
        ]

    def fit(self, X: Any, y: ArrayLike) -> Self:
        features = _features(X)
        self.classes_, labels = _classes(y)
        if hasattr(self, "feature_names_in_"):
            delattr(self, "feature_names_in_")
        if isinstance(X, pd.DataFrame):
            self.feature_names_in_ = X.columns.to_numpy(dtype=object)
        if len(labels) != len(features[0]):
            raise ValueError(f"X has {len(features[0])} rows, but y has {len(labels)}")
        self._source: tuple[Any, ...] = (self._flags("-f", "X"), features, labels)
        self._learner, notes = _core.MemoryLearner.train(*self._source)
        tell(notes)
        return self._describe()

    def _describe(self) -> Self:
        self.feature_importances_ = np.array(self._learner.weights)
        self.n_features_in_ = len(self._learner.weights)
        return self

    def _classify(self, X: Any) -> tuple[NDArray[Any], Floats]:
        check_is_fitted(self)
        names = getattr(self, "feature_names_in_", None)
        if isinstance(X, pd.DataFrame) and names is not None and X.columns.tolist() != names.tolist():
            raise ValueError(f"X must have the columns {names.tolist()}, in this order")
        if len(X) == 0:
            raise ValueError("X has no rows")
        winners, votes = self._learner.classify(_features(X), self.threads)
        order = [self._learner.classes.index(str(label)) for label in self.classes_.tolist()]
        places = np.zeros(votes.shape[1], dtype=int)
        places[order] = range(len(order))
        silent = np.flatnonzero(votes.sum(1) == 0)  # a tree without distributions
        votes[silent, np.take(winners, silent)] = 1
        return self.classes_[places[winners]], votes[:, order]

    def predict(self, X: Any) -> NDArray[Any]:
        return self._classify(X)[0]

    def predict_proba(self, X: Any) -> Floats:
        """Each class's share of the votes."""
        votes = self._classify(X)[1]
        shares: Floats = votes / votes.sum(1, keepdims=True)
        return shares

    def save(self, path: Path) -> None:
        """An instance base, for `wortkern timbl -i`, TiMBL or load()."""
        check_is_fitted(self)
        if len(self._source) == 3 and any(
            value.split() != [value] for values in (*self._source[1], self._source[2]) for value in set(values)
        ):
            raise _core.InputError("an instance base cannot hold values that are empty or have spaces; use pickle")
        self._learner.save(self._flags("-f", "X", "-I", os.path.expanduser(path)))

    @classmethod
    def load(cls, path: Path, **parameters: Any) -> Self:
        """An instance base. As in TiMBL, it does not hold the parameters, so give them again."""
        estimator = cls(**parameters)
        files = [pathlib.Path(existing(path) + suffix) for suffix in ("", ".wgt")]
        estimator._learner = _core.MemoryLearner.load(estimator._flags("-i", str(files[0])))
        estimator._source = (estimator._flags(), [file.read_bytes() for file in files if file.exists()])
        estimator.classes_ = np.array(sorted(filter(None, estimator._learner.classes)), dtype=object)
        return estimator._describe()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_learner"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Learning is storing, so a pickle holds what it learned from."""
        super().__setstate__(state)
        if len(source := state.get("_source", ())) == 3:
            self._learner = _core.MemoryLearner.train(*source)[0]
        elif source:
            with tempfile.TemporaryDirectory() as folder:
                for name, content in zip(("base", "base.wgt"), source[1], strict=False):
                    pathlib.Path(folder, name).write_bytes(content)
                self._learner = _core.MemoryLearner.load([*source[0], "-i", os.path.join(folder, "base")])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.categorical = True
        return tags
