"""Stopping the core in a thread other than the main one, which Ctrl-C never reaches."""

from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threading import Event

stop: "ContextVar[Event | None]" = ContextVar("stop", default=None)
"""A thread puts here the event that says that its work is no longer wanted."""


def check() -> None:
    """The core calls this whenever it looks for signals."""
    if (event := stop.get()) is not None and event.is_set():
        raise KeyboardInterrupt
