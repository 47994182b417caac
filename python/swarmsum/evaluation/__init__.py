"""ROUGE, and the comparison of methods on a corpus."""

from importlib import import_module
from typing import TYPE_CHECKING

from .scorer import rouge
from .scores import Score, Scores

if TYPE_CHECKING:
    from .corpora import Topic, load_corpus
    from .experiment import evaluate
    from .results import Evaluation
    from .statistics import average

__all__ = ["Evaluation", "Score", "Scores", "Topic", "average", "evaluate", "load_corpus", "rouge"]

# Imported on first use, so that `rouge` alone is quick to import.
_LAZY = {
    "Evaluation": "results",
    "Topic": "corpora",
    "average": "statistics",
    "evaluate": "experiment",
    "load_corpus": "corpora",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)
