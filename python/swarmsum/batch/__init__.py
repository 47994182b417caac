"""Many groups of documents, summarized in parallel and in order."""

from .many import summarize_many

__all__ = ["summarize_many"]
