"""The solvers' settings. Pass one as `solver=`. The defaults are the papers'."""

from typing import Any, ClassVar

from ..errors import InputError
from .parameters import Parameters, parameters, within

_MOST_ITERATIONS = 10_000_000
_MOST_AGENTS = 5_000


class Solver(Parameters):
    """What every solver has."""

    scales: ClassVar[bool] = False
    """Whether its time is linear in the number of candidates. If not, it is given a shortlist."""


@parameters
class LocalSearch(Solver):
    """The default: fill greedily, then keep dropping a few sentences and filling again."""

    name = "local-search"
    scales = True

    effort: int = within(1, 1, 50_000)
    """Multiplies the number of rounds."""


@parameters
class Greedy(Solver):
    """Takes the sentence that gains most, until none fits."""

    name = "greedy"
    scales = True

    per_cost: bool = True
    """Whether a gain is divided by what the sentence takes of the budget."""


@parameters
class Acs(Solver):
    """The ant colony system of MDS-ACS."""

    name = "acs"

    ants: int | None = within(None, 1, _MOST_AGENTS)
    """By default one starts on each sentence. Any other number start on random ones."""
    iterations: int = within(100, 1, _MOST_ITERATIONS)
    beta: float = within(2.0, 0.0, 50.0)
    """The weight of the heuristic beside the pheromone (1)."""
    q0: float = within(0.9, 0.0, 1.0)
    """The chance that a step takes the best edge, rather than spinning the roulette (2)."""
    local_decay: float = within(0.1, 0.0, 1.0)
    global_decay: float = within(0.1, 0.0, 1.0)
    initial_pheromone: float | None = within(None, 1e-9, 1e9)
    """τ₀. By default, the greedy summary's score / its number of sentences."""
    per_cost: bool = False
    """Whether the heuristic is gain per word, rather than the paper's plain gain."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.beta < 0.1:
            raise InputError(f"Acs's beta must be 0 or at least 0.1, not {self.beta}")


@parameters
class DpsoEda(Solver):
    """The discrete swarm with an estimated distribution."""

    name = "dpso-eda"

    particles: int = within(50, 1, _MOST_AGENTS)
    iterations: int = within(500, 1, _MOST_ITERATIONS)
    w1: tuple[float, float] = within((0.4, 0.0), 0.0, 1.0)
    """The chance that a bit is kept, at the first iteration and at the last (26)."""
    w2_slope: float = within(0.2, 0.0, 1.0)
    w2_intercept: float = within(0.8, 0.0, 1.0)
    """w₂ = `w2_slope` × w₁ + `w2_intercept`. A bit copies the global best with chance 1 − w₂."""
    mutation: float = within(0.001, 0.0, 1.0)
    learning_rate: float = within(0.1, 0.0, 1.0)
    """λ (24)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(w1 - 1e-9 <= self.w2_slope * w1 + self.w2_intercept <= 1 + 1e-9 for w1 in self.w1):
            raise InputError("DpsoEda needs w1 <= w2 <= 1, where w2 = w2_slope * w1 + w2_intercept")


@parameters
class Bpso(Solver):
    """The sigmoid binary swarm. Each pair is a value at the first iteration and at the last (14-16)."""

    name = "bpso"

    particles: int = within(50, 1, _MOST_AGENTS)
    iterations: int = within(500, 1, _MOST_ITERATIONS)
    inertia: tuple[float, float] = within((0.9, 0.4), 0.0, 100.0)
    cognitive: tuple[float, float] = within((2.5, 0.5), 0.0, 100.0)
    social: tuple[float, float] = within((0.5, 2.5), 0.0, 100.0)
    max_velocity: float = within(5.0, 0.0, 80.0)


@parameters
class Exact(Solver):
    """Integer programming with HiGHS, for the coverage objectives. It needs the `exact` extra."""

    name = "exact"

    time_limit: float = within(60.0, 0.0, 1e9)
    """In seconds. When it runs out, the best selection so far is returned, and is not `optimal`."""

    def solve(self, *program: Any) -> tuple[list[int], bool]:
        """The core calls this with the integer program."""
        from .highs import solve

        return solve(*program, time_limit=self.time_limit)


SOLVERS: dict[str, Solver] = {
    solver.name: solver for solver in (LocalSearch(), Acs(), DpsoEda(), Bpso(), Greedy(), Exact())
}
