"""What every reader is given, and the limits that they share."""

from collections.abc import Iterable
from functools import cached_property

from ..errors import InputError
from ..records import Document
from .decoding import decode

SIZE_LIMIT = 256 * 2**20
"""The most bytes that one file may hold, or unpack to."""


class SkippedInputWarning(UserWarning):
    """A file in a folder, or a page in a PDF, could not be read and was left out."""


class Source:
    """One file's bytes, and how the caller wants them read."""

    def __init__(self, name: str, data: bytes, column: str | None, encoding: str | None) -> None:
        self.name = name
        self.data = data
        self.column = column
        self.encoding = encoding

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)

    def document(self, paragraphs: Iterable[str]) -> Document:
        """One document, with the blank lines between paragraphs that the sentence splitter looks for."""
        lines = (" ".join(paragraph.replace("\xad", "").split()) for paragraph in paragraphs)
        return Document("\n\n".join(filter(None, lines)), self.name)


def too_large(subject: str) -> InputError:
    return InputError(f"{subject} over the limit of {SIZE_LIMIT >> 20} MB: split it into smaller files")
