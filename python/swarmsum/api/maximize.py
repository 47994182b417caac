"""The solvers, on the caller's own weighted coverage problem."""

import math
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

from .. import _core
from ..errors import InputError
from ..settings import DEFAULTS
from ..settings.options import SolverName
from ..settings.parameters import real, whole
from ..settings.solvers import Solver

_LARGEST_BUDGET = 2**31 - 4
_MOST_ITEMS_SEARCHED_SLOWLY = 5_000


class Solution(NamedTuple):
    items: tuple[int, ...]
    """Their indices, in order."""
    value: float
    trace: tuple[float, ...]
    """The best value after each iteration."""
    optimal: bool
    """Whether `exact` proved that no selection is better."""


def maximize(
    costs: Iterable[int],
    concepts: Iterable[Iterable[Any]],
    weights: Iterable[float] | Mapping[Any, float],
    budget: int,
    *,
    solver: SolverName | Solver = "local-search",
    seed: int = 0,
) -> Solution:
    """The items whose distinct concepts weigh most, among those whose costs sum to at most `budget`.

    Args:
        costs: Each item's, a whole number of at least 1.
        concepts: `concepts[i]` lists what item `i` covers, as indices or keys of `weights`.
        weights: Each concept's, at least 0.
        solver, seed: As for `summarize`.
    """
    settings = DEFAULTS.updated(solver=solver, seed=seed)
    budget = whole("budget", _integral(budget), 0, _LARGEST_BUDGET)
    prices = [
        whole(f"costs[{item}]", _integral(cost), 1) for item, cost in enumerate(_listed("costs", costs))
    ]
    named = weights.items() if isinstance(weights, Mapping) else enumerate(_listed("weights", weights))
    worths = {name: real(f"weights[{name!r}]", weight, 0.0, 1e300) for name, weight in named}
    covered = [_covered(item, each, worths) for item, each in enumerate(_listed("concepts", concepts))]
    if len(covered) != len(prices):
        raise InputError(
            f"there are {len(prices)} costs and {len(covered)} lists of concepts: give one of each to an item"
        )
    fitting = [item for item, price in enumerate(prices) if price <= budget]
    chosen = settings.chosen_solver()
    if not chosen.scales and len(fitting) > _MOST_ITEMS_SEARCHED_SLOWLY:
        raise InputError(
            f"the solver {chosen.name} takes at most {_MOST_ITEMS_SEARCHED_SLOWLY:,} items: use local-search or greedy"
        )
    holders: dict[Hashable, list[int]] = {}
    for place, item in enumerate(fitting):
        for name in covered[item]:
            holders.setdefault(name, []).append(place)
    # The core keeps weights in single precision, so they are given to it as shares of the largest.
    scale = max((worths[name] for name in holders), default=0.0) or 1.0
    weighted = [(worths[name] / scale, places) for name, places in holders.items()]
    places, trace, optimal = _core.maximize(
        [prices[item] for item in fitting], weighted, budget, chosen, settings.seed
    )
    items = tuple(sorted(fitting[place] for place in places))
    value = math.fsum(worths[name] for name in {name for item in items for name in covered[item]})
    return Solution(items, value, (*(min(each * scale, value) for each in trace[:-1]), value), optimal)


def _integral(number: object) -> object:
    """Arrays often hold whole numbers as floats."""
    return (
        int(float(number))
        if isinstance(number, Real) and type(number) not in (int, bool) and float(number).is_integer()
        else number
    )


def _listed(name: str, values: object) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list or an array, not {type(values).__name__}")
    return list(values)


def _covered(item: int, names: object, worths: Mapping[Any, float]) -> dict[Hashable, None]:
    listed = _listed(f"concepts[{item}]", names)
    for name in listed:
        if isinstance(name, bool) or not isinstance(name, Hashable) or name not in worths:
            raise InputError(f"concepts[{item}] has {name!r:.40}, which is no index or key of weights")
    return dict.fromkeys(listed)
