"""Large input, its limits, and stopping a long search."""

import itertools
import signal
import subprocess
import sys
import threading

import pytest

import swarmsum
from samples import prose
from swarmsum.solvers import Acs, DpsoEda

PAGE = prose(16_000, words=30_000)


@pytest.mark.parametrize("documents", [" ".join(PAGE), PAGE], ids=["one long", "many short"])
@pytest.mark.parametrize(
    "settings", [{"words": 250}, {"ratio": 0.3}, {"query": PAGE[7]}], ids=lambda each: next(iter(each))
)
def test_threads_do_not_change_the_result(documents, settings):
    one, *others = (swarmsum.summarize(documents, threads=threads, **settings) for threads in (1, 2, 3))
    assert others == [one, one]
    assert len(one.text.split()) > 90


def test_a_large_budget_is_filled():
    words = sum(len(sentence.split()) for sentence in PAGE)
    assert 0.299 * words < len(swarmsum.summarize(PAGE, ratio=0.3).text.split()) <= 0.3 * words


def test_the_papers_methods_record_their_shortlist():
    small = swarmsum.summarize(PAGE[:200], method="mds-acs", solver=Acs(iterations=1))
    large = swarmsum.summarize(PAGE[:5000], method="mds-acs", solver=Acs(iterations=1))
    assert small.signature.endswith("seed:0")
    assert large.signature.endswith("|shortlist:1000|linked-words:4000")
    assert len(large.text.split()) > 90


def test_a_budget_that_a_shortlist_cannot_fill_is_refused():
    with pytest.raises(swarmsum.InputError, match="at most 1,000 sentences"):
        swarmsum.summarize(PAGE[:5000], method="dpso-eda", solver=DpsoEda(iterations=1), ratio=0.5)


def test_endless_input_is_refused():
    with pytest.raises(swarmsum.InputError, match="limit of 250,000,000 characters"):
        swarmsum.summarize(itertools.repeat("word " * 100_000))


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("similarity_matrix(f'Pier {n} is shut.' for n in range(200_000))", "limit of 10,000"),
        ("summarize(['word ' * 1000] * 60_000)", "limit of 250,000,000"),
        ("summarize('A.\\n' * 20_000_000)", "5,000,000 sentences"),
        ("summarize('Go. ' * 20_000_000)", "5,000,000 sentences"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(call, cause):
    code = (
        f"import resource, swarmsum; resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29)); swarmsum.{call}"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "InputError" in result.stderr.splitlines()[-1]
    assert cause in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "settings",
    [
        {"solver": Acs(iterations=10**7)},
        {"solver": DpsoEda(iterations=10**7), "method": "dpso-eda"},
        {"solver": swarmsum.solvers.Bpso(iterations=10**7)},
        {"solver": swarmsum.solvers.Exact(time_limit=10**6), "words": 3000},
        {"effort": 50_000},
    ],
    ids=["acs", "dpso-eda", "bpso", "exact", "local-search"],
)
def test_ctrl_c_stops_a_search(settings):
    # The timer's thread can only run, and the search only end, if the GIL is released.
    collection = swarmsum.Collection(PAGE[:1000])
    timer = threading.Timer(0.6, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        collection.summarize(**settings)
    timer.join()
    assert collection.summarize().sentences
