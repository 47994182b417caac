"""`summarize_many`."""

# So that `help` shows the names of the types, and not all that they stand for.
from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from ..errors import InputError
from ..records import Documents, Summary, as_documents
from ..settings import Options
from ..settings.parameters import one_of
from .groups import SharedSettings
from .pending import PendingGroup
from .stream import Pool, in_order, pool_for

if TYPE_CHECKING:
    from distributed import Client

Group: TypeAlias = Documents | Mapping[str, Any]


@overload
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: Literal["raise"] = "raise",
    client: Client | None = None,
    **settings: Unpack[Options],
) -> Generator[Summary, None, None]: ...
@overload
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: Literal["return"],
    client: Client | None = None,
    **settings: Unpack[Options],
) -> Generator[Summary | Exception, None, None]: ...
def summarize_many(
    groups: Iterable[Group],
    *,
    jobs: int | None = None,
    errors: str = "raise",
    client: Client | None = None,
    **settings: Unpack[Options],
) -> Generator[Summary | Exception, None, None]:
    """Each group's summary: lazily, in order, in parallel and in constant memory.

    Args:
        groups: Each is what `summarize` takes as documents, or a mapping with those under "documents". A
            mapping's "query" replaces the shared one. Its "language" and budget, such as "words", count
            where `settings` has none. Other keys are ignored.
        jobs: How many threads work at once. One for each core if absent. With 1, it is the caller's own.
        errors: "raise" stops at the first group that fails. "return" yields the error in its place.
        client: A Dask client, whose cluster does the work. `jobs` then limits the tasks under way.
        settings: Those of `summarize`.

    Raises:
        InputError: A setting is wrong. It is raised by this call, before any group is read.
        ChildProcessError: One Dask worker after another died on the same groups.
    """
    raises = one_of("errors", errors, ("raise", "return")) == "raise"
    if isinstance(groups, str | bytes | Mapping) or not isinstance(groups, Iterable):
        raise InputError(
            f"groups must be an iterable of groups, not {type(groups).__name__}: put them in a list, "
            "or use summarize for one"
        )
    shared = SharedSettings(**settings)
    pool = pool_for(partial(PendingGroup.summarized, summarizer=shared.summarizer), jobs, client)
    return _results(pool, shared, groups, raises)


def _results(
    pool: Pool, shared: SharedSettings, groups: Iterable[Group], raises: bool
) -> Generator[Summary | Exception, None, None]:
    pending = (_read(shared, group) for group in groups)
    with closing(in_order(pool, pending, PendingGroup.chars)) as done:
        for index, (group, returned) in enumerate(done):
            result = group.received(shared.summarizer, returned)
            if raises and isinstance(result, Exception):
                result.add_note(f"It was raised by the group at index {index}.")
                raise result
            yield result


def _read(shared: SharedSettings, group: Group) -> PendingGroup:
    """A group is read before the next is asked for, which may reuse or exhaust it, as `groupby` does."""
    try:
        documents, own = shared.split(group)
        return PendingGroup(as_documents(documents), own)
    except Exception as error:
        return PendingGroup(as_documents(()), {}, error)
