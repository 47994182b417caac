"""The solvers, on the caller's own weighted coverage problem."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Real
from typing import Any, NamedTuple

from .. import _core
from ..errors import InputError
from ..settings import DEFAULTS
from ..settings.options import SolverName
from ..settings.parameters import real, whole
from ..settings.solvers import Solver
from .request import LARGEST_BUDGET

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

    No item is returned that adds nothing to the others. The search tells weights apart to about seven digits.

    Args:
        costs: Each item's, a whole number of at least 1.
        concepts: `concepts[i]` lists what item `i` covers, as indices or keys of `weights`.
        weights: Each concept's, at least 0.
        solver, seed: As for `summarize`.
    """
    settings = DEFAULTS.updated(solver=solver, seed=seed)
    budget = whole("budget", _integral(budget), 0, LARGEST_BUDGET)
    prices = [
        whole(f"costs[{item}]", _integral(cost), 1) for item, cost in enumerate(_listed("costs", costs))
    ]
    named = weights.items() if hasattr(weights, "items") else enumerate(_listed("weights", weights))
    worths = {name: real(f"weights[{name!r}]", weight, 0.0, 1e300) for name, weight in named}
    covered = _covered(concepts, worths)
    if len(covered) != len(prices):
        raise InputError(
            f"there are {len(prices)} costs and {len(covered)} lists of concepts: give one of each to an item"
        )
    fitting = [item for item, price in enumerate(prices) if price <= budget]
    chosen = settings.chosen_solver()
    if not chosen.scales and len(fitting) > _MOST_ITEMS_SEARCHED_SLOWLY:
        raise InputError(
            f"the solver {chosen.name} takes at most {_MOST_ITEMS_SEARCHED_SLOWLY:,} items: "
            "use local-search or greedy"
        )
    holders: dict[Hashable, list[int]] = {}
    for place, item in enumerate(fitting):
        for name in covered[item]:
            holders.setdefault(name, []).append(place)
    # The core keeps weights in single precision, so they are given to it as shares of the largest.
    scale = max((worths[name] for name in holders), default=0.0) or 1.0
    weighted = [(worths[name] / scale, places) for name, places in holders.items()]
    own_prices = [prices[item] for item in fitting]
    places, trace, optimal = _core.maximize(own_prices, weighted, budget, chosen, settings.seed)
    items = _needed([fitting[place] for place in places], prices, covered)
    value = math.fsum(worths[name] for name in {name for item in items for name in covered[item]})
    return Solution(items, value, (*(min(each * scale, value) for each in trace[:-1]), value), optimal)


def _needed(items: list[int], prices: list[int], covered: list[list[Hashable]]) -> tuple[int, ...]:
    """Solvers go on while anything fits, so items that add nothing are dropped here, the dearest first."""
    counts = Counter(name for item in items for name in covered[item])
    needed = []
    for item in sorted(items, key=lambda item: (prices[item], item), reverse=True):
        if any(counts[name] == 1 for name in covered[item]):
            needed.append(item)
        else:
            counts.subtract(covered[item])
    return tuple(sorted(needed))


def _integral(number: object) -> object:
    """Arrays often hold whole numbers as floats."""
    number = number.tolist() if hasattr(number, "tolist") else number
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _listed(name: str, values: object, is_ordered: bool = True) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    is_misread = isinstance(values, str | bytes) or (is_ordered and isinstance(values, Mapping | Set))
    if is_misread or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list or an array, not {type(values).__name__}")
    return list(values)


def _covered(concepts: object, worths: Mapping[Any, float]) -> list[list[Hashable]]:
    """Each item's distinct concepts, less those that weigh nothing."""
    rows = [
        _listed(f"concepts[{item}]", row, is_ordered=False)
        for item, row in enumerate(_listed("concepts", concepts))
    ]
    # Rows of 0 and 1 would pass for lists of the first two concepts.
    if len(worths) > 2 and rows and all(len(row) == len(worths) and all(map(_is_flag, row)) for row in rows):
        raise InputError(
            "concepts is a matrix of 0 and 1: list each item's concepts, "
            "as [numpy.flatnonzero(row) for row in matrix]"
        )
    for item, row in enumerate(rows):
        for name in row:
            if not _is_key(name, worths):
                raise InputError(f"concepts[{item}] has {name!r:.40}, which is no index or key of weights")
    return [[name for name in dict.fromkeys(row) if worths[name]] for row in rows]


def _is_flag(value: object) -> bool:
    return isinstance(value, Real) and value in (0, 1)


def _is_key(name: object, worths: Mapping[Any, float]) -> bool:
    try:
        return name in worths and not isinstance(name, bool)
    except TypeError:
        return False
