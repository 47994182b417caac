"""The solvers' settings. Pass one as `solver=`."""

from .settings.solvers import SOLVERS, Acs, Bpso, DpsoEda, Exact, Greedy, LocalSearch, Solver

__all__ = ["SOLVERS", "Acs", "Bpso", "DpsoEda", "Exact", "Greedy", "LocalSearch", "Solver"]
