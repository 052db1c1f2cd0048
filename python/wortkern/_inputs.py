"""From what users have to what the library reads."""

import errno
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ._core import InputError
from ._corpus import Corpus

Path: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = Path | Corpus | pd.DataFrame | Iterable[str]
Column: TypeAlias = Iterable[Any]
Table: TypeAlias = tuple[dict[str, list[Any]], Any]


def existing(path: Path) -> str:
    name = os.path.expanduser(path)
    if not os.path.exists(name):
        raise FileNotFoundError(errno.ENOENT, "No such file or folder (texts go in a list)", name)
    return name


def as_list(values: Column, name: str) -> list[Any]:
    if isinstance(values, str | bytes | set | Mapping) or getattr(values, "ndim", 1) != 1:
        raise TypeError(f"{name} must be a list, an array or a column, with one value for each text")
    return list(values.tolist() if hasattr(values, "tolist") else values)


def as_cells(values: list[Any], *, required: bool) -> list[Any]:
    """As a file would have them. Where values are required, missing ones stay, so that the error names their row."""
    missing = pd.isna(np.fromiter(values, object, len(values))).tolist()
    return [(value if required else "") if gap else str(value) for value, gap in zip(values, missing, strict=True)]


def index_of(data: object) -> "pd.Index[Any] | None":
    return data.index if isinstance(data, pd.Series | pd.DataFrame) else None


def frame_columns(frame: pd.DataFrame, options: Mapping[str, Any], labelled: bool) -> dict[str, list[Any]]:
    if not frame.columns.is_unique:
        raise InputError("the data frame has two columns of one name; rename one")
    text, label = (str(options.get(role) or role).casefold() for role in ("text", "label"))
    columns = {str(name): frame[name].tolist() for name in frame.columns}
    return {
        name: values if name.casefold() == text else as_cells(values, required=labelled and name.casefold() == label)
        for name, values in columns.items()
    }


def as_table(data: Any, extra: Mapping[str, Column | None], options: Mapping[str, Any], labelled: bool) -> Table:
    """Rows are named by an id column, else by their index or position. Without data, `extra` has the only columns."""
    if isinstance(data, np.ndarray) and data.ndim == 2:
        data = data[:, 0] if data.shape[1] == 1 and data.dtype.kind in "OUT" else pd.DataFrame(data).add_prefix("x")
    if isinstance(data, pd.DataFrame):
        columns = frame_columns(data, options, labelled)
    else:
        columns = {} if data is None else {"text": as_list(data, "the texts")}
    for name, values in extra.items():
        if values is not None:
            columns = {own: cells for own, cells in columns.items() if own.casefold() != name}
            columns[name] = as_cells(as_list(values, f"the {name}s"), required=labelled and name == "label")
    sizes = {name: len(cells) for name, cells in columns.items()}
    if len(set(sizes.values())) > 1:
        raise InputError(f"the columns differ in length: {sizes}")
    index = index_of(data)
    names = range(max(sizes.values(), default=0)) if index is None else index.tolist()
    if "id" not in map(str.casefold, columns):
        columns["id"] = list(map(str, names))
    return columns, names
