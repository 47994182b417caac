"""Many related documents in, one short summary of their own sentences out."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._core import VERSION as __version__
from .document import Document
from .errors import InputError
from .summary import Sentence, Summary

if TYPE_CHECKING:
    from .batch import summarize_many
    from .evaluation import Score, evaluate, rouge
    from .readers import read

# Imported on first use, so that the command starts quickly.
_LAZY = {
    "Score": "evaluation",
    "evaluate": "evaluation",
    "read": "readers",
    "rouge": "evaluation",
    "summarize_many": "batch",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'swarmsum' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_LAZY[name]}", __name__), name)
        return value
