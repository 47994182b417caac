"""A LangChain document compressor. It needs the `langchain` extra."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from numbers import Real
from statistics import fmean
from typing import Any, Unpack

from . import records
from .api import Summarizer
from .errors import InputError, import_extra
from .report.lines import as_shown
from .settings import Options

import_extra("langchain_core", "langchain", "swarmsum.langchain")

from langchain_core.callbacks import Callbacks  # noqa: E402
from langchain_core.documents import BaseDocumentCompressor, Document  # noqa: E402
from pydantic import InstanceOf  # noqa: E402

__all__ = ["SwarmsumCompressor"]

# The most that the best score multiplies a sentence's odds by, beside the worst.
_WIDEST_ODDS = 4.0


class SwarmsumCompressor(BaseDocumentCompressor):
    """Keeps the sentences that best answer the query, within one budget for all the retrieved documents.

    Args:
        title_key: Where the metadata has a document's title. None to use no titles.
        score_key: Where it has the retriever's score, higher for better; or several keys to try, or None.
        settings: Those of `swarmsum.summarize`, except `query` and `order`.
    """

    summarizer: InstanceOf[Summarizer]
    title_key: str | None
    score_keys: tuple[str, ...]

    def __init__(
        self,
        *,
        title_key: str | None = "title",
        score_key: str | Sequence[str] | None = ("relevance_score", "score"),
        **settings: Unpack[Options],
    ) -> None:
        if settings.get("query") is not None:
            raise InputError("the compressor is given its query with each call: leave query out")
        # In any other order, the text that was measured against the budget is not the text that is returned.
        if settings.get("order") not in (None, "source"):
            raise InputError("the compressor keeps the retriever's order: leave order out")
        settings["order"] = "source"
        summarizer = Summarizer(**settings)
        # A method that cannot use a query is refused now, not at the first question.
        summarizer.settings.updated(query="?")
        score_keys = (score_key,) if isinstance(score_key, str) else score_key or ()
        super().__init__(summarizer=summarizer, title_key=title_key, score_keys=score_keys)  # type: ignore[call-arg]

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        """A copy of each document that has a chosen sentence, holding only those.

        Its metadata gains each sentence's `sentence_offsets` in the original `page_content` and its
        `sentence_relevance`, and the highest of those as `relevance`.
        """
        documents = list(documents)
        weights = _weights([self._score(document.metadata) for document in documents])
        inputs = [
            records.Document(document.page_content, title=self._title(document.metadata), weight=weight)
            for document, weight in zip(documents, weights, strict=True)
        ]
        compressed = []
        for index, chosen in groupby(self._chosen(inputs, query), lambda pair: pair[0].document):
            original, (sentences, texts) = documents[index], zip(*chosen, strict=True)
            relevance = [sentence.relevance or 0.0 for sentence in sentences]
            metadata = original.metadata | {
                "sentence_offsets": [[sentence.start, sentence.end] for sentence in sentences],
                "sentence_relevance": relevance,
                "relevance": max(relevance),
            }
            changes = {"page_content": "\n".join(texts), "metadata": metadata}
            compressed.append(original.model_copy(update=changes))
        return compressed

    def _chosen(self, inputs: list[records.Document], query: str) -> list[tuple[records.Sentence, str]]:
        """A sentence that two chunks share comes back in two parts, and the line end may cost a token."""
        settings = self.summarizer.settings
        room = settings.tokens
        while True:
            chosen = list(as_shown(self.summarizer(inputs, query=query, tokens=room)))
            text = "\n".join(shown for _, shown in chosen)
            if room is None or not text or (excess := settings.count_tokens(text) - settings.tokens) <= 0:
                return chosen
            room = max(room - excess, 1)

    def _title(self, metadata: Mapping[Any, Any]) -> str | None:
        title = metadata.get(self.title_key)
        return title if isinstance(title, str) and title.strip() else None

    def _score(self, metadata: Mapping[str, Any]) -> float | None:
        values = map(metadata.get, self.score_keys)
        return next((float(each) for each in values if isinstance(each, Real) and math.isfinite(each)), None)


def _weights(scores: list[float | None]) -> list[float]:
    """Scores have no common scale, so a gap counts by its share of the span that holds them all and 0."""
    given = [score for score in scores if score is not None]
    if len(set(given)) < 2:
        return [1.0] * len(scores)
    mean, span = fmean(given), max(0, *given) - min(0, *given)
    return [1.0 if score is None else _WIDEST_ODDS ** ((score - mean) / span) for score in scores]
