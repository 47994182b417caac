"""Everything that a caller can set, checked once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from ..errors import InputError
from ..model import Model
from ..records import Documents, Inputs, as_documents
from ..text.languages import language_code
from ..text.normalize import normalize
from ..text.splitting import SPLITTERS, Splitter
from ..text.stemming import stemmer_name
from ..text.stop_words import stop_words_for
from .methods import METHODS, Coverage, Heronian, Method
from .parameters import one_of, real, whole
from .solvers import SOLVERS, Exact, LocalSearch, Solver

Unit = Literal["words", "sentences", "chars", "ratio", "tokens"]
UNITS: tuple[Unit, ...] = ("words", "sentences", "chars", "ratio", "tokens")


class Options(TypedDict, total=False):
    """The keyword arguments of `summarize`, `Summarizer` and `Collection`. None means the default."""

    words: int | None
    sentences: int | None
    chars: int | None
    ratio: float | None
    tokens: int | None
    count_tokens: Callable[[str], int] | None
    method: str | Method | None
    solver: str | Solver | None
    language: str | None
    query: str | None
    known: Documents | None
    order: str | None
    stemmer: str | Callable[[str], str] | None
    stop_words: str | Iterable[str] | None
    splitter: Splitter | None
    model: Model | str | PathLike[str] | None
    effort: int | None
    threads: int | None
    seed: int | None


class Budget(NamedTuple):
    unit: Unit
    amount: float
    count_tokens: Callable[[str], int] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Options in their one checked form."""

    budget: Budget = Budget("words", 100)  # noqa: RUF009 (a tuple)
    method: Method = METHODS["coverage"]
    solver: Solver | str | None = None
    """None, or the name of the method's own, is that solver as the method sets it."""
    language: str | None = None
    query: str | None = None
    known: Inputs | None = None
    order: str = "reading"
    stemmer: str | Callable[[str], str] | None = None
    stop_words: frozenset[str] | None = None
    splitter: Splitter | None = None
    model: Model | None = None
    effort: int | None = None
    threads: int | None = None
    seed: int = 0

    def updated(self, **options: Unpack[Options]) -> "Settings":
        """These settings, with the given options in place of their own."""
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(
                f"unknown setting {min(unknown)!r}: the settings are {', '.join(Options.__annotations__)}"
            )
        changes = {name: getattr(self, name) for name in self.__slots__}
        changes["budget"] = _budget(options, self.budget)
        for name, value in options.items():
            if name in _CHECKS:
                changes[name] = getattr(DEFAULTS, name) if value is None else _CHECKS[name](value)
        settings = Settings(**changes)
        settings._check_pairs()
        return settings

    def chosen_solver(self) -> Solver:
        solver = self.solver or self.method.solver
        if isinstance(solver, str):
            solver = self.method.solver if solver == self.method.solver.name else SOLVERS[solver]
        if self.effort is None:
            return solver
        if not isinstance(solver, LocalSearch):
            raise InputError(f"effort is for the local-search solver, not {solver.name}: leave it out")
        return replace(solver, effort=self.effort)

    def _check_pairs(self) -> None:
        method = self.method
        if isinstance(self.chosen_solver(), Exact) and isinstance(method, Heronian):
            raise InputError(
                f"the solver exact cannot solve {method.name}, whose objective is not linear: "
                "use it with coverage or mds-acs"
            )
        for name in ("query", "model"):
            if getattr(self, name) is not None and not isinstance(method, Coverage):
                raise InputError(
                    f"the method {method.name} cannot use a {name}: leave it out, or use coverage"
                )


DEFAULTS = Settings()


def _budget(options: Options, current: Budget) -> Budget:
    units = [unit for unit in UNITS if options.get(unit) is not None]
    if len(units) > 1:
        raise InputError(f"give one budget, not {' and '.join(units)}")
    unit, amount = (units[0], options[units[0]]) if units else current[:2]
    counter = options.get("count_tokens") or (current.count_tokens if unit == "tokens" else None)
    if (unit == "tokens") != (counter is not None) or not (counter is None or callable(counter)):
        raise InputError(
            "tokens and count_tokens go together: a limit, and a function from text to its count"
        )
    if unit != "ratio":
        return Budget(unit, whole(unit, amount, 1), counter)
    if (ratio := real(unit, amount, 0.0, 1.0)) == 0:
        raise InputError("ratio must be above 0: it is the share of the input's words to keep")
    return Budget(unit, ratio)


def _query(query: object) -> str:
    if not isinstance(query, str):
        raise InputError(f"query must be a str, not {type(query).__name__}")
    return query


def _stemmer(stemmer: object) -> object:
    return stemmer if callable(stemmer) else stemmer_name(str(stemmer))


def _stop_words(words: object) -> frozenset[str]:
    if isinstance(words, str):
        name = {"none": "und", "smart": "en"}.get(words.lower(), words)
        try:
            return stop_words_for(language_code(name))
        except InputError:
            raise InputError(
                f"unknown stop words {words!r}: name a language or 'none', or pass a list"
            ) from None
    listed: list[Any] = list(words) if isinstance(words, Iterable) else [words]
    if not all(isinstance(word, str) for word in listed):
        raise InputError("stop_words must be a list of str, or the name of a language")
    return frozenset(normalize([word.strip() for word in listed]))


_CHECKS: dict[str, Callable[..., object]] = {
    "method": lambda value: (
        value if isinstance(value, Method) else METHODS[one_of("method", value, (*METHODS,))]
    ),
    "solver": lambda value: value if isinstance(value, Solver) else one_of("solver", value, (*SOLVERS,)),
    "language": language_code,
    "query": _query,
    "known": as_documents,
    "order": lambda value: one_of("order", value, ("reading", "source")),
    "stemmer": _stemmer,
    "stop_words": _stop_words,
    "splitter": lambda value: value if callable(value) else one_of("splitter", value, SPLITTERS),
    "model": lambda value: value if isinstance(value, Model) else Model.load(value),
    "effort": lambda value: whole("effort", value, 1),
    "threads": lambda value: whole("threads", value, 1, 4096),
    "seed": lambda value: whole("seed", value, 0, 2**64 - 1),
}
