"""The solvers on the default objective, beside HiGHS's optimum, on English and Arabic MultiLing.

A time is the CPU time of one summary of an analysed collection, so it includes building the problem.
"""

import time
from statistics import fmean

import pytest

from corpora import topics
from swarmsum import Collection
from swarmsum.solvers import Acs, Exact, Greedy, LocalSearch
from timing import ms, times

SEEDS = range(5)


def summarize_all(collections, solver, seed=0):
    """Each collection's summary, and the mean seconds of one."""
    started = time.process_time()
    summaries = [collection.summarize(solver=solver, seed=seed) for collection in collections]
    return summaries, (time.process_time() - started) / len(collections)


@pytest.fixture(scope="module")
def collections():
    both = topics("multiling2011_en") + topics("multiling2011_ar")
    analysed = [Collection(topic.documents, words=250, threads=1) for topic in both]
    # Otherwise the first solver alone would pay for what a collection works out on first use.
    summarize_all(analysed, Greedy())
    return analysed


@pytest.fixture(scope="module")
def highs(collections):
    summaries, seconds = summarize_all(collections, Exact())
    assert all(summary.optimal for summary in summaries)
    return [summary.objective for summary in summaries], seconds


@pytest.mark.parametrize(
    "solver", [LocalSearch(), LocalSearch(effort=4), Greedy(), Acs(per_cost=True)], ids=lambda s: s.signature
)
def test_solver(row, collections, highs, solver):
    optima, highs_seconds = highs
    runs = [summarize_all(collections, solver, seed) for seed in SEEDS]
    shares = [
        summary.objective / optimum
        for summaries, _ in runs
        for summary, optimum in zip(summaries, optima, strict=True)
    ]
    seconds = min(seconds for _, seconds in runs)
    row(
        f"Solver | Mean share of the optimum | Worst | ms | Faster than HiGHS ({ms(highs_seconds)} ms)",
        f"`{solver.signature}`",
        f"{fmean(shares):.2%}",
        f"{min(shares):.2%}",
        ms(seconds),
        times(highs_seconds / seconds),
    )
