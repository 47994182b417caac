"""The public entry points."""

from .summarize import Collection, Summarizer, similarity_matrix, summarize

__all__ = ["Collection", "Summarizer", "similarity_matrix", "summarize"]
