"""One function for each verb. `data` is a path, a data frame, a Corpus, or a list, array or column of texts."""

import json
import os
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from ._calls import Call, tell
from ._corpus import Corpus
from ._frames import as_frame
from ._inputs import Column, Data, Path, as_list, existing, target
from ._model import Model
from ._results import Map, Study


def read(data: Data, labels: Column | None = None, groups: Column | None = None, **options: Any) -> Corpus:
    """Reads any format of the program."""
    call = Call("convert", options).read(data, labels, groups)
    return Corpus(call.run().take_corpus(), call.rows)


def write(data: Data, path: Path, to: str = "", **options: Any) -> None:
    """Writes the format that `to` or else the extension names."""
    if (
        isinstance(data, str | os.PathLike)
        and os.path.exists(target(path))
        and os.path.samefile(existing(data), target(path))
    ):
        raise _core.UsageError(f"writing to {path} would change the input; choose another file")
    corpus = data if isinstance(data, Corpus) and not options else read(data, **options)
    tell(corpus._native.write(target(path), to))


def annotate(data: Data, labels: Column | None = None, groups: Column | None = None, **options: Any) -> Corpus:
    """Adds tokens, tags, lemmas, trees and entities. A string that names no file is one text."""
    if isinstance(data, str) and not os.path.exists(os.path.expanduser(data) if "\0" not in data else ""):
        data = [data]
    data = list(data) if isinstance(data, Iterator) else data
    call = Call("annotate", options)
    if isinstance(data, list) and data and isinstance(data[0], os.PathLike) and labels is None and groups is None:
        call.positionals = list(map(existing, data))
    else:
        call.read(data, labels, groups)
    return Corpus(call.run().take_corpus(), call.rows)


def gram_call(data: Data, other: Data | None, options: dict[str, Any]) -> Call:
    return Call("kernel", options).read(data).read(other, role="other")


def gram(data: Data, other: Data | None = None, **options: Any) -> NDArray[np.float64]:
    """The kernel between the texts, or between them and the `other` ones, whose frequencies then make the IDF."""
    call = gram_call(data, other, options)
    tiles = call.run().tiles
    return tiles.tile(0, tiles.shape[0], 0, tiles.shape[1], call.threads)


def study_call(
    data: Data, labels: Column | None, groups: Column | None, test: Data | None, options: dict[str, Any]
) -> Call:
    call = Call("study", options).read(data, labels, groups)
    call.options |= {
        "test": None if test is None else call.name("test", test),
        "output": options.get("folder") or "<report>",
    }
    call.options.pop("folder", None)
    return call


def finish_study(run: _core.Run, cells: list[bytes], folder: Path | None, threads: int) -> Study:
    files = run.study.finish(cells, run.texts["command"], target(folder or ""), threads)
    tell(files["notes"])
    return Study(files["json"], files["html"])


def study(
    data: Data,
    labels: Column | None = None,
    groups: Column | None = None,
    *,
    test: Data | None = None,
    output: Path | None = None,
    **options: Any,
) -> Study:
    """Finds the layer that separates the classes. With `output`, it writes the program's folder too."""
    call = study_call(data, labels, groups, test, options | {"folder": output})
    return finish_study(call.run(), [], output, call.threads)


def train(data: Data | None, labels: Column | None = None, groups: Column | None = None, **options: Any) -> Model:
    """Learns classes, or what `task` names. With `gram`, the data may be None."""
    labels = list(labels) if isinstance(labels, Iterator) else labels
    run = Call("train", options).read(data, labels, groups).run("-o", "-")
    model = Model(run.predictor, json.loads(run.texts["json"]))
    if isinstance(data, pd.DataFrame) and (labels is None or isinstance(labels, str)):
        labels = data.get(labels or options.get("label") or "label")
    if model.task == "classification" and labels is not None and not isinstance(labels, str | os.PathLike):
        model._use_types_of(as_list(labels, "the labels"))
    return model


def _with_summary(run: _core.Run, call: Call) -> pd.DataFrame:
    frame = as_frame(run.table(), call.rows, aligned=True)
    frame.attrs = json.loads(run.texts["json"] or "{}")
    return frame


def cluster(
    data: Data | None = None, k: int | None = None, labels: Column | None = None, **options: Any
) -> pd.DataFrame:
    """Each text's cluster, from 1. The frame's `attrs` has the typical texts, patterns and agreement."""
    call = Call("cluster", options | {"k": k}).read(data, labels)
    return _with_summary(call.run("--json", "--to", "tsv"), call)


def project(data: Data | None = None, labels: Column | None = None, *, new: Data | None = None, **options: Any) -> Map:
    """Kernel PCA. The frame's `attrs` has the explained variance."""
    call = Call("project", options).read(data, labels)
    call.options["new"] = None if new is None else call.name("new", new)
    run = call.run("--json", "--to", "tsv")
    frame = _with_summary(run, call)
    result = Map(frame)
    result.attrs, result.svg = frame.attrs, run.texts["svg"]
    return result


def compare(first: Data, second: Data | None = None, **options: Any) -> dict[str, Any]:
    """Tests whether two corpora differ, or the two labels of one."""
    result: dict[str, Any] = json.loads(
        Call("compare", options).read(first, role="first").read(second, role="second").run("--json").texts["json"]
    )
    return result


def rank(data: Data | None, examples: Data | None = None, **options: Any) -> pd.DataFrame:
    """The texts, the closest to the examples first."""
    call = Call("rank", options).read(data).read(examples, role="examples")
    return as_frame(call.run().table(), call.rows)


def search(data: Data, pattern: str | None = None, **options: Any) -> pd.DataFrame:
    """A concordance of a string, a token pattern or a tree fragment; or metaphors=True."""
    call = Call("search", options).read(data)
    call.positionals += [] if pattern is None else [pattern]
    return as_frame(call.run().table(), call.rows)
