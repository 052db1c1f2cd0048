"""The same results on many machines. Each task runs on one thread, and Dask does the scheduling."""

import glob
import os
import pathlib
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask.delayed import Delayed, delayed

from . import _core, _verbs
from ._calls import Call, Note, tell
from ._inputs import Column, Data, Path, existing
from ._model import Model
from ._results import Study

Partitions = dd.DataFrame | dd.Series | Path | Iterable[Path]

# About the most cells that a study has. Asking for their number first would keep all workers but one waiting.
_STUDY_TASKS = 160


class _Job:
    """A call that each worker prepares once. Only its arguments travel, so a lost worker takes nothing with it."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.call.threads = 1
        self._run: _core.Run | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self.call,)

    def prepared(self) -> _core.Run:
        with self._lock:
            self._run = self._run or self.call.run()
            return self._run


def _task(function: Callable[..., Any], *arguments: Any) -> Any:
    return delayed(function, pure=False)(*arguments)


def _constant(value: Any) -> Any:
    """Stored once in the graph, whatever the number of tasks that need it."""
    if isinstance(value, dd.DataFrame | dd.Series | Delayed):
        return value
    if isinstance(value, str | os.PathLike):
        value = files[0] if len(files := _files(value)) == 1 else files
    return delayed(value, name=f"input-{uuid.uuid4().hex}", traverse=False)


def _job(make_call: Callable[..., Call], *arguments: Any) -> Any:
    return _task(lambda *given: _Job(make_call(*given)), *map(_constant, arguments))


def _files(data: Path | Iterable[Path]) -> list[pathlib.Path]:
    """A name that is no file's may be a pattern."""
    if isinstance(data, pd.DataFrame | pd.Series):
        raise TypeError("this takes a Dask data frame or files; use dask.dataframe.from_pandas")
    if isinstance(data, str | os.PathLike):
        name = os.path.expanduser(data)
        data = (sorted(glob.glob(name)) if not os.path.exists(name) else []) or [name]
    if files := [pathlib.Path(existing(path)).absolute() for path in data]:  # a worker may have another working folder
        return files
    raise _core.InputError("there are no files")


def _parts(data: Partitions) -> list[Any]:
    if isinstance(data, dd.DataFrame | dd.Series):
        return list(data.to_delayed())  # type: ignore[no-untyped-call]
    return list(map(str, _files(data)))


def _map(function: Callable[..., pd.DataFrame], data: Partitions, meta: pd.DataFrame, *arguments: Any) -> dd.DataFrame:
    """IDs may repeat between parts, so a further column names each row's file or partition."""
    column = "partition" if isinstance(data, dd.DataFrame | dd.Series) else "file"
    meta = meta.assign(**{column: 0 if column == "partition" else ""}).iloc[:0]

    def apply(number: int, part: Any, *given: Any) -> pd.DataFrame:
        if (os.path.getsize(part) if column == "file" else len(part)) == 0:
            return meta
        return function(part, *given).assign(**{column: part if column == "file" else number})

    tasks = [_task(apply, number, part, *arguments) for number, part in enumerate(_parts(data))]
    frame: dd.DataFrame = dd.from_delayed(tasks, meta=meta, verify_meta=False)
    return frame


def _language(parts: list[Any], options: dict[str, Any]) -> str:
    """Guessed once, so that all parts get the same model."""

    def guess(part: Any) -> str:
        named = {name: options[name] for name in ("text", "encoding", "sheet", "from") if name in options}
        return (
            _verbs.read(part, **named)._native.guess_language()
            if (os.path.getsize(part) if isinstance(part, str) else len(part))
            else ""
        )

    for part in parts[:10]:
        if language := str(_task(guess, part).compute()):
            tell([f"The language was guessed: {language}. lang= names another."])
            return language
    raise _core.InputError("the language could not be guessed; name it with lang=")


def annotate(data: Partitions, **options: Any) -> dd.DataFrame:
    """Corpus.tokens for each partition of a Dask data frame or column, or for each of some files."""
    if not options.get("lang") and not options.get("model"):
        options["lang"] = _language(_parts(data), options)
    with warnings.catch_warnings(action="ignore", category=Note):
        meta = _verbs.annotate(["a"], lang="en").tokens
    options["threads"] = 1
    return _map(lambda part: _verbs.annotate(part, **options).tokens, data, meta)


def predict(model: Model | Path, data: Partitions, *, probabilities: bool = False, **options: Any) -> dd.DataFrame:
    """Model.predict for each partition or file. The model may be a fitted KernelClassifier too."""
    own: Model = Model.load(model) if isinstance(model, str | os.PathLike) else getattr(model, "model_", model)
    meta = own._empty_frame(probabilities)

    def answer(part: Any, shared: Model) -> pd.DataFrame:
        return shared.predict(part, probabilities=probabilities, **options | {"threads": 1})

    return _map(answer, data, meta, _constant(own))


def gram(
    data: Data | dd.Series, other: Data | dd.Series | None = None, *, tile: int = 4000, **options: Any
) -> da.Array:
    """wortkern.gram as an array of square tiles. Each worker holds the texts, but only the tiles that it is at."""
    if tile < 1:
        raise _core.UsageError("tile is a number of texts, at least 1")
    job = _job(_verbs.gram_call, data, other, options)
    height, width = _task(lambda job: job.prepared().tiles.shape, job).compute()
    blocks: dict[tuple[int, int], Any] = {}
    for top in range(0, height, tile):
        for left in range(0, width, tile):
            if other is None and left < top:
                blocks[top, left] = blocks[left, top].T
                continue
            bottom, right = min(top + tile, height), min(left + tile, width)
            values = _task(lambda job, *edges: job.prepared().tiles.tile(*edges, 1), job, top, bottom, left, right)
            blocks[top, left] = da.from_delayed(values, (bottom - top, right - left), np.float64)  # type: ignore[no-untyped-call]
    array: da.Array = da.block(
        [[blocks[top, left] for left in range(0, width, tile)] for top in range(0, height, tile)]
    )  # type: ignore[no-untyped-call]
    return array


def _run_cells(job: _Job, first: int) -> dict[int, bytes]:
    prepared = job.prepared().study
    return {cell: prepared.run_cell(cell, 1) for cell in range(first, prepared.cell_count, _STUDY_TASKS)}


def _finish_study(job: _Job, shares: list[dict[int, bytes]], folder: str | None) -> Study:
    cells = {cell: outcome for share in shares for cell, outcome in share.items()}
    return _verbs.finish_study(job.prepared(), [cells[cell] for cell in sorted(cells)], folder, 1)


def study(
    data: Data | dd.DataFrame,
    labels: Column | None = None,
    groups: Column | None = None,
    *,
    test: Data | None = None,
    output: Path | None = None,
    **options: Any,
) -> Study:
    """wortkern.study with a task for each cell. A worker writes `output`."""
    folder = os.path.abspath(os.path.expanduser(output)) if output else None
    job = _job(_verbs.study_call, data, labels, groups, test, options | {"folder": folder})
    shares = [_task(_run_cells, job, first) for first in range(_STUDY_TASKS)]
    result: Study = _task(_finish_study, job, shares, folder).compute()
    tell(result.results["notes"])
    return result
