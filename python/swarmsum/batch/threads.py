"""This machine's cores, as threads. The core works without the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from .. import stopping


class Threads:
    chunk_chars = 250_000
    chunk_share = 1 / 32

    def __init__(self, work: Callable[[Any], Any], jobs: int) -> None:
        self.workers, self.window = jobs, 4 * jobs
        self._work, self._stop = work, Event()
        self._threads = ThreadPoolExecutor(jobs, "swarmsum", stopping.stop.set, (self._stop,))

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        return self._threads.submit(self._work_on, chunk).result

    def close(self) -> None:
        self._stop.set()
        # It does not wait, as a thread may be inside one of the caller's own functions.
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _work_on(self, chunk: list[Any]) -> list[Any]:
        results = []
        for item in chunk:
            stopping.check()
            results.append(self._work(item))
        return results
