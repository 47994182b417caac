"""The other summarizers, and the BM25 baseline, each as a function from a topic to a summary."""

import math
import re
from collections import Counter
from functools import cache

import swarmsum
from swarmsum.text.normalize import normalize
from swarmsum.text.stemming import stemmer_for
from swarmsum.text.stop_words import stop_words_for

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


def bm25(topic, k1=1.2, b=0.75):
    """The sentences that BM25 ranks highest for the query, over stems without stop words."""
    stem, stop_words = stemmer_for(topic.language), stop_words_for(topic.language)

    def terms(text):
        return Counter(
            stem([word for word in normalize(words_of(normalize([text])[0])) if word not in stop_words])
        )

    sentences = [
        each.text for each in swarmsum.Collection(topic.documents, language=topic.language).sentences
    ]
    counts = {sentence: terms(sentence) for sentence in sentences}
    holders = Counter(term for each in counts.values() for term in each)
    mean_length = sum(each.total() for each in counts.values()) / len(counts)
    idf = {
        term: math.log(1 + (len(counts) - holders[term] + 0.5) / (holders[term] + 0.5))
        for term in terms(topic.query)
    }

    def score(sentence):
        own = counts[sentence]
        damping = k1 * (1 - b + b * own.total() / mean_length)
        return sum(weight * own[term] * (k1 + 1) / (own[term] + damping) for term, weight in idf.items())

    return fill(sorted(counts, key=score, reverse=True), topic.words)
