"""The numbers by which every format cites a summary's sources."""

from typing import NamedTuple

from ..records import Summary


class Citation(NamedTuple):
    number: int
    name: str


def citations(summary: Summary) -> dict[int, Citation]:
    """The quoted documents by index, numbered from 1 in the order in which they are first quoted."""
    cited: dict[int, Citation] = {}
    for sentence in summary.sentences:
        if sentence.document not in cited:
            cited[sentence.document] = Citation(
                len(cited) + 1, source_name(sentence.source, sentence.document)
            )
    return cited


def source_name(name: str | None, index: int) -> str:
    return str(name or f"Document {index + 1}")
