"""ROUGE, and the comparison of methods on a corpus."""

from typing import TYPE_CHECKING

from ..lazy import lazy_attributes
from .rouge_scorer import RougeScorer
from .scorer import rouge
from .scores import Score, Scores

if TYPE_CHECKING:
    from .corpora import Topic, load_corpus
    from .experiment import evaluate
    from .results import Evaluation
    from .statistics import average

__all__ = [
    "Evaluation",
    "RougeScorer",
    "Score",
    "Scores",
    "Topic",
    "average",
    "evaluate",
    "load_corpus",
    "rouge",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_attributes(
        __name__,
        {
            "Evaluation": "results",
            "Topic": "corpora",
            "average": "statistics",
            "evaluate": "experiment",
            "load_corpus": "corpora",
        },
    )
