"""The other summarizers, and the BM25 baseline, each as a function from a topic to a summary."""

import re
from functools import cache

import swarmsum
from swarmsum.evaluation.baselines import by_bm25
from swarmsum.settings import DEFAULTS

SUMY_LANGUAGES = {"en": "english", "ar": "arabic", "cs": "czech", "el": "greek", "zh": "chinese"}
CHARS_PER_WORD = 6


def fill(ranked, words):
    """The best sentences that fit, passing over those that do not."""
    chosen = []
    for sentence in dict.fromkeys(" ".join(sentence.split()) for sentence in ranked):
        if (length := swarmsum._core.count_words(sentence)) <= words:
            chosen.append(sentence)
            words -= length
    return "\n".join(chosen)


def words_of(text):
    return re.findall(r"\w+", text)


class Tokenizer:
    """In place of sumy's, which needs a download. It is quicker than that one, which favours sumy."""

    def __init__(self, language):
        self.language = SUMY_LANGUAGES[language]
        self._code = language

    def to_sentences(self, paragraph):
        return [sentence.text for sentence in swarmsum.text.sentences(paragraph, self._code)]

    def to_words(self, sentence):
        return [word for word in words_of(sentence) if not word.isdigit()]


@cache
def _lexrank(language):
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    name = SUMY_LANGUAGES[language]
    # sumy's Greek stemmer is another package.
    summarizer = LexRankSummarizer() if language == "el" else LexRankSummarizer(Stemmer(name))
    summarizer.stop_words = get_stop_words(name)
    return summarizer


def lexrank(topic):
    """sumy's LexRank, with its stemmer and stop words."""
    from sumy.parsers.plaintext import PlaintextParser

    ranked = []

    def keep_ranking(rated):
        ranked.extend(str(each.sentence) for each in rated)
        return []

    document = PlaintextParser.from_string(joined(topic), Tokenizer(topic.language)).document
    _lexrank(topic.language)(document, keep_ranking)
    return fill(ranked, topic.words)


def lede(topic):
    """lede takes its budget in characters."""
    import lede

    return lede.summarize(joined(topic), max_length=topic.words * CHARS_PER_WORD).summary


def joined(topic):
    return "\n\n".join(document.text for document in topic.documents)


def bm25(topic):
    """The sentences that BM25 ranks highest for the query, as `evaluate`'s baseline ranks them."""
    sentences = [
        each.text for each in swarmsum.Collection(topic.documents, language=topic.language).sentences
    ]
    settings = DEFAULTS.updated(query=topic.query)
    return fill(by_bm25(list(dict.fromkeys(sentences)), settings, topic.language), topic.words)
