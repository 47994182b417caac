"""Weighted maximum coverage as an integer program, for HiGHS."""

from itertools import accumulate, chain
from threading import Thread
from typing import Any

from . import _core
from .errors import import_extra
from .solvers import Exact, LocalSearch


def solve(problem: _core.Problem, settings: Exact, seed: int) -> tuple[list[int], list[float], bool]:
    """The best items, the trace, and whether they were proved the best."""
    highspy = import_extra("highspy", "exact", "the solver exact")
    start, trace = problem.solve(LocalSearch(), seed, 1)
    if problem.take_all:
        return start, trace, True
    costs, private, weights, holders, conflicts = problem.program()
    items, concepts = len(costs), len(weights)

    # A column for each item, then one for each shared concept, which counts only if a holder is chosen.
    pairs = sorted(
        {(min(item, other), max(item, other)) for item in range(items) for other in conflicts[item]}
    )
    rows = [
        (range(items), costs, problem.budget),
        *(([*held, items + concept], [-1] * len(held) + [1], 0) for concept, held in enumerate(holders)),
        *((pair, [1, 1], 1) for pair in pairs),
    ]
    # HiGHS's tolerances are absolute, so the weights are scaled until the optimum is about 1,000.
    scale = 1000 / max(trace[-1], 1e-12)
    program = highspy.HighsLp()
    program.sense_ = highspy.ObjSense.kMaximize
    program.num_col_, program.num_row_ = items + concepts, len(rows)
    program.col_cost_ = [weight * scale for weight in private + weights]
    program.col_lower_, program.col_upper_ = [0] * program.num_col_, [1] * program.num_col_
    program.integrality_ = [highspy.HighsVarType.kInteger] * items + [
        highspy.HighsVarType.kContinuous
    ] * concepts
    program.row_lower_, program.row_upper_ = [-highspy.kHighsInf] * len(rows), [most for _, _, most in rows]
    program.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    program.a_matrix_.start_ = [0, *accumulate(len(columns) for columns, _, _ in rows)]
    program.a_matrix_.index_ = list(chain.from_iterable(columns for columns, _, _ in rows))
    program.a_matrix_.value_ = list(chain.from_iterable(factors for _, factors, _ in rows))

    highs = highspy.Highs()
    for name, value in {
        "output_flag": False,
        "time_limit": settings.time_limit,
        "mip_rel_gap": 0.0,
        "threads": 1,
    }.items():
        highs.setOptionValue(name, value)
    highs.passModel(program)
    _run(highs)

    proved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    solution, value = highs.getSolution(), highs.getObjectiveValue() / scale
    if not solution.value_valid or value <= trace[-1] * (1 + 1e-9):
        return start, trace[-1:], proved
    return (
        [item for item, taken in enumerate(solution.col_value[:items]) if taken > 0.5],
        [trace[-1], value],
        proved,
    )


def _run(highs: Any) -> None:
    """On a thread of its own, so that this one can see Ctrl-C."""
    highs.HandleUserInterrupt = True
    thread = Thread(target=highs.run)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.05)
    finally:
        highs.cancelSolve()
