"""The methods' settings: an objective, with its own solver and preprocessing. Pass one as `method=`."""

from typing import ClassVar

from . import solvers
from .parameters import Parameters, one_of, parameters, within


@parameters
class Method(Parameters):
    """What every method has."""

    solver: ClassVar[solvers.Solver]
    stemmers: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Where it does not use the language's Snowball stemmer."""
    scales: ClassVar[bool] = True
    """Whether it takes any number of candidates. If not, it searches a shortlist."""

    min_words: int = within(8, 0, 1000)
    """Shorter sentences are chosen only if the others cannot fill the budget."""


@parameters
class Coverage(Method):
    """The default: cover the words and word pairs that a person's summary would probably hold."""

    name = "coverage"
    solver = solvers.LocalSearch()

    min_words: int = within(5, 0, 1000)
    word_weight: float = within(0.15, 0.0, 100.0)
    """What a single word counts for, beside a pair."""
    repeat_weight: float = within(0.35, 0.0, 1.0)
    """What a word or pair counts for each further time, since people's summaries repeat their subject too."""
    max_overlap: float = within(0.35, 0.0, 1.0)
    """Two sentences that are likelier than this to make the same point are never both chosen.

    Below it they are charged for the chance. At 1, repeats are neither barred nor charged.
    """
    max_query_overlap: float = within(0.75, 0.0, 1.0)
    """The same with a query, whose answers are bound to have much in common."""
    self_contained: bool = True
    """Whether a sentence is charged for its chances of being junk and of needing an earlier one."""
    fault_weight: float = within(2.0, 0.0, 1000.0)
    """What a fault costs, in good sentences of 20 words."""
    fill_weight: float = within(0.3, 0.0, 1000.0)
    """What each word earns for filling the budget, in good words."""
    opening_weight: float = within(0.15, 0.0, 1000.0)
    """What stating the documents' main point earns, in good sentences."""


@parameters
class MdsAcs(Method):
    """Al-Saleh and Menai (2018): cover the words that sentences and words reinforce."""

    name = "mds-acs"
    solver = solvers.Acs()
    stemmers = (("en", "porter"), ("ar", "root"))
    scales = False

    alpha: float = within(0.5, 0.0, 1.0)
    """The weight of a score's own kind: words for words, and sentences for sentences (6, 7)."""
    beta: float = within(0.5, 0.0, 1.0)
    """The weight of the other kind."""
    tolerance: float = within(1e-4, 0.0, 1.0)
    """Reinforcement stops when no score moves by this much, or after `max_rounds`."""
    max_rounds: int = within(200, 1, 1_000_000)
    first_sentence_factor: float = within(2.0, 0.0, 1000.0)
    weighting: str = "tf-idf"
    """Or "tf-isf", as the paper prints it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "weighting", one_of("weighting", self.weighting, ("tf-idf", "tf-isf")))


class Heronian(Method):
    """Alguliev, Aliguliyev and Mehdiyev (2011): the Heronian mean of cover and diversity, as printed."""

    name = "dpso-eda"
    solver = solvers.DpsoEda()
    stemmers = (("en", "porter"),)
    scales = False


class HeronianMean(Heronian):
    """The same with each sum divided by its number of terms, so that short sentences lose their edge."""

    name = "dpso-eda-mean"


class Lead(Method):
    """Each document's first real sentences, in turn."""

    name = "lead"
    solver = solvers.Greedy(per_cost=False)


class Centroid(Method):
    """The sentences nearest the collection's tf-isf centre."""

    name = "centroid"
    solver = solvers.Greedy(per_cost=False)


METHODS: dict[str, Method] = {
    method.name: method for method in (Coverage(), MdsAcs(), Heronian(), HeronianMean(), Lead(), Centroid())
}
