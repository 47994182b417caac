"""`summarize_many`."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import types
import weakref

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from batch_samples import group, wait_until
from swarmsum import Document, InputError, Summary, summarize, summarize_many

both_ways = pytest.mark.parametrize("jobs", [1, 2])


def endless():
    return map(group, itertools.count())


def workers():
    children = psutil.Process().children()
    return [child for child in children if child.status() == "zombie" or "serve()" in str(child.cmdline())]


@pytest.fixture
def elsewhere(tmp_path):
    """A `count_tokens` that holds the caller back until a worker has used it, so that both take part."""
    caller, mark = os.getpid(), tmp_path / "a worker counted"

    def count(text):
        if os.getpid() != caller:
            mark.touch()
        elif not mark.exists():
            time.sleep(0.003)
        return len(text.split())

    yield count
    assert mark.exists()


def test_each_kind_of_group_gives_what_summarize_gives(elsewhere):
    metadata = {"lock": threading.Lock()}
    kinds = [
        lambda texts: texts,
        lambda texts: texts[0],
        lambda texts: [Document(text, f"report {n}", metadata) for n, text in enumerate(texts)],
        lambda texts: Document.from_sentences(texts[0].split(" in "), "already split"),
        lambda texts: [],
        lambda texts: ["\ud800 " + texts[0]],
    ]
    groups = [kinds[n % len(kinds)](group(n)) for n in range(600)]
    results = list(summarize_many(groups, jobs=3, tokens=30, count_tokens=elsewhere))
    expected = [summarize(each, tokens=30, count_tokens=elsewhere) for each in groups]
    assert results == expected
    assert [each.documents for each in results] == [each.documents for each in expected]
    assert all(
        result.documents[0] is given[0] for result, given in zip(results[2::6], groups[2::6], strict=True)
    )


@settings(max_examples=30)
@given(st.lists(st.lists(st.text(max_size=60), max_size=3), max_size=30), st.integers(1, 4))
def test_any_groups_keep_their_order(groups, jobs):
    assert list(summarize_many(groups, jobs=jobs)) == [summarize(each) for each in groups]


@both_ways
def test_a_groups_own_settings(jobs):
    own = {"documents": group(1), "query": "ferry", "words": 15, "language": "de", "references": ["ignored"]}
    groups = [own, {"documents": group(2), "query": None}]
    assert list(summarize_many(groups, jobs=jobs)) == [
        summarize(group(1), query="ferry", words=15, language="de"),
        summarize(group(2)),
    ]
    assert list(summarize_many(groups, jobs=jobs, query="storm", sentences=3, language="en")) == [
        summarize(group(1), query="ferry", sentences=3, language="en"),
        summarize(group(2), query="storm", sentences=3, language="en"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "words"),
        ({"method": "best"}, "unknown method"),
        ({"jobs": 0}, "jobs"),
        ({"jobs": True}, "jobs"),
        ({"errors": "ignore"}, "unknown errors"),
    ],
)
def test_settings_are_checked_at_the_call(options, message):
    with pytest.raises(InputError, match=message):
        summarize_many(endless(), **options)


@pytest.mark.parametrize("groups", ["One text.", {"documents": ["One text."]}, Document("One text."), None])
def test_one_group_is_not_taken_for_many(groups):
    with pytest.raises(InputError, match="iterable of groups"):
        summarize_many(groups)


@both_ways
def test_an_endless_input_is_read_a_bounded_way_ahead_and_let_go(jobs):
    class Tag:
        pass

    alive, read = weakref.WeakSet(), 0

    def groups():
        nonlocal read
        for texts in endless():
            read += 1
            alive.add(tag := Tag())
            yield Document(texts[0], metadata={"tag": tag})

    results = summarize_many(groups(), jobs=jobs, words=20)
    assert read == 0
    next(results)
    assert read <= 4 * jobs
    most = max(len(alive) for _ in itertools.islice(results, 12_000))
    assert most < (3 if jobs == 1 else 1300)


@both_ways
def test_groups_that_the_next_one_spoils(jobs):
    rows = [(n, text) for n in range(40) for text in group(n)]
    groups = ((text for _, text in rows) for _, rows in itertools.groupby(rows, lambda row: row[0]))
    assert list(summarize_many(groups, jobs=jobs)) == [summarize(group(n)) for n in range(40)]


@both_ways
def test_the_first_bad_group_is_raised_after_the_results_before_it(jobs):
    results = summarize_many([group(0), group(1), [7], None, group(2)], jobs=jobs)
    assert [next(results), next(results)] == [summarize(group(0)), summarize(group(1))]
    with pytest.raises(InputError, match=r"(?s)not int.*index 2"):
        next(results)


@both_ways
def test_a_failing_input_loses_no_result(jobs):
    def groups():
        yield from map(group, range(300))
        raise OSError("the database went away")

    results = summarize_many(groups(), jobs=jobs, errors="return")
    assert list(itertools.islice(results, 300)) == [summarize(group(n)) for n in range(300)]
    with pytest.raises(OSError, match="went away"):
        next(results)


def test_errors_are_returned_in_place_even_those_that_do_not_pickle(elsewhere):
    class RefusedError(Exception):
        def __init__(self, first, second):
            super().__init__(threading.Lock())

    def count(text):
        if "Forbidden" in text:
            raise RefusedError(1, 2)
        return elsewhere(text)

    groups = [group(1), {"text": "x"}, "word " * 40, "Forbidden words.", {"documents": "x", "query": 3}] * 150
    results = list(summarize_many(groups, jobs=2, errors="return", tokens=20, count_tokens=count))
    assert list(map(type, results)) == [Summary, InputError, InputError, RefusedError, InputError] * 150
    assert all("no 'documents'" in str(error) for error in results[1::5])
    assert all("no sentence fits" in str(error) for error in results[2::5])


@pytest.mark.parametrize("errors", ["raise", "return"])
@pytest.mark.parametrize("status", ["status 3", "signal 9"])
def test_a_worker_that_dies_is_an_error(errors, status):
    caller = os.getpid()

    def count(text):
        if os.getpid() != caller:
            os._exit(3) if status == "status 3" else os.kill(os.getpid(), signal.SIGKILL)
        return len(text)

    results = summarize_many(endless(), jobs=2, errors=errors, tokens=200, count_tokens=count)
    with pytest.raises(ChildProcessError, match=status):
        list(itertools.islice(results, 50_000))
    assert not workers()


def test_workers_end_when_the_results_are_dropped():
    for _ in summarize_many(map(group, range(5000)), jobs=3):
        if len(workers()) == 2:
            break
    else:
        pytest.fail("the workers never started")
    wait_until(lambda: not workers() and not any("swarmsum" in each.name for each in threading.enumerate()))


def test_settings_that_cannot_be_pickled_still_work():
    lock = threading.Lock()

    def count(text):
        with lock:
            return len(text)

    with pytest.warns(UserWarning, match="cannot be pickled"):
        results = summarize_many([group(1), group(2)], jobs=2, tokens=200, count_tokens=count)
    assert list(results) == [summarize(group(n), tokens=200, count_tokens=count) for n in (1, 2)]


def test_settings_that_a_worker_cannot_import_still_work(monkeypatch):
    module = types.ModuleType("only_here")
    exec("def count(text): return len(text)", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    results = summarize_many(endless(), jobs=2, tokens=200, count_tokens=module.count)
    with pytest.warns(UserWarning, match="could not start.*only_here") as caught:
        wait_until(lambda: next(results) and len(caught))
    assert next(results).text


SCRIPT = """
import itertools, os, swarmsum
print("started")
caller = os.getpid()
stem = lambda word: word if os.getpid() == caller else print("noise") or open("worked", "w").close() or word
groups = (f"Ferry {n} left the harbour early. The storm came later." for n in itertools.count())
results = swarmsum.summarize_many(groups, jobs=2, tokens=99, count_tokens=lambda t: len(t), stemmer=stem)
for n, summary in enumerate(results):
    assert summary.text.startswith(f"Ferry {n} ")
    if os.path.exists("worked") and n > 2000:
        break
print("finished")
"""


@pytest.mark.parametrize("arguments", [["script.py"], ["-i", "-c", SCRIPT]], ids=["script", "interactive"])
def test_no_main_guard_is_needed_and_unfinished_results_do_not_delay_the_exit(tmp_path, arguments):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, *arguments]
    result = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (0, "started\nfinished\n")
    assert set(result.stderr.replace(">>>", " ").split()) <= {"noise"}


def in_a_daemon():
    assert multiprocessing.current_process().daemon
    results = summarize_many(endless(), jobs=2, words=20)
    first = list(itertools.islice(results, 1000))
    wait_until(lambda: next(results) and workers())
    return first


def test_inside_a_daemonic_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(in_a_daemon).get(60) == [summarize(group(n), words=20) for n in range(1000)]
