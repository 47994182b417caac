"""The solvers on the default objective, beside HiGHS's optimum, on English and Arabic MultiLing."""

from statistics import fmean

import pytest
from swarmsum.analysed import Source
from swarmsum.exact import solve
from swarmsum.search import Search

from corpora import topics
from swarmsum.records import as_documents
from swarmsum.settings import DEFAULTS
from swarmsum.solvers import Acs, Exact, Greedy, LocalSearch
from timing import ms, seconds, times

SEEDS = range(5)


def problems():
    """Built anew each time, because a problem remembers the conflicts that a search has found."""
    both = topics("multiling2011_en") + topics("multiling2011_ar")
    return [
        Search(Source(as_documents(topic.documents), DEFAULTS), DEFAULTS).problem("words", 250)
        for topic in both
    ]


@pytest.fixture(scope="module")
def highs():
    results, built = [], problems()
    elapsed = seconds(lambda: results.extend(solve(problem, Exact(), 0) for problem in built))
    assert all(proved for _, _, proved in results)
    return [trace[-1] for _, trace, _ in results], elapsed


@pytest.mark.parametrize(
    "solver", [LocalSearch(), LocalSearch(effort=4), Greedy(), Acs(per_cost=True)], ids=lambda s: s.signature
)
def test_solver(benchmark, row, highs, solver):
    (optima, highs_seconds), seeds, values = highs, iter(SEEDS), []

    def run(built, seed):
        values.extend(problem.solve(solver, seed, 1)[1][-1] for problem in built)

    benchmark.pedantic(run, setup=lambda: ((problems(), next(seeds)), {}), rounds=len(SEEDS))
    shares = [value / optimum for value, optimum in zip(values, optima * len(SEEDS), strict=True)]
    elapsed = benchmark.stats["median"]
    header = (
        f"Solver | Mean share of the optimum | Worst | ms | Faster than HiGHS ({ms(highs_seconds / 20)} ms)"
    )
    row(
        header,
        f"`{solver.signature}`",
        f"{fmean(shares):.2%}",
        f"{min(shares):.2%}",
        ms(elapsed / 20),
        times(highs_seconds / elapsed),
    )
