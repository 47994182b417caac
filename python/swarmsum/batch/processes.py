"""This machine's cores: the caller, and a fresh interpreter for each of the others.

Threads wait too long for the GIL. The pools of `multiprocessing` and loky cannot start in a daemonic process,
and those that do not fork a possibly threaded caller run its main module again.
"""

import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, TypeAlias

import cloudpickle

# Ctrl-C is the caller's to handle. The arguments are its `sys.path`.
_WORKER = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__package__}.worker import serve; serve()"
)
# A job that ends sooner starts no process.
_DELAY_SECONDS = 0.01

_Results: TypeAlias = Future[list[Any] | bytes]
"""A worker's are left pickled, so that its feeder can hand it the next chunk at once."""


def processes_for(work: Callable[[Any], Any], jobs: int) -> "Processes | None":
    # In a bundled application, `sys.executable` would start the application again.
    if getattr(sys, "frozen", False) or not sys.executable:
        return None
    try:
        return Processes(work, jobs)
    except Exception as error:  # Pickling runs the objects' own code.
        _warn_slower(f"the settings cannot be pickled ({error})")
        return None


def _warn_slower(cause: str) -> None:
    warnings.warn(f"working on fewer cores, because {cause}: mend that, or ask for one job", stacklevel=2)


class Processes:
    """Chunks wait in one queue. A thread feeds each worker from it, and the idle caller takes from it too."""

    chunk_chars = 250_000
    chunk_share = 1 / 32

    def __init__(self, work: Callable[[Any], Any], jobs: int) -> None:
        self.workers, self.window = jobs, 4 * jobs
        self._work, self._pickled_work = work, cloudpickle.dumps(work)
        self._queue: SimpleQueue[tuple[list[Any], _Results] | None] = SimpleQueue()
        self._closed = Event()
        self._feeders = 0
        self._processes: list[subprocess.Popen[bytes]] = []
        self._failed_start: str | None = None
        self._warned = False

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        future: _Results = Future()
        self._queue.put((chunk, future))
        if self._feeders < min(self.workers, self._queue.qsize()) - 1:
            self._feeders += 1
            Thread(target=self._feed, name="swarmsum-feeder", daemon=True).start()
        return partial(self._work_until, future)

    def close(self) -> None:
        self._closed.set()
        for _ in range(self._feeders):
            self._queue.put(None)
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.wait()

    def _work_until(self, wanted: _Results) -> list[Any]:
        with suppress(Empty):
            while not wanted.done() and (task := self._queue.get_nowait()):
                chunk, future = task
                future.set_result(list(map(self._work, chunk)))
        if self._failed_start and not self._warned:
            self._warned = True
            _warn_slower(f"a worker could not start ({self._failed_start})")
        results = wanted.result()
        return pickle.loads(results) if isinstance(results, bytes) else results

    def _feed(self) -> None:
        if self._closed.wait(_DELAY_SECONDS):
            return
        command = [sys.executable, "-P", "-c", _WORKER, *map(str, sys.path)]
        try:
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                self._processes.append(process)
                # It takes no chunk until it is ready, so nothing waits for it to start.
                if not self._closed.is_set():
                    if refusal := pickle.loads(_ask(process, self._pickled_work)):
                        raise ChildProcessError(refusal)
                    self._serve(process)
        except OSError as error:
            self._failed_start = str(error)

    def _serve(self, process: subprocess.Popen[bytes]) -> None:
        while task := self._queue.get():
            chunk, future = task
            try:
                future.set_result(_ask(process, cloudpickle.dumps(chunk)))
            except BaseException as error:
                future.set_exception(error)
                return


def _ask(process: subprocess.Popen[bytes], message: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(message, process.stdin)
        process.stdin.flush()
        return bytes(pickle.load(process.stdout))
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        # Closing the pipe lets a worker that is already on its way out end with its own status.
        with suppress(OSError):
            process.stdin.close()
        process.stdout.close()
        status = process.wait()
        cause = f"signal {-status}" if status < 0 else f"status {status}"
        raise ChildProcessError(
            f"a worker process ended with {cause}: if memory ran out, use fewer jobs"
        ) from error
