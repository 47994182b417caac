"""The public entry points."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ..analysed import Source
from ..budgets import choose
from ..methods import METHODS
from ..records import Document, Documents, Inputs, Sentence, Summary, as_documents
from ..search import Search
from ..settings import DEFAULTS, Options, Settings
from ..signature import signature
from ..text.splitting import sentences_at

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

MOST_MATRIX_SENTENCES = 10_000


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
        order: "reading" or "source".
        stemmer, stop_words, splitter: Replace the language's own, by name or with the caller's.
        model: A `Model` from `swarmsum.fit`, or its path.
        effort: Multiplies the rounds of the default solver.
        threads: The most that a large input may use. All cores if absent.
        seed: The same input, settings and seed always give the same summary.

    Raises:
        InputError: A setting or the input is wrong, or no sentence fits.
    """
    return Summarizer(**settings)(documents)


class Summarizer:
    """The settings of `summarize`, checked once. Call it on documents. It can be pickled and shared."""

    def __init__(self, **settings: Unpack[Options]) -> None:
        self.settings = DEFAULTS.updated(**settings)

    def __call__(self, documents: Documents, **settings: Unpack[Options]) -> Summary:
        """Any settings given here replace the summarizer's own, for this call."""
        checked = self.settings.updated(**settings) if settings else self.settings
        return _summarize(Source(as_documents(documents), checked), checked)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summarizer) and self.settings == other.settings

    def __hash__(self) -> int:
        return hash(self.settings)

    def __repr__(self) -> str:
        unit, amount, _ = self.settings.budget
        return f"<Summarizer {self.settings.method.signature}, {unit}={amount}>"


class Collection:
    """Documents analysed once, to be summarized many times. Its settings are each summary's defaults."""

    def __init__(self, documents: Documents, **settings: Unpack[Options]) -> None:
        self._analyse(as_documents(documents), DEFAULTS.updated(**settings))

    def _analyse(self, documents: Inputs, settings: Settings) -> None:
        self._settings, self._source = settings, Source(documents, settings)
        self._source.analysed(settings)

    @property
    def documents(self) -> Sequence[Document]:
        return self._source.documents

    @property
    def language(self) -> str:
        return self._source.language

    @property
    def sentences(self) -> list[Sentence]:
        """All of them, in order."""
        return sentences_at(self._source.documents, self._source.text.spans())

    def summarize(self, **settings: Unpack[Options]) -> Summary:
        """Takes the settings of `summarize`. Another language or splitter means analysing again."""
        checked, source = self._settings.updated(**settings), self._source
        if checked.language not in (None, source.language) or checked.splitter != source.splitter:
            source = Source(source.documents, checked)
        return _summarize(source, checked)

    def __getstate__(self) -> tuple[Inputs, Settings]:
        return self._source.documents, self._settings

    def __setstate__(self, state: tuple[Any, Any]) -> None:
        self._analyse(*state)


def similarity_matrix(
    documents: Documents, **settings: Unpack[Options]
) -> tuple[list[Sentence], "NDArray[numpy.float64]"]:
    """Every sentence, and the cosines of their tf-isf vectors as DPSO-EDA defines them.

    `language`, `stemmer`, `stop_words` and `splitter` apply.
    A sentence with no weighted term has a row of zeros.
    """
    checked = DEFAULTS.updated(method=METHODS["dpso-eda"]).updated(**settings)
    source = Source(as_documents(documents), checked, MOST_MATRIX_SENTENCES)
    import numpy

    matrix = numpy.zeros((len(source.text), len(source.text)))
    source.analysed(checked).core.cosines(matrix)
    return sentences_at(source.documents, source.text.spans()), matrix


def _summarize(source: Source, settings: Settings) -> Summary:
    search = Search(source, settings)
    choice = choose(search)
    objective = sum([sentence.score for sentence in choice.sentences], 0.0)
    return Summary(
        choice.text,
        choice.sentences,
        source.language,
        objective,
        tuple(choice.trace or [objective]),
        signature(search, choice),
        tuple(choice.key_terms),
        choice.optimal,
        None if search.query is None else search.query.matched,
        source.documents,
    )
