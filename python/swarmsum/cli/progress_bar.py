"""A progress bar that short work never pays for."""

import signal
import sys
from threading import Timer
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5


class DelayedBar:
    """Appears on standard error once the work has taken a moment, even within its first step."""

    def __init__(self, description: str, total: int | None) -> None:
        self._description = description
        # One step has no progress to measure, so its bar pulses.
        self._total = None if total == 1 else total
        self._done = 0
        self._shown: Progress | None = None
        self._timer = Timer(_DELAY_SECONDS, self._show)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self._timer.join()
        if self._shown is not None:
            self._shown.stop()

    def advance(self) -> None:
        self._done += 1
        if self._shown is not None:
            self._shown.update(self._shown.task_ids[0], completed=self._done)

    def _show(self) -> None:
        # Ctrl-C wakes a waiting main thread only if neither this thread nor Rich's takes the signal.
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        from rich import progress
        from rich.console import Console

        counter = [] if self._total is None and not self._done else [progress.MofNCompleteColumn()]
        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            *counter,
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(self._description, total=self._total, completed=self._done)
        bar.start()
        self._shown = bar
