"""The public entry points."""

from .maximize import Solution, maximize
from .summarize import Collection, Summarizer, similarity_matrix, summarize

__all__ = ["Collection", "Solution", "Summarizer", "maximize", "similarity_matrix", "summarize"]
