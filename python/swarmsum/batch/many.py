"""`summarize_many`."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from ..api import Summarizer
from ..errors import InputError
from ..records import Documents, Summary, as_documents
from ..settings import Options
from ..settings.parameters import one_of
from .groups import SharedSettings
from .stream import Pool, in_order, pool_for
from .task import Task, perform

if TYPE_CHECKING:
    from distributed import Client

Group: TypeAlias = Documents | Mapping[str, Any]


@overload
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: Literal["raise"] = "raise",
    client: "Client | None" = None,
    **settings: Unpack[Options],
) -> Generator[Summary, None, None]: ...
@overload
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: Literal["return"],
    client: "Client | None" = None,
    **settings: Unpack[Options],
) -> Generator[Summary | Exception, None, None]: ...
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: str = "raise",
    client: "Client | None" = None,
    **settings: Unpack[Options],
) -> Generator[Summary | Exception, None, None]:
    """Each group's summary: lazily, in order, in parallel and in constant memory.

    Args:
        groups: Each is what `summarize` takes as documents, or a mapping with those under "documents". A
            mapping's "query" replaces the shared one. Its "language" and budget, such as "words", count
            where `settings` has none. Other keys are ignored.
        jobs: How many processes work at once, this one included. All cores if absent.
        errors: "raise" stops at the first group that fails. "return" yields the error in its place.
        client: A Dask client, whose cluster does the work. `jobs` then limits the tasks under way.
        settings: Those of `summarize`.

    Raises:
        InputError: A setting is wrong. It is raised by this call, before any group is read.
        ChildProcessError: A worker died.
    """
    raises = one_of("errors", errors, ("raise", "return")) == "raise"
    if isinstance(groups, str | bytes | Mapping) or not isinstance(groups, Iterable):
        raise InputError(
            f"groups must be an iterable of groups, not {type(groups).__name__}: put them in a list, "
            "or use summarize for one"
        )
    shared = SharedSettings(**settings)
    pool = pool_for(partial(perform, shared.summarizer), jobs, client)
    tasks = (_read(shared, group) for group in groups)
    if pool is None:
        return _reported((task.run(shared.summarizer) for task in tasks), raises)
    return _reported(_in_parallel(pool, shared.summarizer, tasks), raises)


def _reported(
    results: Generator[Summary | Exception, None, None], raises: bool
) -> Generator[Summary | Exception, None, None]:
    with closing(results):
        for index, result in enumerate(results):
            if raises and isinstance(result, Exception):
                result.add_note(f"It was raised by the group at index {index}.")
                raise result
            yield result


def _read(shared: SharedSettings, group: Group) -> Task:
    """A group is read before the next is asked for, which may reuse or exhaust it, as `groupby` does."""
    try:
        documents, own = shared.split(group)
        return Task(as_documents(documents), own)
    except Exception as error:
        return Task(as_documents(()), {}, error)


def _in_parallel(
    pool: Pool, summarizer: Summarizer, tasks: Iterator[Task]
) -> Generator[Summary | Exception, None, None]:
    with closing(in_order(pool, tasks, Task.chars)) as results:
        for task, result in results:
            yield task.received(summarizer, result)
