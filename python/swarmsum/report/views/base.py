"""What a format may ask of a result, and all that one output holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    from ...records import Document
    from ..table import Row

Group: TypeAlias = tuple[str, ...]
"""Its value in each column that is grouped by. With no grouping, there is one group and it is empty."""


class View(Protocol):
    kind: str
    """The name of its template, and of the label that titles its page."""
    csv_columns: Sequence[str]
    documents: Sequence[Document]
    language: str

    def text(self) -> str: ...

    def markdown(self, level: int) -> list[str]:
        """Its blocks, with any headings at `level`."""

    def record(self) -> dict[str, Any]: ...

    def rows(self) -> list[Row]: ...


class Skipped(NamedTuple):
    """Input that the results had to do without."""

    name: str
    cause: str
    """A whole sentence, which holds the name."""

    def renamed(self, name: str) -> Skipped:
        return Skipped(name, self.cause.replace(self.name, name))


class Report(NamedTuple):
    views: Mapping[Group, View]
    title: str | None = None
    skipped: Sequence[Skipped] = ()


def group_name(group: Group) -> str:
    return " / ".join(" ".join(value.split()) for value in group)
