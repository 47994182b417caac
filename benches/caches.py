"""The caches as a process at work has them: warm, but not with the text that is timed."""

import swarmsum
from corpora import topics
from swarmsum.text import lexicon

MOST_TOPICS = 150
WARM_UP = {
    "en": ("allsides_single", "neus_train", "oposum", "wikilead_en"),
    "ar": ("ant_bbc", "wikilead_ar"),
    "zh": ("cmrc2018",),
}


def forget_words():
    lexicon._shared_rules.cache_clear()


def start_afresh(language, method="coverage"):
    """Forgets every word, and then learns those of other text."""
    forget_words()
    for corpus in WARM_UP[language]:
        for topic in topics(corpus)[:MOST_TOPICS]:
            swarmsum.Collection(topic.documents, method=method)
