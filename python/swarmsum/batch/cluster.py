"""A Dask cluster's cores."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import cloudpickle

from .._core import VERSION
from ..errors import InputError, import_extra

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 10


def _distributed() -> Any:
    return import_extra("distributed", "dask", "a Dask cluster")


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """The command's client. It silences Dask's log, which has tracebacks even of what Dask mends."""
    logging.disable(logging.ERROR)
    try:
        with _client_of(address) as client:
            yield client
    finally:
        logging.disable(logging.NOTSET)


def _client_of(address: str) -> Any:
    client = _distributed().Client
    try:
        return client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach a Dask scheduler at {address!r} ({error}): "
            "check that it is running, and give its address as in tcp://HOST:8786"
        ) from error


class Cluster:
    """Each task carries all that it needs, so the scheduler can run it again when a worker is lost."""

    chunk_chars = 1_000_000
    chunk_share = 1 / 8

    def __init__(self, work: Callable[[Any], Any], client: "Client", jobs: int | None) -> None:
        if not isinstance(client, _distributed().Client) or client.asynchronous:
            raise InputError(f"client must be a synchronous distributed.Client, not {client!r}")
        try:
            self._pickled_work = cloudpickle.dumps(work)
        except Exception as error:  # Pickling runs the objects' own code.
            raise InputError(
                f"the settings cannot be pickled for the cluster ({error}): "
                "define their functions in a module that the workers can import"
            ) from error
        self._client: Any = client
        self._jobs = jobs
        self._futures: set[Any] = set()
        self.workers = self.window = jobs or 1

    def submit(self, chunk: list[Any]) -> Callable[[], list[Any]]:
        try:
            if self._jobs is None:
                # Workers come and go.
                self.workers = max(sum(self._client.nthreads().values()), 1)
                self.window = 4 * self.workers
            # As bytes, because Dask searches lists and strings for the names of other tasks.
            arguments = VERSION, self._pickled_work, cloudpickle.dumps(chunk)
            future = self._client.submit(summarize_chunk, *arguments, pure=False)
        except Exception as error:  # A closed client has errors of many kinds.
            raise _lost(error) from error
        self._futures.add(future)
        return partial(self._result, future)

    def close(self) -> None:
        with suppress(Exception):
            while self._futures:
                self._futures.pop().release()

    def _result(self, future: Any) -> list[Any]:
        try:
            results: list[Any] = pickle.loads(future.result())
        except _distributed().KilledWorker as error:
            raise ChildProcessError(
                "one Dask worker after another died on the same groups: give the workers more memory"
            ) from error
        except ImportError as error:
            raise InputError(f"a Dask worker lacks a package ({error}): install it on each") from error
        except (CancelledError, OSError) as error:
            raise _lost(error) from error
        self._futures.remove(future)
        return results


def _lost(error: BaseException) -> ConnectionError:
    cause = str(error).partition("\n")[0]
    return ConnectionError(f"lost the Dask scheduler ({cause}): check that it is running")


def summarize_chunk(version: str, pickled_work: bytes, chunk: bytes) -> bytes:
    """The task. Dask's dashboard shows its name."""
    if version != VERSION:
        raise InputError(f"a Dask worker has swarmsum {VERSION}, not {version}: install the same on each")
    return pickle.dumps(list(map(_loaded(pickled_work), pickle.loads(chunk))))


_loaded = lru_cache(maxsize=2)(pickle.loads)
