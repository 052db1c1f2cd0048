"""Find out what sets texts apart. Keywords are the options of the program: fold_case=True is --fold-case."""

import os
from typing import TYPE_CHECKING, Any

from . import _core
from ._calls import Note
from ._core import InputError, UsageError
from ._corpus import Corpus, Picture
from ._model import Model
from ._results import Map, Study
from ._verbs import annotate, cluster, compare, gram, project, rank, read, search, study, train, write

if TYPE_CHECKING:
    from .sklearn import KernelClassifier as KernelClassifier
    from .sklearn import KernelTransformer as KernelTransformer
    from .sklearn import MemoryClassifier as MemoryClassifier

__version__ = _core.version
__all__ = [
    "Corpus", "InputError", "Map", "Model", "Note", "Picture", "Study", "UsageError", "annotate", "cluster", "compare",
    "gram", "project", "rank", "read", "search", "study", "train", "write",
]  # fmt: skip

_core.set_model_folder(os.fsencode(os.path.join(os.path.dirname(_core.__file__), "share", "wortkern", "models")))


def __getattr__(name: str) -> Any:
    """The estimators need scikit-learn, which is optional and slow to import."""
    if name not in ("KernelClassifier", "KernelTransformer", "MemoryClassifier"):
        raise AttributeError(f"module 'wortkern' has no attribute '{name}'")
    from . import sklearn

    return getattr(sklearn, name)
