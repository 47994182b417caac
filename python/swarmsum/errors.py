"""The one error that callers need to catch."""

from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """Something the caller can mend. The message names the cause and the remedy."""

    __module__ = "swarmsum"


class NothingFitsError(InputError):
    """There is text, but even its shortest sentence is over the budget."""


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra provides it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{purpose} needs the '{extra}' extra: reinstall swarmsum with it, "
            f"as in pip install '.[{extra}]' from its folder"
        ) from error
