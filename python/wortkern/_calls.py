"""Runs a verb of the program inside this process, so that options and results are the same in both."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from ._corpus import Corpus
from ._inputs import Column, as_table, existing

# Keywords that are on unless they are False.
NEGATED = ("normalize", "scale", "patterns", "calibration")
# Options that are given once for each value.
REPEATED = ("where", "test_where", "by")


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
    if name in NEGATED:
        return [] if value is None or value else ["--no-" + name]
    if value is None or value is False:
        return []
    if value is True:
        return [flag]
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    texts = [os.fspath(each) if isinstance(each, os.PathLike) else str(each) for each in values]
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
        for name in ("output", "help", "to"):
            if name in options:
                raise TypeError(f"unexpected keyword argument '{name}'")
        if not isinstance(options.get("gram"), str | os.PathLike | None):
            self.gram, self.options["gram"] = options["gram"], "<gram>"

    def name(self, role: str, data: Any, labels: Column | None = None, groups: Column | None = None) -> str:
        """The word that stands for the data on the command line."""
        if isinstance(labels, str | os.PathLike):
            self.options["labels"], labels = existing(labels), None
        if isinstance(data, str | os.PathLike | Corpus):
            if labels is not None or groups is not None:
                raise TypeError("a file or corpus brings its own labels and groups; give them to read() or annotate()")
            if not isinstance(data, Corpus):
                return existing(data)
            self.inputs[f"<{role}>"] = data._native
        else:
            labelled = self.verb in ("study", "train") and self.options.get("task") != "novelty"
            self.inputs[f"<{role}>"] = as_table(data, {"label": labels, "group": groups}, self.options, labelled)
        return f"<{role}>"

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
