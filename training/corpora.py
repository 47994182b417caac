"""The corpora that the model is fitted to and measured on."""

import re
from functools import cache
from itertools import accumulate

from manuals import generated_manuals
from shared_data import data_path
from swarmsum.evaluation.corpora import load_corpus
from swarmsum.text import sentences

GENERAL = (
    *("multiling2011_en", "multiling2011_ar", "multiling2011_cs", "multiling2011_el", "neus", "opinosis"),
    *("fewsum_amazon", "easc_wikipedia", "scitldr", "scisumm", "squality_plot"),
)
WITH_QUERIES = ("quotesum", "squality_query", "mediqa", "xquad_en", "xquad_ar")
FITTED_GENERAL = (
    *GENERAL,
    *(
        "neus_train",
        "allsides_full",
        "allsides_wide",
        "allsides_single",
        "ant_clusters",
        "ant_bbc",
        "orangesum",
    ),
    *(
        "norsumm",
        "wikilead_en",
        "wikilead_ar",
        "wikilead_de",
        "wikilead_ko",
        "gum_open",
        "qmsum_segment",
        "vcsum",
    ),
    *("convosumm_email", "bc3", "mts_dialog", "oposum", "scisummnet", "aclsum", "cochrane", "proposals"),
)
CONVERSATIONS = ("convosumm_email", "bc3", "qmsum_segment", "vcsum", "mts_dialog")
WRITTEN_CONVERSATIONS = (
    *("written_threads", "written_meetings", "written_chats"),
    *("written_terse_chats", "written_spoken_calls", "written_arabic_talk"),
    *("written_long_threads", "written_long_meetings", "written_long_chats", "written_world_talk"),
)
FITTED_QUERIES = (
    *WITH_QUERIES,
    *("hotpotqa_fit", "selqa", "clapnq", "pubmedqa", "wice", "arcd", "cmrc2018", "jsquad", "qmsum_query"),
    "generated_manuals",
)
WEIGHTS = {"generated_manuals": 3, "multiling2011_en": 4, "multiling2011_ar": 4}
"""Corpora that count more, or less, than once."""
WEIGHTS |= dict.fromkeys(WRITTEN_CONVERSATIONS, 0.1)
FOLDS = 5

# Related corpora are left out together, and each group has a mixture of genres.
_GROUPS = (
    "multiling fewsum scitldr qmsum norsumm selqa mediqa written_legal written_mail written_terse "
    "written_long_threads",
    "neus allsides opinosis scisumm bc3 arcd clapnq quotesum written_support written_arabic written_threads",
    "ant oposum squality aclsum convosumm xquad wice written_papers written_forums written_meetings "
    "written_long_chats",
    "easc orangesum cochrane mts proposals hotpotqa cmrc written_web written_reviews written_chats "
    "written_long_meetings",
    "written_ generated wikilead gum vcsum jsquad pubmedqa",
)


def group_of(corpus: str) -> int:
    return next(index for index, group in enumerate(_GROUPS) if corpus.startswith(tuple(group.split())))


@cache
def topics(name):
    if name == "generated_manuals":
        texts = (each.text for topic in topics("proposals")[:60] for each in topic.documents)
        found = (each.line for text in texts for each in sentences(text, "en") if each.kind == "prose")
        return generated_manuals([line for line in found if line.endswith(".") and 30 < len(line) < 200])
    return load_corpus(data_path(f"corpora/{name}"))


def folds(names):
    """Each corpus's topics' folds. Translations, and topics that share a long text, are in one fold."""

    def identity(name, topic):
        return re.sub(r"_[a-z]{2}$", "", name), topic.id

    groups = {}
    for name in names:
        for topic in topics(name):
            keys = {identity(name, topic), *(each.text for each in topic.documents if len(each.text) > 500)}
            group = frozenset(keys.union(*(groups.get(key, ()) for key in keys)))
            groups.update(dict.fromkeys(group, group))
    numbers = {}
    return {
        name: [
            numbers.setdefault(groups[identity(name, topic)], len(numbers)) % FOLDS for topic in topics(name)
        ]
        for name in names
    }


def real_english(words):
    """Distinct documents from the English corpora, up to about so many words."""
    names = [name for name in GENERAL + WITH_QUERIES if topics(name)[0].language == "en"]
    texts = dict.fromkeys(each.text for name in names for topic in topics(name) for each in topic.documents)
    lengths = accumulate(len(text.split()) for text in texts)
    return [text for text, total in zip(texts, lengths, strict=True) if total <= words]
