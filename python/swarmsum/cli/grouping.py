"""`--group-by`: the documents of each group, in the order in which the groups first appear."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import PurePath

from ..errors import InputError
from ..readers import sections
from ..records import Document
from ..report.names import relative_names
from ..report.views.base import Group

# A mail's heading is its subject, and a thread is one group.
_REPLY = r"(?i)^(?:(?:re|fwd?|aw|wg|tr|رد|回复|答复|转发) ?[:：] ?)+"
_PARTS = ("section", "file", "folder")
# Marks of direction, and other characters that neither show nor change how a word is written.
_UNSEEN = "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"


def grouped(documents: list[Document], keys: Sequence[str]) -> dict[Group, list[Document]]:
    """A group whose rows have no text is kept, with no documents."""
    if not keys:
        return {(): documents}
    keys = list(dict.fromkeys(keys))
    parts = {key: key.lower() for key in keys if key.lower() in _PARTS and not spellings(documents, key)}
    headings: list[str] = []
    if "section" in parts.values():
        documents, headings = _sections(documents)
    columns = []
    for key in keys:
        if key not in parts:
            values = _cells(documents, key)
        else:
            values = headings if parts[key] == "section" else _paths(documents, parts[key] == "folder")
        columns.append(_one_spelling(values, key))
    groups: dict[Group, list[Document]] = {}
    for document, group in zip(documents, zip(*columns, strict=True), strict=True):
        groups.setdefault(group, []).extend([document] if document.text else [])
    return groups


def spellings(documents: list[Document], wanted: str) -> list[str]:
    """The columns that `wanted` names, as each file may write it in its own case. An exact one is first."""
    from ..readers.tables.columns import folded

    return sorted((name for name in _columns(documents) if folded(name) == folded(wanted)), key=wanted.__ne__)


def require_column(documents: list[Document], wanted: str, flag: str) -> list[str]:
    """Its `spellings`, of which there must be one."""
    from ..readers.tables.columns import find_column

    if not (columns := _columns(documents)):
        raise InputError(f"{flag} needs a table with a second column; if it is piped, give --column too")
    find_column(wanted, columns, "besides its text, the input")
    return spellings(documents, wanted)


def _columns(documents: list[Document]) -> dict[str, None]:
    return dict.fromkeys(name for document in documents for name in document.metadata or ())


def _sections(documents: list[Document]) -> tuple[list[Document], list[str]]:
    """Each section and its heading, which is numbered if its document has used it before."""
    found, headings = [], []
    for document in documents:
        used: Counter[str] = Counter()
        for section in sections(document):
            heading = re.sub(_REPLY, "", section.title or "")
            used[heading] += 1
            found.append(section)
            headings.append(heading if used[heading] == 1 else f"{heading} ({used[heading]})")
    return found, headings


def _cells(documents: list[Document], key: str) -> list[str]:
    from ..readers.tables.cells import cell_text

    names = require_column(documents, key, f"--group-by {key}")
    rows = (document.metadata or {} for document in documents)
    return [next((cell_text(row[name]) for name in names if name in row), "") for row in rows]


def _paths(documents: list[Document], folders: bool) -> list[str]:
    is_file = cache(os.path.isfile)

    def file_of(name: str) -> str:
        """A row or a message is named by its file, a colon and its place."""
        files = (name[: end.start()] for end in re.finditer(":|$", name))
        return next(filter(is_file, files), None) or re.sub(r":\d+$", "", name)

    paths = [file_of(document.name or "") for document in documents]
    if folders:
        paths = [str(PurePath(path).parent) for path in paths]
    relative = relative_names(set(paths))
    return [relative.get(path, path) for path in paths]


def _one_spelling(values: list[str], key: str) -> list[str]:
    """Values that differ only in spacing or Unicode form all become the first of them."""
    first: dict[str, str] = {"": f"(no {key})"}
    shown = {}
    for value in dict.fromkeys(values):
        visible = " ".join(unicodedata.normalize("NFC", re.sub(_UNSEEN, "", value)).split())
        shown[value] = first.setdefault(_plain_form(visible), visible)
    return [shown[value] for value in values]


def _plain_form(value: str) -> str:
    """Without wide letters, ligatures and the like. 10² is not 102, so such numbers stay as they are."""
    plain = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in value)
    return unicodedata.normalize("NFC", "".join(plain))
