"""Solving the core's integer program, which `rust/optimize/program.rs` describes, with HiGHS."""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from .. import stopping
from ..errors import import_extra


def solve(
    values: list[float],
    items: int,
    matrix: tuple[list[int], list[int], list[float]],
    limits: list[float],
    *,
    time_limit: float,
) -> tuple[list[int], bool]:
    """The items in the best solution, and whether that was proved the best."""
    highspy = import_extra("highspy", "exact", "the solver exact")
    kinds = highspy.HighsVarType
    program = highspy.HighsLp()
    program.sense_ = highspy.ObjSense.kMaximize
    program.num_col_, program.num_row_ = len(values), len(limits)
    program.col_cost_ = values
    program.col_lower_, program.col_upper_ = [0] * len(values), [1] * len(values)
    program.integrality_ = [kinds.kInteger] * items + [kinds.kContinuous] * (len(values) - items)
    program.row_lower_, program.row_upper_ = [-highspy.kHighsInf] * len(limits), limits
    program.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    program.a_matrix_.start_, program.a_matrix_.index_, program.a_matrix_.value_ = matrix

    highs = highspy.Highs()
    for name, value in {
        "output_flag": False,
        "time_limit": time_limit,
        "mip_rel_gap": 0.0,
        "threads": 1,
    }.items():
        highs.setOptionValue(name, value)
    highs.passModel(program)
    _run(highs)

    solution = highs.getSolution()
    taken = solution.col_value[:items] if solution.value_valid else []
    proved: bool = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return [item for item, share in enumerate(taken) if share > 0.5], proved


def _run(highs: Any) -> None:
    """On a thread of its own, so that this one can see Ctrl-C."""
    highs.HandleUserInterrupt = True
    # HiGHS may take seconds to notice that it is cancelled. Python joins an executor's threads before it
    # exits, and a thread that is still in HiGHS then would abort the process.
    executor = ThreadPoolExecutor(1)
    try:
        running = executor.submit(highs.run)
        while wait([running], 0.05).not_done:
            stopping.check()
        running.result()
    finally:
        highs.cancelSolve()
        executor.shutdown(wait=False)
