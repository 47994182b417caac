"""Many related documents in, one short summary of their own sentences out."""

from typing import TYPE_CHECKING

from . import methods, solvers, text
from ._core import VERSION as __version__
from .api import Collection, Summarizer, maximize, points, similarity_matrix, stories, summarize
from .errors import InputError
from .lazy import lazy_attributes
from .model import Model
from .records import Block, Document, Point, Sentence, Story, Summary

if TYPE_CHECKING:
    from . import evaluation as evaluation
    from . import readers as readers
    from .batch import summarize_many
    from .evaluation import Score, evaluate, rouge
    from .model.fitting import fit
    from .readers import read

__all__ = [
    "Block",
    "Collection",
    "Document",
    "InputError",
    "Model",
    "Point",
    "Score",
    "Sentence",
    "Story",
    "Summarizer",
    "Summary",
    "__version__",
    "evaluate",
    "fit",
    "maximize",
    "methods",
    "points",
    "read",
    "rouge",
    "similarity_matrix",
    "solvers",
    "stories",
    "summarize",
    "summarize_many",
    "text",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_attributes(
        __name__,
        {
            "Score": "evaluation",
            "evaluate": "evaluation",
            "evaluation": "evaluation",
            "fit": "model.fitting",
            "read": "readers",
            "readers": "readers",
            "rouge": "evaluation",
            "summarize_many": "batch",
        },
    )
