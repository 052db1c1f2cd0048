"""Runs a verb of the program inside this process, so that options and results are the same in both."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from . import _core
from ._corpus import Corpus
from ._frames import Rows
from ._inputs import Column, as_cells, as_list, as_table, existing

# Keywords that are on unless they are False.
NEGATED = ("normalize", "scale", "patterns", "calibration")
# Options that are given once for each value.
REPEATED = ("where", "test_where", "by")
READING = ("text", "label", "group", "where", "sheet", "encoding", "from")


class Note(UserWarning):
    """What the program would print as a note."""


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(note, Note, stacklevel=level)


def option_words(name: str, value: Any) -> list[str]:
    flag = "-k" if name == "k" else "--" + name.replace("_", "-")
    value = value.item() if isinstance(value, np.generic) else value
    if name in NEGATED:
        return [] if value is None or value else ["--no-" + name]
    if value is None or value is False:
        return []
    if value is True:
        return [flag]
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    texts = [os.path.expanduser(each) if isinstance(each, os.PathLike) else str(each) for each in values]
    return [word for text in (texts if name in REPEATED else [",".join(texts)]) for word in (flag, text)]


class Call:
    """A verb with its arguments. It can be pickled."""

    def __init__(self, verb: str, options: Mapping[str, Any]) -> None:
        self.verb = verb
        self.options = dict(options)
        self.threads = int(self.options.pop("threads", None) or 0)
        self.positionals: list[str] = []
        self.inputs: dict[str, Any] = {}
        self.gram = None
        self.rows: Rows | None = None  # of the first input
        for name in ("output", "help", "to"):
            if name in options:
                raise TypeError(f"unexpected keyword argument '{name}'")
        if not isinstance(options.get("gram"), str | os.PathLike | None):
            self.gram, self.options["gram"] = options["gram"], "<gram>"

    def name(self, role: str, data: Any, labels: Column | None = None, groups: Column | None = None) -> str:
        """The word that stands for the data on the command line."""
        extra = {"label": labels, "group": groups}
        for name, values in extra.items():
            if isinstance(values, os.PathLike) and name == "label":
                self.options["labels"], extra[name] = existing(values), None
            elif isinstance(values, str):
                self.options[name], extra[name] = values, None
        given = {name: values for name, values in extra.items() if values is not None}
        labelled = self.verb in ("study", "train") and self.options.get("task") != "novelty"
        data = list(data) if isinstance(data, Iterator) else data
        if isinstance(data, list | tuple) and data and isinstance(data[0], os.PathLike):
            data = self._join_files(data)
        if isinstance(data, str | os.PathLike):
            if given:
                raise TypeError("a file brings its own labels and groups; name their columns, or read() it first")
            return existing(data)
        source: Any
        if isinstance(data, Corpus):
            source, rows = data[:]._native if given else data._native, data._rows
            for name, values in given.items():
                source.assign(name, as_cells(as_list(values, f"the {name}s"), required=labelled and name == "label"))
        else:
            source, rows = as_table(data, given, self.options, labelled)
            first = data[0] if isinstance(data, list) and data else None
            if isinstance(first, str) and re.search(r"\.\w{2,6}$", first) and os.path.isfile(first):
                tell(["These strings are taken as texts. To read the files that they name, make them Path objects."])
        if not self.positionals:
            self.rows = rows
        self.inputs[f"<{role}>"] = source
        return f"<{role}>"

    def _join_files(self, paths: Iterable[os.PathLike[str]]) -> Corpus:
        reading = {name: self.options.pop(name) for name in READING if name in self.options}
        first, *others = (Call("convert", reading).read(path).run().take_corpus() for path in paths)
        for other in others:
            first.append(other)
        return Corpus(first)

    def read(self, data: Any, labels: Column | None = None, groups: Column | None = None, role: str = "data") -> "Call":
        if data is not None or labels is not None:
            self.positionals.append(self.name(role, data, labels, groups))
        return self

    def run(self, *words: str) -> _core.Run:
        options = [*words, *(word for name, value in self.options.items() for word in option_words(name, value))]
        looks_like_option = any(word.startswith("-") for word in self.positionals)
        command = [*options, "--", *self.positionals] if looks_like_option else [*self.positionals, *options]
        run = _core.run(self.verb, [os.fsencode(word) for word in command], self.inputs, self.gram, self.threads)
        tell(run.notes)
        return run
