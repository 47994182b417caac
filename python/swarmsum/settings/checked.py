"""A whole set of settings, checked singly and together."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from ..errors import InputError
from .methods import Coverage, Heronian
from .options import SETTINGS, Options
from .solvers import SOLVERS, Exact, LocalSearch, Solver

UNITS = ("words", "sentences", "chars", "ratio", "tokens")
_DEFAULT_WORDS = 100
_DEFAULTS = {name: setting.default for name, setting in SETTINGS.items()}


class Budget(NamedTuple):
    unit: str | None
    """None if relevance is the only limit."""
    amount: float
    count_tokens: Callable[[str], int] | None = None


class Settings:
    """An attribute for each of `Options`, in its checked form. `vars` lists them. They are never changed."""

    def __init__(self, values: dict[str, Any] = _DEFAULTS) -> None:
        vars(self).update(values)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.budget[:2], self.method, self.query, self.seed))

    def updated(self, **options: Unpack[Options]) -> "Settings":
        """These settings, with the given options in place of their own."""
        if unknown := options.keys() - SETTINGS.keys():
            raise TypeError(f"unknown setting {min(unknown)!r}: the settings are {', '.join(SETTINGS)}")
        settings = Settings(vars(self))
        values = vars(settings)
        units = [unit for unit in UNITS if options.get(unit) is not None]
        if len(units) > 1:
            raise InputError(f"give one budget, not {' and '.join(units)}")
        if units:
            values.update(dict.fromkeys(UNITS if units == ["tokens"] else (*UNITS, "count_tokens")))
        for name, value in options.items():
            if value is not None:
                values[name] = SETTINGS[name].check(name, value)
            elif name not in (*UNITS, "count_tokens"):
                values[name] = _DEFAULTS[name]
        settings._check_together()
        return settings

    @property
    def budget(self) -> Budget:
        for unit in UNITS:
            if (amount := vars(self)[unit]) is not None:
                return Budget(unit, amount, self.count_tokens)
        return Budget("words", _DEFAULT_WORDS) if self.min_relevance is None else Budget(None, 0)

    def chosen_solver(self) -> Solver:
        """The name of the method's own solver means that solver as the method sets it."""
        own: Solver = self.method.solver
        solver = own if self.solver in (None, own.name) else SOLVERS.get(self.solver, self.solver)
        if self.effort is None:
            return solver
        if not isinstance(solver, LocalSearch):
            raise InputError(f"effort is for the local-search solver, not {solver.name}: leave it out")
        return replace(solver, effort=self.effort)

    def _check_together(self) -> None:
        method = self.method
        if (self.tokens is None) != (self.count_tokens is None):
            raise InputError(
                "tokens and count_tokens go together: a limit, and a function from text to its count"
            )
        if isinstance(self.chosen_solver(), Exact) and isinstance(method, Heronian):
            raise InputError(
                f"the solver exact cannot solve {method.name}, whose objective is not linear: "
                "use it with coverage or mds-acs"
            )
        if not isinstance(method, Coverage):
            for name in ("query", "model", "scorer", "min_relevance"):
                if vars(self)[name] is not None:
                    raise InputError(
                        f"the method {method.name} cannot use a {name}: leave it out, or use coverage"
                    )


DEFAULTS = Settings()
