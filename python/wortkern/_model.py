"""A trained model, in the program's file format."""

import os
import pathlib
import tempfile
import threading
from collections.abc import Iterable, Sized
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _core
from ._calls import Call, tell
from ._frames import as_frame
from ._inputs import Data, Path, existing, target


class Model:
    """What train() gives. `summary` is what `wortkern train --json` prints; it is empty for a loaded model."""

    def __init__(self, native: _core.Predictor, summary: dict[str, Any]) -> None:
        self._native = native
        self._lock = threading.Lock()  # its vocabulary grows as it reads
        self.summary = summary
        self.labels: list[Any] = list(native.labels)
        self.task = native.task

    def __repr__(self) -> str:
        return f"Model(task={self.task!r}, labels={self.labels if self.task != 'regression' else None})"

    def _use_types_of(self, labels: Iterable[Any]) -> None:
        """The library knows labels only as strings."""
        given = {str(label): label for label in labels}
        self.labels = [given.get(label, label) for label in self._native.labels]

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(_core.Predictor.load(os.fsencode(existing(path))), {})

    def save(self, path: Path) -> None:
        with self._lock:
            self._native.save(target(path))

    def predict(
        self, data: Data | ArrayLike, *, probabilities: bool = False, diagonal: ArrayLike = (), **options: Any
    ) -> pd.DataFrame:
        """The columns of `wortkern predict`. A model of a matrix takes that of the new by the training texts."""
        if isinstance(data, Sized) and not isinstance(data, str) and len(data) == 0:
            return self._empty_frame(probabilities)
        return self._frame(self._answer(data, np.ravel(diagonal).tolist(), options), probabilities)

    def _empty_frame(self, probabilities: bool) -> pd.DataFrame:
        none = np.empty((0, len(self.labels)))
        return self._frame({"scores": none, "probabilities": none, "numbers": [], "deviations": []}, probabilities)

    def _frame(self, answers: dict[str, Any], probabilities: bool) -> pd.DataFrame:
        if probabilities and self.task != "classification":
            raise _core.UsageError("only a classifier has probabilities")
        scores = answers["scores"]
        columns = {
            "id": answers.get("ids") or list(map(str, range(len(scores)))),
            "predicted": np.array(answers["numbers"])
            if self.task == "regression"
            else pd.Index(self.labels)[scores.argmax(1)],
            "score": scores.max(1) if self.task == "classification" else scores[:, 0],
        }
        if self._native.has_deviations:
            columns["sd"] = np.array(answers["deviations"])
        if probabilities:
            columns |= {f"p_{label}": answers["probabilities"][:, i] for i, label in enumerate(self.labels)}
        return as_frame(columns, answers.get("rows"), aligned=True)

    def _answer(self, data: Any, diagonal: list[float], options: dict[str, Any]) -> dict[str, Any]:
        if self._native.takes_matrix:
            return self._native.answer_matrix(data, diagonal)
        call = Call("convert", options).read(data)
        name = call.positionals[0]
        source = call.run().take_corpus() if call.options else call.inputs.get(name, name)
        with self._lock:
            answers = self._native.answer(source, call.threads)
        tell(answers["notes"])
        return answers | {"rows": call.rows}

    def __getstate__(self) -> tuple[bytes, dict[str, Any], list[Any]]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := pathlib.Path(folder, "model"))
            return path.read_bytes(), self.summary, self.labels

    def __setstate__(self, state: tuple[bytes, dict[str, Any], list[Any]]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (path := pathlib.Path(folder, "model")).write_bytes(state[0])
            Model.__init__(self, _core.Predictor.load(os.fsencode(path)), state[1])
        self.labels = state[2]
