"""The input: a text, and what the caller knows about it."""

import datetime
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from operator import index
from typing import Any, Literal, NamedTuple, Self, TypeAlias, get_args

from ..errors import InputError

BlockKind: TypeAlias = Literal["paragraph", "heading", "item", "header", "row", "code", "caption", "note"]
_BLOCK_KINDS = frozenset(get_args(BlockKind))


class Block(NamedTuple):
    """A stretch of a document's text that no sentence crosses, in code points.

    A "header" is the row that names a table's columns. A "note" is no part of the running text: a footnote,
    a contents page, a list of references or a licence. An item of a numbered list starts with its number.
    """

    start: int
    end: int
    kind: BlockKind = "paragraph"
    level: int = 0
    """A heading's depth, from 1."""
    page: int | None = None
    speaker: str | None = None
    """Who said it. The name is not part of the block's text."""
    time: str | None = None
    """When it was said, as it is to be shown: "00:14:05"."""


@dataclass(frozen=True, slots=True)
class Document:
    """A text to summarize. `name` becomes each of its sentences' `source`."""

    text: str
    name: str | None = None
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)
    _: KW_ONLY
    title: str | None = None
    author: str | None = None
    date: datetime.date | str | None = None
    """A date or a datetime. ISO text becomes one of those."""
    url: str | None = None
    weight: float = 1.0
    """How much it counts beside the other documents, such as a retriever's score."""
    blocks: tuple[Block, ...] | None = field(default=None, repr=False)
    """Its structure, if a reader knows it. Text outside the blocks is never quoted."""
    spans: tuple[tuple[int, int], ...] | None = field(default=None, repr=False)
    """Where its sentences start and end, if the caller has already split it."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(not_text("a document's text", self.text))
        for name in ("title", "author", "url"):
            if not isinstance(value := getattr(self, name), str | None):
                raise InputError(not_text(f"a document's {name}", value))
        if self.date is not None:
            object.__setattr__(self, "date", _as_date(self.date))
        if type(self.weight) is not float or self.weight != 1.0:
            object.__setattr__(self, "weight", _as_weight(self.weight))
        if self.spans is not None:
            object.__setattr__(self, "spans", self._checked("spans", self.spans))
        if self.blocks is not None:
            object.__setattr__(self, "blocks", blocks := _as_blocks(self.blocks))
            self._checked("blocks", [block[:2] for block in blocks])

    def _checked(self, name: str, given: Iterable[Iterable[int]]) -> tuple[tuple[int, int], ...]:
        with suppress(TypeError, ValueError):
            spans = tuple([(index(start), index(end)) for start, end in given])
            edges = [0, *(edge for span in spans for edge in span), len(self.text)]
            if edges == sorted(edges):
                return spans
        raise InputError(f"{name} must be (start, end) pairs inside the text, in order and not overlapping")

    @property
    def timestamp(self) -> float | None:
        """Its date in seconds since 1970. One without a time zone is taken for UTC."""
        if not isinstance(moment := self.date, datetime.date):
            return None
        if not isinstance(moment, datetime.datetime):
            moment = datetime.datetime.combine(moment, datetime.time())
        return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()

    @classmethod
    def from_sentences(
        cls, sentences: Iterable[str], name: str | None = None, metadata: Mapping[str, Any] | None = None
    ) -> Self:
        """A document that is already split. Its text is the sentences, one to a line."""
        if isinstance(sentences, str) or not isinstance(sentences, Iterable):
            raise InputError("from_sentences takes a list of sentences; for one text, use Document(text)")
        sentences = list(sentences)
        spans = []
        start = 0
        for sentence in sentences:
            if not isinstance(sentence, str):
                raise InputError(not_text("a sentence", sentence))
            spans.append((start, start + len(sentence)))
            start += len(sentence) + 1
        return cls("\n".join(sentences), name, metadata, spans=tuple(spans))


def _as_blocks(given: Iterable[Block]) -> tuple[Block, ...]:
    blocks = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(each, Block) and each.kind in _BLOCK_KINDS for each in blocks):
        raise InputError(f"each block must be a Block of one of these kinds: {sorted(_BLOCK_KINDS)}")
    for level, page, speaker, time in {block[3:] for block in blocks}:
        if not (level in range(100) and isinstance(page or 0, Integral) and 0 <= (page or 0) < 2**31):
            raise InputError("a block's level and page must be whole numbers of at least 0")
        if not (isinstance(speaker, str | None) and isinstance(time, str | None)):
            raise InputError("a block's speaker and time must be text")
    return blocks


def _as_date(date: object) -> datetime.date:
    # pandas's missing date is a datetime that is not equal to itself.
    if isinstance(date, datetime.date) and date == date:
        return date
    try:
        text = date.strip() if isinstance(date, str) else ""
        return (datetime.date if len(text) <= len("2026-03-02") else datetime.datetime).fromisoformat(text)
    except ValueError:
        raise InputError(
            f"a document's date must be a date, a datetime or ISO text such as '2026-03-02', not {date!r:.60}"
        ) from None


def _as_weight(weight: object) -> float:
    if isinstance(weight, Real) and not isinstance(weight, bool) and 0 <= float(weight) < math.inf:
        return float(weight)
    raise InputError(f"a document's weight must be a finite number of at least 0, not {weight!r:.60}")


def not_text(what: str, value: object) -> str:
    if isinstance(value, bytes | bytearray):
        remedy = "decode it first"
    elif hasattr(value, "__fspath__"):
        remedy = "use swarmsum.read(path) for files"
    else:
        remedy = "convert it or leave it out"
    return f"{what} must be a str, not {type(value).__name__}: {remedy}"
