"""What goes in and what comes out."""

from .document import Block, Document
from .groups import Point, Points, Stories, Story
from .inputs import MOST_CHARS, Documents, Inputs, as_documents
from .summary import Sentence, Summary

__all__ = [
    "MOST_CHARS",
    "Block",
    "Document",
    "Documents",
    "Inputs",
    "Point",
    "Points",
    "Sentence",
    "Stories",
    "Story",
    "Summary",
    "as_documents",
]
