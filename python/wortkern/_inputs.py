"""From what users have to what the library reads."""

import errno
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ._core import InputError
from ._corpus import Corpus
from ._errors import file_error
from ._frames import Rows

Path: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = Path | Corpus | pd.DataFrame | Iterable[str] | Iterable[os.PathLike[str]]
Column: TypeAlias = Iterable[Any]
Table: TypeAlias = tuple[dict[str, list[Any]], Any]


def existing(path: Path) -> str:
    name = os.path.expanduser(path)
    if not os.path.exists(name):
        raise file_error(errno.ENOENT, "No such file or folder (texts go in a list)", name)
    return name


def target(path: Path) -> bytes:
    return os.fsencode(os.path.expanduser(path))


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


def check_order(data: object, values: object, name: str) -> None:
    """Columns are paired by position, which is wrong if their indexes differ only in order."""
    own, other = index_of(data), index_of(values)
    if own is not None and other is not None and not own.equals(other) and set(own) == set(other):
        raise InputError(f"the {name}s have the index of the texts in another order; sort both alike")


def as_table(data: Any, extra: Mapping[str, Any], options: Mapping[str, Any], labelled: bool) -> tuple[Table, Rows]:
    """Rows are named by an id column, else by a unique index, else by position. There may be `extra` columns alone."""
    if isinstance(data, np.ndarray) and data.ndim == 2:
        data = data[:, 0] if data.shape[1] == 1 and data.dtype.kind in "OUT" else pd.DataFrame(data).add_prefix("x")
    if isinstance(data, pd.DataFrame):
        columns = frame_columns(data, options, labelled)
    else:
        columns = {} if data is None else {"text": as_list(data, "the texts")}
    for name, values in extra.items():
        if values is not None:
            check_order(data, values, name)
            columns = {own: cells for own, cells in columns.items() if own.casefold() != name}
            columns[name] = as_cells(as_list(values, f"the {name}s"), required=labelled and name == "label")
    sizes = {name: len(cells) for name, cells in columns.items()}
    if len(set(sizes.values())) > 1:
        raise InputError(f"the columns differ in length: {sizes}")
    index = index_of(data)
    positions = range(max(sizes.values(), default=0))
    names = positions if index is None else index.tolist()
    own = next((name for name in getattr(data, "columns", ()) if str(name).casefold() == "id"), None)
    ids = data[own].tolist() if own is not None else (names if index is None or index.is_unique else positions)
    if own is None:
        columns["id"] = list(map(str, ids))
    return (columns, names), Rows(ids, index)
