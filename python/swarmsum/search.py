"""One search: candidates, then the method's problem, then the solver's answer."""

from typing import NamedTuple

from . import _core
from .analysed import Source
from .errors import InputError
from .model import shipped_model
from .records import Sentence
from .settings import Settings
from .settings.methods import Coverage, FixedMethod
from .solvers import Exact
from .text.splitting import sentence_at

SHORTLIST = 1000
"""The most candidates that the papers' methods, and solvers that do not scale, are given."""

# More than any input costs, and within what the core can count.
_BOUNDLESS = 2**31 - 2


class Choice(NamedTuple):
    sentences: tuple[Sentence, ...]
    numbers: list[int]
    """Of those sentences, among all the documents'."""
    key_terms: list[str]
    trace: list[float]
    optimal: bool
    take_all: bool
    fill: float
    """The share of the budget that is used."""
    shortlisted: tuple[bool, bool]
    """Whether the candidates were, and the words."""

    @property
    def text(self) -> str:
        return "\n".join([sentence.line for sentence in self.sentences])


class NothingFitsError(Exception):
    """There is text, but even its cheapest sentence costs `args[0]`."""


class Search:
    def __init__(self, source: Source, settings: Settings) -> None:
        self.source, self.settings = source, settings
        self.analysed = source.analysed(settings)
        self.solver = settings.chosen_solver()
        self.model = (settings.model or shipped_model()) if isinstance(settings.method, Coverage) else None
        self.query = None if settings.query is None else self.analysed.query(settings.query)
        self._known = self.analysed.known(settings.known, settings.threads) if settings.known else None

    def problem(
        self,
        costs: str | list[int],
        budget: int,
        *,
        at_least_one: bool = False,
        least_overlap: float = 0.0,
        fill_bonus: float = 0.0,
    ) -> _core.Problem:
        settings, method = self.settings, self.settings.method
        candidates = _core.Candidates(
            self.analysed.core,
            costs,
            min(budget, _BOUNDLESS),
            at_least_one=at_least_one,
            min_words=method.min_words,
            self_contained=isinstance(method, Coverage) and method.self_contained,
            query=self.query,
            known=self._known,
            most=None if method.scales and self.solver.scales else SHORTLIST,
            threads=settings.threads,
        )
        if candidates.cheapest_misfit is not None:
            raise NothingFitsError(candidates.cheapest_misfit)
        if isinstance(method, FixedMethod):
            return method.problem(candidates)
        assert isinstance(method, Coverage)
        assert self.model is not None
        concepts = self.analysed.concepts(self.model, settings.threads)
        share = method.max_query_overlap if self.query and self.query.matched else method.max_overlap
        return candidates.expected_coverage(
            method, self.model.core, concepts, max(share, least_overlap), fill_bonus
        )

    def solve(self, problem: _core.Problem) -> Choice:
        settings, shortlisted = self.settings, problem.shortlisted
        if shortlisted[0] and problem.total_cost < problem.budget:
            raise InputError(
                f"{settings.method.name} with the solver {self.solver.name} searches at most {SHORTLIST:,} "
                "sentences, which cannot fill this budget: lower it, or use the default method and solver"
            )
        if isinstance(self.solver, Exact):
            from .exact import solve

            items, trace, proved = solve(problem, self.solver, settings.seed)
        else:
            (items, trace), proved = problem.solve(self.solver, settings.seed, settings.threads), False
        chosen, key_terms = problem.describe(items, settings.order == "reading")
        return Choice(
            tuple([sentence_at(self.source.documents, span, score) for _, span, score in chosen]),
            [number for number, _, _ in chosen],
            key_terms,
            trace,
            proved and not any(shortlisted),
            problem.take_all,
            problem.cost(items) / max(problem.budget, 1),
            shortlisted,
        )
