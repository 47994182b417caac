"""Files and folders as `Document`s."""

from pathlib import Path

from ..document import Document
from .decoding import StrPath, display_name, read_text
from .folders import files_in


def read(path: StrPath, *, column: str | None = None, encoding: str | None = None) -> list[Document]:
    """The documents in a file, or in every file under a folder."""
    files = files_in(Path(path)) if Path(path).is_dir() else [path]
    return [Document(read_text(file, encoding), display_name(file)) for file in files]
