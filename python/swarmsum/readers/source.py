"""What every reader is given, and the limits that they share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from ..errors import InputError
from .decoding import SIZE_LIMIT, StrPath, decode, display_name, read_bytes, too_large

if TYPE_CHECKING:
    from zipfile import ZipFile

# Office keeps an encrypted file in the container of its old formats.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Real documents pack to a twentieth or so. Only a small archive may pack much tighter.
_PACKING_LIMIT = 150
_SMALL_ARCHIVE = 8 * 2**20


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

    @contextmanager
    def archive(self, kind: str, *errors: type[Exception]) -> Iterator["ZipFile"]:
        """The file as a ZIP archive that is safe to unpack. While it is open, `errors` mean it is corrupt."""
        import zlib
        from zipfile import BadZipFile, ZipFile

        if self.data.startswith(_OLE_SIGNATURE):
            raise InputError(
                f"{self.name} is encrypted, or in an old format: save it as {kind} without a password"
            )
        broken: tuple[type[Exception], ...]
        broken = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, LookupError, *errors)
        try:
            with ZipFile(BytesIO(self.data)) as archive:
                # zipfile yields no more than the size that a member declares.
                members = archive.infolist()
                if sum(member.file_size for member in members) > SIZE_LIMIT:
                    raise too_large(f"{self.name} unpacks to")
                # Only a bitmap has reason to pack so well, and none is opened.
                packed = (each for each in members if each.file_size > _PACKING_LIMIT * each.compress_size)
                if sum(each.file_size for each in packed if "/media/" not in each.filename) > _SMALL_ARCHIVE:
                    raise InputError(
                        f"{self.name} unpacks to over {_PACKING_LIMIT} times its size, "
                        "as a zip bomb does: save its text in another format"
                    )
                yield archive
        except InputError:
            raise
        except broken as error:
            cause = " ".join(str(error).split())[:100]
            raise InputError(f"{self.name} is corrupt or not {kind} ({cause}): save it again") from error
