"""A summary and its sources."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..._core import count_words
from ...errors import InputError
from ..citations import Citations, with_disputed
from ..lines import timed_text

if TYPE_CHECKING:
    from ...records import Sentence, Summary
    from ..excerpts import Passage
    from ..table import Row

SOURCES = ("quoted", "full")


class SummaryView:
    kind = "summary"
    csv_columns: Sequence[str] = ("text", "source", "document", "start", "end", "score")

    def __init__(
        self, summary: Summary, columns: Sequence[str] = (), sources: str = "quoted", timed: bool = True
    ) -> None:
        """`timed` is whether its text gives the times of a conversation, which no budget counts."""
        if sources not in SOURCES:
            raise InputError(f'sources must be "quoted" or "full", not {sources!r:.60}')
        self.summary, self.documents, self.language = summary, summary.documents, summary.language
        self.is_full = sources == "full"
        self._columns, self._timed = columns, timed

    @cached_property
    def cited(self) -> Citations:
        return Citations(self.documents, with_disputed(self.summary.sentences), self._columns)

    def text(self) -> str:
        return timed_text(self.summary, self.cited) if self._timed else self.summary.text

    def markdown(self, level: int) -> list[str]:
        from ..markdown import sentence_list, source_list

        return [sentence_list(self.summary.sentences, self.cited), *source_list(self.cited)]

    def record(self) -> dict[str, Any]:
        return self.summary.to_dict() | {"citations": self.cited.to_list()}

    def rows(self) -> list[Row]:
        from ..table import sentence_row

        return [sentence_row(s, self.cited, score=s.score) for s in self.summary.sentences]

    # The rest is for the page.

    @cached_property
    def shown(self) -> Citations:
        """The sources that are on the page: the cited ones first."""
        shown = Citations(self.documents, with_disputed(self.summary.sentences), self._columns)
        for index in range(len(self.documents) if self.is_full else 0):
            shown.add(index)
        return shown

    def passages(self, index: int) -> list[Passage]:
        from ..excerpts import paragraphs, whole

        if index >= len(self.documents):
            return []
        return (whole if self.is_full else paragraphs)(self.documents[index], self._quoted[index])

    @cached_property
    def _quoted(self) -> defaultdict[int, list[Sentence]]:
        quoted = defaultdict(list)
        for sentence in with_disputed(self.summary.sentences):
            quoted[sentence.document].append(sentence)
        return quoted

    @cached_property
    def positions(self) -> dict[tuple[int, int], int]:
        """For the place of each quoted sentence, the item of the summary that shows it, from 1."""
        numbered = list(enumerate(self.summary.sentences, 1))
        disputed = {(other.document, other.start): n for n, s in numbered for other in s.disputed}
        return disputed | {(s.document, s.start): n for n, s in numbered}

    def shares(self) -> dict[int, float]:
        """Each document's part of the summary's words."""
        words: defaultdict[int, int] = defaultdict(int)
        for sentence in self.summary.sentences:
            words[sentence.document] += _words([sentence.text])
        total = sum(words.values()) or 1
        return {index: count / total for index, count in words.items()}

    def word_counts(self) -> tuple[int, int]:
        """Of the summary, and of the documents."""
        return _words([self.summary.text]), _words(document.text for document in self.documents)


def _words(texts: Iterable[str]) -> int:
    return sum(map(count_words, texts))
