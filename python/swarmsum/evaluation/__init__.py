"""ROUGE, and the comparison of methods on a corpus."""

from .scorer import rouge
from .scores import Score, Scores

__all__ = ["Score", "Scores", "rouge"]
