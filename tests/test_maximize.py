"""`maximize` on the caller's own problems, against brute force."""

import math
import random
from itertools import combinations

import numpy as np
import pytest

from swarmsum import InputError, maximize
from swarmsum.solvers import SOLVERS, Acs, DpsoEda, Greedy, LocalSearch

# With the papers' settings a search of so few items settles before it has seen them all.
THOROUGH = [LocalSearch(effort=50), Acs(q0=0.3, beta=1), DpsoEda(mutation=0.1), "bpso", "exact"]
# The item that gains most, and most for its cost, is not among the best.
COSTS, CONCEPTS, WEIGHTS, BUDGET = [4, 3, 3], [[0, 1, 2], [0, 3], [1, 4]], [3, 3, 4, 3, 3], 6


def random_problem(seed):
    draw = random.Random(seed)
    weights = [draw.choice([0, 1, draw.random()]) for _ in range(20)]
    concepts = [draw.choices(range(20), k=draw.randint(0, 6)) for _ in range(9)]
    return [draw.randint(1, 12) for _ in concepts], concepts, weights, draw.randint(5, 25)


def value_of(items, concepts, weights):
    return math.fsum(weights[name] for name in {name for item in items for name in concepts[item]})


def optimum(costs, concepts, weights, budget):
    sets = (each for size in range(len(costs) + 1) for each in combinations(range(len(costs)), size))
    return max(value_of(each, concepts, weights) for each in sets if sum(costs[i] for i in each) <= budget)


@pytest.mark.parametrize("solver", THOROUGH, ids=lambda solver: getattr(solver, "name", solver))
def test_finds_the_optimum(solver):
    for problem in map(random_problem, range(15)):
        assert maximize(*problem, solver=solver).value == pytest.approx(optimum(*problem))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solution_keeps_the_budget_and_wastes_none(solver):
    for costs, concepts, weights, budget in map(random_problem, range(15)):
        items, value, trace, optimal = maximize(costs, concepts, weights, budget, solver=solver)
        assert sum(costs[item] for item in items) <= budget
        assert list(items) == sorted(set(items))
        assert value == value_of(items, concepts, weights) == trace[-1]
        assert list(trace) == sorted(trace)
        assert optimal == (solver == "exact")
        assert all(value_of(set(items) - {item}, concepts, weights) < value for item in items)


def test_greedy_takes_what_gains_most():
    assert maximize(COSTS, CONCEPTS, WEIGHTS, BUDGET, solver="greedy").items == (0,)
    assert maximize([4, 1], [[0], [1]], [3, 1], 4, solver="greedy").items == (1,)
    assert maximize([4, 1], [[0], [1]], [3, 1], 4, solver=Greedy(per_cost=False)).items == (0,)


def test_the_seed_decides_a_search():
    solver = DpsoEda(particles=2, iterations=3)
    runs = [[maximize(*random_problem(0), solver=solver, seed=seed) for seed in range(6)] for _ in range(2)]
    assert runs[0] == runs[1]
    assert len(set(runs[0])) > 1


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e200])
@pytest.mark.parametrize("solver", ["local-search", "acs", "exact"])
def test_the_unit_of_weight_does_not_matter(solver, scale):
    solution = maximize(COSTS, CONCEPTS, [weight * scale for weight in WEIGHTS], BUDGET, solver=solver)
    assert (solution.items, solution.value / scale) == ((1, 2), pytest.approx(12))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("size", [10**5, 10**7, 5 * 10**8])
def test_large_costs_keep_the_budget_to_the_unit(solver, size):
    for seed in range(10):
        draw = random.Random(seed)
        costs, concepts = [size + draw.randint(-3, 5) for _ in range(8)], [[item] for item in range(8)]
        problem = costs, concepts, [cost - size + 4 + draw.random() for cost in costs], 3 * size
        solution = maximize(*problem, solver=solver)
        assert sum(costs[item] for item in solution.items) <= 3 * size
        assert not solution.optimal or solution.value == pytest.approx(optimum(*problem))


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, np.float64])
def test_arrays(dtype):
    padded = np.array([[0, 1, 2], [0, 3, 3], [1, 4, 4]], dtype)
    for concepts in (padded, [np.array(each, dtype) for each in CONCEPTS]):
        solution = maximize(np.array(COSTS, dtype), concepts, np.array(WEIGHTS, dtype), dtype(BUDGET))
        assert solution == maximize(COSTS, CONCEPTS, WEIGHTS, BUDGET)
        assert solution.items == (1, 2)


def test_named_concepts_and_any_iterable():
    weights = {"tide": 3, ("high", "water"): 3, "pier": 4, 7: 3, None: 3}
    concepts = [{"tide", ("high", "water"), "pier"}, iter(["tide", 7]), {("high", "water"): 2, None: 1}]
    assert maximize(iter(COSTS), iter(concepts), weights, BUDGET)[:2] == ((1, 2), 12)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "problem",
    [
        ([], [], [], 5),
        ([1], [[]], [], 5),
        ([1], [[0]], [0], 5),
        ([1], [[0]], [1], 0),
        ([10**30], [[0]], [1], 5),
    ],
    ids=["no items", "no concepts", "no weight", "no budget", "nothing fits"],
)
def test_nothing_to_choose(solver, problem):
    solution = maximize(*problem, solver=solver)
    assert (solution.items, solution.value, solution.optimal) == ((), 0, solver == "exact")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *(
            ({"costs": [4, cost, 3]}, r"costs\[1\]")
            for cost in (0, -1, 1.5, math.nan, math.inf, True, "3", None)
        ),
        *(({"weights": [3, each, 4, 3, 3]}, r"weights\[1\]") for each in (-1, math.nan, math.inf, "3", [3])),
        *(({"budget": budget}, "budget") for budget in (-1, 2.5, math.inf, 2**31, None)),
        *(({"concepts": [[0], [name], []]}, r"concepts\[1\] has") for name in (5, -1, 0.5, True, [0], ([],))),
        *(({"concepts": [[0], row, []]}, r"concepts\[1\] must be a list") for row in (1, "ab", None)),
        *(
            ({"costs": costs}, "costs must be a list")
            for costs in (3, np.array(3), {1: 4, 2: 3, 3: 3}, {1, 2, 3})
        ),
        ({"weights": {1, 2, 3, 4, 5}}, "weights must be a list"),
        ({"concepts": dict(enumerate(CONCEPTS))}, "concepts must be a list"),
        *(({"concepts": np.eye(3, 5, dtype=dtype)}, "matrix of 0 and 1") for dtype in (bool, int, float)),
        ({"costs": [4, 3]}, "2 costs and 3 lists"),
        ({"solver": "annealing"}, "unknown solver"),
        ({"seed": -1}, "seed"),
        ({"costs": [1] * 5001, "concepts": [[0]] * 5001, "solver": "acs"}, "at most 5,000 items"),
    ],
)
def test_invalid_problems(change, message):
    with pytest.raises(InputError, match=message):
        maximize(**{"costs": COSTS, "concepts": CONCEPTS, "weights": WEIGHTS, "budget": BUDGET} | change)
