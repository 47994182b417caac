"""What a group may say for itself, beside the settings that all groups share."""

from collections.abc import Mapping
from typing import Any, Unpack

from ..api import Summarizer
from ..errors import InputError
from ..settings import UNITS, Options


class SharedSettings:
    """A group's own query replaces the shared one. Its language and budget count where none is shared."""

    def __init__(self, **settings: Unpack[Options]) -> None:
        # The cores are already shared out among the groups.
        if settings.get("threads") is None:
            settings["threads"] = 1
        self.summarizer = Summarizer(**settings)
        self.left_to_groups = ["query"]
        for names in (("language",), UNITS):
            if all(settings.get(name) is None for name in names):
                self.left_to_groups += names

    def split(self, group: object) -> tuple[Any, dict[str, Any]]:
        """A group's documents and its own settings, both still unchecked."""
        if not isinstance(group, Mapping):
            return group, {}
        if "documents" not in group:
            raise InputError("the group has no 'documents': put its text, or a list of texts, under that key")
        own = {name: value for name in self.left_to_groups if (value := group.get(name)) is not None}
        return group["documents"], own
