"""The public entry points."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Unpack

from .. import _core
from ..records import Document, Documents, Inputs, Sentence, Summary, as_documents
from ..settings import DEFAULTS, Options, Settings
from ..text.splitting import sentence_at
from .request import material_for, request_for
from .results import ask, summary_of

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

MOST_MATRIX_SENTENCES = 10_000
_ANALYSES_KEPT = 3


def summarize(documents: Documents, **settings: Unpack[Options]) -> Summary:
    """The best set of the documents' own sentences that fits a budget.

    Args:
        documents: A text, a `Document`, or any iterable of those. A str is never taken for a path.
        words, sentences, chars, ratio, tokens: The budget, at most one; 100 words if none.
        count_tokens: Goes with `tokens`: a function from a text to its number of tokens.
        method: "coverage", "mds-acs", "dpso-eda", "dpso-eda-mean", "lead", "centroid", or an object
            from `swarmsum.methods`.
        solver: Replaces the method's own: "local-search", "acs", "dpso-eda", "bpso", "greedy", "exact",
            or an object from `swarmsum.solvers`.
        language: An ISO 639-1 code or English name. Detected if absent.
        query: What the summary should answer.
        known: Documents that the reader has seen. The summary says what is new.
        min_relevance: Leaves out what is less likely than this to help. Alone, it is the only limit.
        scorer: `scorer(query, sentences)` gives each a score, in place of swarmsum's own estimate.
        cite: Puts each source's sentences under a line "[n] title".
        order: "reading" or "source".
        stemmer, stop_words, splitter: Replace the language's own, by name or with the caller's.
        model: A `Model` from `swarmsum.fit`, or its path.
        effort: Multiplies the rounds of the default solver.
        threads: The most that a large input may use. All cores if absent.
        seed: The same input, settings and seed always give the same summary.

    Raises:
        InputError: A setting or the input is wrong, or no sentence fits.
    """
    if _PLAIN_TYPES.issuperset(map(type, settings.values())) and "model" not in settings:
        return _remembered(**settings)(documents)
    return Summarizer(**settings)(documents)


class Summarizer:
    """The settings of `summarize`, checked once. Call it on documents. It can be pickled and shared."""

    def __init__(self, **settings: Unpack[Options]) -> None:
        self.settings = DEFAULTS.updated(**settings)

    def __call__(self, documents: Documents, **settings: Unpack[Options]) -> Summary:
        """Any settings given here replace the summarizer's own, for this call."""
        checked = self.settings.updated(**settings) if settings else self.settings
        inputs = as_documents(documents)
        outcome = ask(checked, _core.summarize, material_for(inputs, checked), request_for(checked))
        return summary_of(outcome, inputs, checked)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summarizer) and self.settings == other.settings

    def __hash__(self) -> int:
        return hash(self.settings)

    def __repr__(self) -> str:
        unit, amount, _ = self.settings.budget
        limit = f"{unit}={amount}" if unit else f"min_relevance={self.settings.min_relevance}"
        return f"<Summarizer {self.settings.method.signature}, {limit}>"


# Checking the settings takes a tenth of a short summary's time, and callers mostly repeat theirs.
_remembered: Callable[..., Summarizer] = lru_cache(maxsize=256, typed=True)(Summarizer)
_PLAIN_TYPES = frozenset((int, float, bool, str, type(None)))


class Collection:
    """Documents analysed once, to be summarized many times. Its settings are each summary's defaults."""

    _analyses: list[tuple[object, _core.Analysis]]

    def __init__(self, documents: Documents, **settings: Unpack[Options]) -> None:
        self.__setstate__((as_documents(documents), DEFAULTS.updated(**settings)))

    @property
    def documents(self) -> Sequence[Document]:
        return self._documents

    @property
    def language(self) -> str:
        return self._analysis(self._settings).language

    @property
    def sentences(self) -> list[Sentence]:
        """All of them, in order."""
        return [sentence_at(self._documents, place) for place in self._analysis(self._settings).sentences()]

    def summarize(self, **settings: Unpack[Options]) -> Summary:
        """Takes the settings of `summarize`. Another way of reading the text means analysing again."""
        checked = self._settings.updated(**settings)
        outcome = ask(checked, self._analysis(checked).summarize, request_for(checked), checked.threads)
        return summary_of(outcome, self._documents, checked)

    def _analysis(self, settings: Settings) -> _core.Analysis:
        reading = (
            settings.language,
            settings.splitter,
            settings.stemmer,
            settings.method.stemmers,
            settings.stop_words,
        )
        analyses = self._analyses
        for earlier, analysis in analyses:
            if earlier == reading:
                return analysis
        analysis = ask(settings, _core.Analysis, material_for(self._documents, settings))
        self._analyses = [*analyses[:1], (reading, analysis), *analyses[1 : _ANALYSES_KEPT - 1]]
        return analysis

    def __getstate__(self) -> tuple[Inputs, Settings]:
        return self._documents, self._settings

    def __setstate__(self, state: tuple[Inputs, Settings]) -> None:
        self._documents, self._settings = state
        self._analyses = []
        self._analysis(self._settings)


def similarity_matrix(
    documents: Documents, **settings: Unpack[Options]
) -> tuple[list[Sentence], "NDArray[numpy.float64]"]:
    """Every sentence, and the cosines of their tf-isf vectors as DPSO-EDA defines them.

    `language`, `stemmer`, `stop_words` and `splitter` apply.
    A sentence with no weighted term has a row of zeros.
    """
    import numpy

    inputs, checked = as_documents(documents), DEFAULTS.updated(method="dpso-eda").updated(**settings)
    analysis = ask(checked, _core.Analysis, material_for(inputs, checked, MOST_MATRIX_SENTENCES))
    sentences = [sentence_at(inputs, place) for place in analysis.sentences()]
    matrix = numpy.zeros((len(sentences), len(sentences)))
    analysis.cosines(matrix)
    return sentences, matrix
