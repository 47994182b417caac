"""Documents as the core sees them. Each view of them is made once, when first needed."""

from collections.abc import Callable

from . import _core
from .model import Model
from .records import Inputs
from .settings import Settings
from .text.candidates import grade
from .text.languages import detect
from .text.lexicon import lexicon_for
from .text.splitting import MOST_SENTENCES, scan, scan_whole
from .text.stemming import resolve_stemmer


class Source:
    """The documents' sentences and words, which depend on the language and the splitter alone."""

    def __init__(self, documents: Inputs, settings: Settings, most: int = MOST_SENTENCES) -> None:
        self.documents = documents
        self.language = settings.language or detect(documents.texts)
        self.splitter = settings.splitter
        self.text = scan(documents, self.language, settings.splitter, settings.threads, most)
        self._analysed: list[Analysed] = []

    def analysed(self, settings: Settings) -> "Analysed":
        """Their terms, under the stemmer and stop words that the settings call for."""
        stemmer = settings.stemmer or settings.method.stemmers.get(self.language)
        stemmer = stemmer if callable(stemmer) else resolve_stemmer(self.language, stemmer)
        for each in self._analysed:
            if (each.stemmer, each.stop_words) == (stemmer, settings.stop_words):
                return each
        analysed = Analysed(self, stemmer, settings.stop_words, settings.threads)
        self._analysed = [analysed, *self._analysed[:2]]
        return analysed


class Analysed:
    def __init__(
        self,
        source: Source,
        stemmer: str | Callable[[str], str],
        stop_words: frozenset[str] | None,
        threads: int | None,
    ) -> None:
        self.stemmer, self.stop_words = stemmer, stop_words
        self.language, self._splitter = source.language, source.splitter
        self.lexicon = lexicon_for(source.language, stemmer, stop_words)
        self.core = _core.Analysis(source.text, self.lexicon, grade, threads)
        self._concepts: tuple[Model, _core.Concepts] | None = None

    def concepts(self, model: Model, threads: int | None) -> _core.Concepts:
        judged = self._concepts
        if judged is None or judged[0] is not model:
            judged = self._concepts = model, _core.Concepts(self.core, model.core, threads)
        return judged[1]

    def query(self, query: str) -> _core.Query:
        return _core.Query(self.core, scan_whole(query, self.language), self.lexicon)

    def known(self, documents: Inputs, threads: int | None) -> _core.Known:
        return _core.Known(self.core, scan(documents, self.language, self._splitter, threads), self.lexicon)
