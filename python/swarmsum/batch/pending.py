"""One group of `summarize_many`, on its way to a worker and back."""

from dataclasses import dataclass, replace
from typing import Any

from ..api import Summarizer
from ..errors import InputError
from ..records import Document, Inputs, Summary


@dataclass(slots=True)
class PendingGroup:
    documents: Inputs
    own_settings: dict[str, Any]
    unreadable: Exception | None = None
    travelled: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Metadata may not pickle and no summary depends on it. `received` puts it back."""
        documents = Inputs(list(map(_without_metadata, self.documents.given)))
        return PendingGroup, (documents, self.own_settings, None, True)

    def chars(self) -> int:
        return sum(map(len, self.documents.texts))

    def summarized(self, summarizer: Summarizer) -> Summary | Exception | None:
        """What a worker hands back. None stands for an error that may not pickle."""
        if self.unreadable is not None:
            return self.unreadable
        try:
            summary = summarizer(self.documents, **self.own_settings)
        except Exception as error:
            return error if isinstance(error, InputError) or not self.travelled else None
        return replace(summary, documents=()) if self.travelled else summary

    def received(self, summarizer: Summarizer, result: Summary | Exception | None) -> Summary | Exception:
        """The outcome, with the caller's own documents, or with an error that has its traceback."""
        if result is None or self.unreadable is not None:
            result = self.summarized(summarizer)
            assert result is not None
        if isinstance(result, Summary) and result.documents is not self.documents:
            return replace(result, documents=self.documents)
        return result


def _without_metadata(document: str | Document) -> str | Document:
    return (
        document if isinstance(document, str) or not document.metadata else replace(document, metadata=None)
    )
