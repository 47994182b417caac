"""A parallel `map` that keeps the order and reads only a bounded way ahead."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ..settings.parameters import whole
from .threads import Threads

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

MOST_JOBS = 1024
# What any group costs before its first character, in characters.
_LEAST_CHARS = 2000


class Pool(Protocol):
    """Somewhere to apply one function to each item of a chunk."""

    chunk_chars: int
    """The size at which sending a chunk costs little beside summarizing it."""
    chunk_share: float
    """A chunk is at most this share of what each worker has had so far. So the first result comes at once,
    and the workers finish together however short the input or slow the method."""
    workers: int
    window: int
    """How many chunks may be under way."""

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        """Starts on a chunk. The function that comes back waits for its results."""

    def close(self) -> None: ...


def pool_for(
    work: Callable[[Any], Any],
    jobs: int | None,
    client: "Client | None" = None,
    local: type[Threads] = Threads,
) -> Pool:
    """Nothing starts before the first chunk."""
    if jobs is not None:
        jobs = whole("jobs", jobs, 1, MOST_JOBS)
    if client is not None:
        from .cluster import Cluster

        return Cluster(work, client, jobs)
    jobs = jobs or _cores()
    return _Alone(work) if jobs == 1 else local(work, jobs)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Alone:
    """The caller's own thread, an item at a time."""

    chunk_chars, chunk_share = 0, 0.0
    workers = window = 1

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        return lambda: list(map(self._work, chunk))

    def close(self) -> None:
        pass


def in_order(
    pool: Pool, items: Iterator[T], chars: Callable[[T], int]
) -> Generator[tuple[T, Any], None, None]:
    """Each item with its result. If `items` fails, the results before the failure come first."""
    under_way: deque[tuple[list[T], Callable[[], list[Any]]]] = deque()

    def finish(leaving: int) -> Iterator[tuple[T, Any]]:
        while len(under_way) > leaving:
            chunk, results = under_way.popleft()
            yield from zip(chunk, results(), strict=True)

    failure = None
    with closing(pool):
        for chunk in _chunks(pool, items, chars):
            if isinstance(chunk, Exception):
                failure = chunk
            else:
                under_way.append((chunk, pool.submit(chunk)))
                yield from finish(pool.window - 1)
        yield from finish(0)
    if failure is not None:
        raise failure


def _chunks(pool: Pool, items: Iterator[T], chars: Callable[[T], int]) -> Iterator[list[T] | Exception]:
    chunk: list[T] = []
    failure = []
    size = sent = 0
    try:
        for item in items:
            chunk.append(item)
            size += _LEAST_CHARS + chars(item)
            if size >= min(pool.chunk_chars, sent * pool.chunk_share / pool.workers):
                yield chunk
                chunk, size, sent = [], 0, sent + size
    except Exception as error:
        failure.append(error)
    if chunk:
        yield chunk
    yield from failure
