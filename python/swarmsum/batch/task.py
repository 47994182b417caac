"""One group of `summarize_many`, on its way to a worker and back.

It travels as plain tuples, which pickle several times faster than the classes that they stand for.
Metadata never travels, and the documents do not travel back.
"""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from ..api import Summarizer
from ..errors import InputError
from ..records import Document, Inputs, Sentence, Summary

_sentence_fields = attrgetter(*Sentence.__slots__)
_other_fields = attrgetter(
    *(name for name in Summary.__slots__ if name not in ("text", "sentences", "documents"))
)


@dataclass(slots=True)
class Task:
    documents: Inputs
    own_settings: dict[str, Any]
    unreadable: Exception | None = None
    travelled: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        names = list(map(self.documents.name, range(len(self.documents))))
        spans = [each.spans for each in self.documents]
        return _arrived, (self.documents.texts, names, spans, self.own_settings)

    def chars(self) -> int:
        return sum(map(len, self.documents.texts))

    def run(self, summarizer: Summarizer) -> Summary | Exception:
        if self.unreadable is not None:
            return self.unreadable
        try:
            return summarizer(self.documents, **self.own_settings)
        except Exception as error:
            return error

    def received(self, summarizer: Summarizer, result: Any) -> Summary | Exception:
        """The outcome, from what `perform` returned here or elsewhere."""
        if result is None or self.unreadable is not None:
            return self.run(summarizer)
        if isinstance(result, Summary | Exception):
            return result
        text, sentences, others = result
        chosen = tuple([Sentence(*fields) for fields in sentences])
        return Summary(text, chosen, *others, documents=self.documents)  # type: ignore[misc]


def _arrived(
    texts: list[str], names: list[str | None], spans: list[Any], own_settings: dict[str, Any]
) -> Task:
    rebuilt: list[str | Document] = [
        text if name is None and own is None else Document(text, name, spans=own)
        for text, name, own in zip(texts, names, spans, strict=True)
    ]
    return Task(Inputs(rebuilt), own_settings, travelled=True)


def perform(summarizer: Summarizer, task: Task) -> object:
    result = task.run(summarizer)
    if not task.travelled or isinstance(result, InputError):
        return result
    if isinstance(result, Exception):
        # It may not pickle, and would lose its traceback. The caller runs the task again to get its own.
        return None
    return result.text, list(map(_sentence_fields, result.sentences)), _other_fields(result)
