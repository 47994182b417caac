"""`summarize_many`."""

import itertools
import multiprocessing
import signal
import subprocess
import sys
import threading
import weakref

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from batch_samples import assert_whole, each_kind_of_group, group, wait_until
from shared_data import ROOT
from swarmsum import Document, InputError, Summary, summarize, summarize_many

both_ways = pytest.mark.parametrize("jobs", [1, 2])


def endless():
    return map(group, itertools.count())


def threads():
    return [each for each in threading.enumerate() if each.name.startswith("swarmsum")]


def test_each_kind_of_group_gives_what_summarize_gives():
    groups = each_kind_of_group(300)
    assert_whole(list(summarize_many(groups, jobs=3, words=30)), groups, words=30)


def test_groups_are_summarized_at_the_same_time():
    both, met = threading.Barrier(2, timeout=60), set()

    def count(text):
        if threading.current_thread() not in met:
            met.add(threading.current_thread())
            both.wait()
        return len(text)

    assert len(list(summarize_many([group(1), group(2)], jobs=2, tokens=200, count_tokens=count))) == 2
    assert len(met) == 2


def test_one_job_stays_on_the_callers_thread():
    met = set()
    count = lambda text: met.add(threading.current_thread()) or len(text)  # noqa: E731
    list(summarize_many([group(1), group(2)], jobs=1, tokens=200, count_tokens=count))
    assert met == {threading.current_thread()}


@settings(max_examples=30)
@given(st.lists(st.lists(st.text(max_size=60), max_size=3), max_size=30), st.integers(1, 4))
def test_any_groups_keep_their_order(groups, jobs):
    assert list(summarize_many(groups, jobs=jobs)) == [summarize(each) for each in groups]


@both_ways
def test_a_groups_own_settings(jobs):
    own = {"documents": group(1), "query": "ferry", "words": 15, "language": "fr", "references": ["ignored"]}
    groups = [own, {"documents": group(2), "query": None}]
    assert list(summarize_many(groups, jobs=jobs)) == [
        summarize(group(1), query="ferry", words=15, language="fr"),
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
    most = max(len(alive) for _ in itertools.islice(results, 5000))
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


def test_errors_are_returned_in_place():
    def count(text):
        if "Forbidden" in text:
            raise PermissionError
        return len(text.split())

    groups = [group(1), {"text": "x"}, "word " * 40, "Forbidden words.", {"documents": "x", "query": 3}] * 30
    results = list(summarize_many(groups, jobs=2, errors="return", tokens=20, count_tokens=count))
    assert all(map(isinstance, results, [Summary, InputError, InputError, PermissionError, InputError] * 30))
    assert all("no 'documents'" in str(error) for error in results[1::5])
    assert all("no sentence fits" in str(error) for error in results[2::5])


def test_threads_end_when_the_results_are_dropped():
    results = summarize_many(endless(), jobs=3)
    assert all(itertools.islice(results, 200))
    assert threads()
    del results
    wait_until(lambda: not threads())


UNFINISHED = """
import itertools, swarmsum
groups = (f"Ferry {n} left the harbour early. The storm came later." for n in itertools.count())
results = swarmsum.summarize_many(groups, jobs=2)
print(next(results).sentences[0].text)
"""


def test_unfinished_results_do_not_delay_the_exit():
    result = subprocess.run([sys.executable, "-c", UNFINISHED], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, "Ferry 0 left the harbour early.\n", "")


ENDLESS_SEARCH = """
import swarmsum
def groups():
    yield from [swarmsum.read("examples/en")] * 2
    print("started", flush=True)
try:
    list(swarmsum.summarize_many(groups(), jobs=2, solver=swarmsum.solvers.Acs(iterations=10**6)))
except KeyboardInterrupt:
    print("stopped")
"""


def test_ctrl_c_stops_threads_that_are_inside_the_core():
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_SEARCH], cwd=ROOT, stdout=subprocess.PIPE
    ) as process:
        try:
            assert process.stdout.readline() == b"started\n"
            times = psutil.Process(process.pid).cpu_times
            enough = times().user + 0.5
            wait_until(lambda: times().user > enough)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=20)[0], process.returncode) == (b"stopped\n", 0)
        finally:
            process.kill()


def in_a_daemon():
    assert multiprocessing.current_process().daemon
    return list(summarize_many(map(group, range(50)), jobs=2, words=20))


def test_inside_a_daemonic_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(in_a_daemon).get(60) == [summarize(group(n), words=20) for n in range(50)]
