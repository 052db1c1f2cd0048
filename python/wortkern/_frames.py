"""From the library's tables to data frames."""

from collections.abc import Mapping
from typing import Any

import pandas as pd


def as_frame(columns: Mapping[str, Any], like: object = None) -> pd.DataFrame:
    """It takes the index of `like` if it has that input's rows, so that the two can be joined."""
    frame = pd.DataFrame({name: pd.array(v, dtype="str") if isinstance(v, list) else v for name, v in columns.items()})
    if isinstance(like, pd.Series | pd.DataFrame) and len(like) == len(frame):
        frame.index = like.index
    return frame
