"""Texts with their annotation."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from . import _core
from ._frames import Rows, as_frame

KINDS = ("dependencies", "arcs", "phrases")
TREES_SHOWN = 5


@dataclass
class Picture:
    """It draws itself in Jupyter."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg


class Corpus:
    """What read() and annotate() give. Every function takes it in place of texts."""

    def __init__(self, native: _core.Corpus, rows: Rows | None = None) -> None:
        self._native = native
        self._rows = rows

    def __len__(self) -> int:
        return len(self._native)

    @property
    def shape(self) -> tuple[int]:
        """With it, scikit-learn splits a corpus as it would an array."""
        return (len(self),)

    def __getitem__(self, key: Any) -> "Corpus":
        """By position: a number, a slice, a list of numbers or a mask."""
        picked = np.atleast_1d(np.arange(len(self))[key]).tolist()
        rows = self._rows
        if rows is not None and rows.index is not None:
            rows = Rows(rows.ids, rows.index[picked] if len(rows.index) == len(self) else None)
        return Corpus(self._native.take(picked), rows)

    @property
    def texts(self) -> pd.DataFrame:
        """A row for each text, with its metadata."""
        return as_frame(self._native.texts(), self._rows, aligned=True)

    @property
    def tokens(self) -> pd.DataFrame:
        """A row for each token. Sentences and tokens count from 1, and the root has the head 0."""
        return as_frame(self._native.tokens(), self._rows).astype({"head": "Int64"})

    def tree(self, sentence: int = 0, kind: Literal["dependencies", "arcs", "phrases"] = "dependencies") -> Picture:
        """The sentence counts from 0 through the whole corpus."""
        if kind not in KINDS:
            raise _core.UsageError(f"kind is one of {KINDS}, not {kind!r}")
        svg = self._native.svg(range(self._native.sentence_count)[sentence], KINDS.index(kind))
        if not svg:
            raise _core.InputError(f"sentence {sentence} has no {kind}; annotate() adds them")
        return Picture(svg)

    def __repr__(self) -> str:
        return f"Corpus(texts={len(self)}, sentences={self._native.sentence_count}, tokens={self._native.token_count})"

    def _repr_html_(self) -> str:
        first = range(min(self._native.sentence_count, TREES_SHOWN))
        trees = (self._native.svg(i, 0) or self._native.svg(i, KINDS.index("phrases")) for i in first)
        boxes = "".join(f'<div style="overflow-x:auto;background:#fff">{svg}</div>' for svg in trees if svg)
        return f"<p>{self!r}</p>{boxes or self.texts.head().to_html()}"
