"""What every reader is given."""

from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from .decoding import StrPath, decode, display_name, read_bytes


class SkippedInputWarning(UserWarning):
    """A document in a folder, or a part of one, could not be read and was left out."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name = name
        """The file."""
        self.cause = cause
        """What is wrong and the remedy, in words that name the file."""

    def __str__(self) -> str:
        return f"skipped: {self.cause}"


@dataclass(frozen=True)
class Options:
    """How the caller wants files read. `read` describes each."""

    column: str | None = None
    encoding: str | None = None
    header: bool | None = None
    title_column: str | None = None
    date_column: str | None = None
    author_column: str | None = None
    url_column: str | None = None
    keep_empty: bool = False

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name.endswith("column") and not isinstance(value, str | None):
                raise InputError(f"{name} must be a name, not {value!r:.60}")
        if not isinstance(self.header, bool | None):
            raise InputError(f"header must be True, False or None, not {self.header!r:.60}")


class Source:
    """One file, which is loaded when a reader asks for it."""

    def __init__(self, path: StrPath, options: Options) -> None:
        self.path = path
        self.name = display_name(path)
        self.options = options
        self.skipped: list[str] = []
        """Why parts of it were left out."""

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name, self.options.encoding)
