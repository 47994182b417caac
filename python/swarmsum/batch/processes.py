"""The command's cores, as loky's processes: reading and writing JSON holds the GIL."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import Any

from .threads import Threads

# On fewer small groups than this, processes cost more to start than they save.
_ITEMS_FOR_THREADS = 2000

# Set in each worker.
_work: Callable[[Any], Any]


class Processes(Threads):
    """Threads do the first items, and go on until a process is ready, or for good if none can start."""

    def __init__(self, work: Callable[[Any], Any], jobs: int) -> None:
        super().__init__(work, jobs)
        self._items = 0
        self._executor: Future[Any] | None = None
        self._ready = Event()

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        self._items += len(chunk)
        if self._executor is None and self._items > _ITEMS_FOR_THREADS:
            self._executor = self._threads.submit(self._start)
        if self._executor is None or not self._ready.is_set():
            return super().submit(chunk)
        with _deaths_reported():
            return partial(_result, self._executor.result().submit(_work_on, chunk))

    def close(self) -> None:
        super().close()
        if self._executor and not self._executor.cancelled() and not self._executor.exception():
            self._executor.result().shutdown(kill_workers=True)

    def _start(self) -> Any:
        """It runs in one of the threads, where Ctrl-C cannot leave a process half started."""
        from multiprocessing import Pipe, resource_tracker

        import loky

        # New interpreters import nothing from the current folder, and tidy up quietly after kill -9.
        os.environ.update(PYTHONSAFEPATH="1", PYTHONWARNINGS="ignore:resource_tracker")
        if sys.platform != "win32":
            # Workers inherit the mask, and so are deaf to Ctrl-C from birth. The tracker's start resets it.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        theirs, self._lifeline = Pipe(duplex=False)
        executor = loky.ProcessPoolExecutor(self.workers, initializer=_prepare, initargs=(self._work, theirs))
        executor.submit(os.getpid).add_done_callback(lambda _: self._ready.set())
        return executor


def _result(future: Future[list[Any]]) -> list[Any]:
    with _deaths_reported():
        return future.result()


@contextmanager
def _deaths_reported() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process died: if memory ran out, use fewer jobs") from error


def _prepare(work: Callable[[Any], Any], lifeline: Any) -> None:
    global _work
    _work = work
    # Ctrl-C is the command's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_command, args=(lifeline,), daemon=True).start()


def _end_with_the_command(lifeline: Any) -> None:
    """Nothing is ever sent. The system closes the other end even after kill -9."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _work_on(chunk: list[Any]) -> list[Any]:
    return list(map(_work, chunk))
