"""The command's cores, as processes: reading and writing JSON holds the GIL.

Each process has pipes of its own, which close when it dies. The pools of loky and the standard library share
one pipe, and wait for ever if a worker is killed halfway through writing to it.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, get_ident
from typing import IO, Any

from .threads import Threads

# On fewer small groups than this, processes cost more to start than they save.
_ITEMS_FOR_THREADS = 2000
# A worker finds its modules where the command did.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Processes(Threads):
    """After the first items, each thread hands its chunks to a process, or goes on if none can start."""

    def __init__(self, work: Callable[[Any], Any], jobs: int) -> None:
        super().__init__(work, jobs)
        self._items = 0
        self._by_thread: dict[int, _Worker | None] = {}

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        self._items += len(chunk)
        return super().submit(chunk)

    def close(self) -> None:
        super().close()
        # One that is still starting ends with the command.
        for worker in filter(None, list(self._by_thread.values())):
            worker.end()

    def _work_on(self, chunk: list[Any]) -> list[Any]:
        thread = get_ident()
        if self._items > _ITEMS_FOR_THREADS and thread not in self._by_thread:
            self._by_thread[thread] = None
            with suppress(OSError):
                self._by_thread[thread] = _Worker(self._work)
        worker = self._by_thread.get(thread)
        return super()._work_on(chunk) if worker is None else worker.ask(chunk)


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        # In a group of its own it does not get Ctrl-C, which is the command's to handle.
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.ask(work)

    def ask(self, request: object) -> list[Any]:
        try:
            _send(request, self._process.stdin)
            results: list[Any] = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.end()
            raise ChildProcessError("a worker process died: if memory ran out, use fewer jobs") from error
        return results

    def end(self) -> None:
        # Closing its pipes may try to send the rest of a request.
        with suppress(OSError), self._process:
            self._process.kill()


def serve() -> None:
    """A worker's life. Its first request is the work to do, and each later one is a chunk."""
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(requests,)).start()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        work = requests.get()
        _send([], answers)
        while True:
            _send(list(map(work, requests.get())), answers)
    finally:
        os._exit(1)


def _listen(requests: SimpleQueue[Any]) -> None:
    """The input closes when the command ends, even by kill -9. That stops any work at once."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()
