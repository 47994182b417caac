"""The public entry points."""

from .maximize import Solution, maximize
from .points import points
from .stories import stories
from .summarize import Collection, Summarizer, similarity_matrix, summarize

__all__ = [
    "Collection",
    "Solution",
    "Summarizer",
    "maximize",
    "points",
    "similarity_matrix",
    "stories",
    "summarize",
]
