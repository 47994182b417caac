"""Running an evaluation's tasks on every core."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from ..errors import InputError
from .entrants import Stored, Task
from .results import Trial

# Enough that the workers finish together, and that a progress bar moves.
_SHARES_PER_JOB = 50


@contextmanager
def run_all(tasks: Sequence[Task], jobs: int | None) -> Iterator[Iterator[Trial]]:
    """The trials, in order. Leaving early stops the workers at once."""
    jobs = _workers(tasks, jobs)
    if jobs < 2:
        yield map(Task.run, tasks)
        return
    size = len(tasks) // (jobs * _SHARES_PER_JOB) + 1
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            shares = [pool.submit(_run, tasks[start : start + size]) for start in range(0, len(tasks), size)]
            yield (trial for share in shares for trial in share.result())
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run(tasks: Sequence[Task]) -> list[Trial]:
    return [task.run() for task in tasks]


def _workers(tasks: Sequence[Task], jobs: int | None) -> int:
    # Scoring a stored summary takes less time than sending it.
    heavy = [task for task in tasks if not isinstance(task.entrant, Stored)]
    if jobs == 1 or multiprocessing.current_process().daemon:
        return 1
    try:
        pickle.dumps(list({task.name: task.entrant for task in heavy}.values()))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        if jobs is None:
            return 1
        raise InputError(f"a setting cannot be sent to another process ({error}): use jobs=1") from error
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(jobs or cores or 1, len(heavy))
