"""From the library's tables to data frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass
class Rows:
    """How the user knows the texts, so that results can be joined with them."""

    ids: Sequence[Any]
    index: "pd.Index[Any] | None"


def as_frame(columns: Mapping[str, Any], rows: Rows | None = None, *, aligned: bool = False) -> pd.DataFrame:
    """IDs get their type back. If it is `aligned` with the input, row by row, it takes its index too."""
    frame = pd.DataFrame({name: pd.array(v, dtype="str") if isinstance(v, list) else v for name, v in columns.items()})
    if rows is None or "id" not in columns:
        return frame
    ids = {str(each): each for each in rows.ids}
    if len(frame) and ids.keys() >= set(columns["id"]):
        frame["id"] = [ids[name] for name in columns["id"]]
    if aligned and rows.index is not None and len(rows.index) == len(frame):
        frame.index = rows.index
    elif aligned and rows.index is not None:
        frame.index = pd.Index([str(name) for name in columns["id"]], dtype=object)  # so that no row joins a wrong one
    return frame
