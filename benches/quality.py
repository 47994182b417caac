"""Prints the tables of docs/quality.md. Usage: make quality"""

import argparse
from functools import partial
from itertools import chain
from statistics import fmean

import peers
import swarmsum
from corpora import CONVERSATIONS, GENERAL, WRITTEN_CONVERSATIONS, topics
from held_out import without_corpus, without_topic
from labelled import labelled_topics, written_conversations
from npm_manual import manual_questions

QUESTIONS = (
    "hotpotqa_fit",
    "xquad_en",
    "xquad_ar",
    "arcd",
    "cmrc2018",
    "jsquad",
    "quotesum",
    "mediqa",
    "squality_query",
)


def summary_of(documents, **settings):
    try:
        return swarmsum.summarize(documents, threads=1, **settings)
    except swarmsum.errors.NothingFitsError:
        return swarmsum.summarize([])


def ours(topic, **settings):
    return summary_of(topic.documents, words=topic.words, language=topic.language, **settings).text


def has_answer(summary, topic):
    return any(" ".join(answer.split()) in summary for answer in topic.answers)


def score(summary, topic):
    """ROUGE-1 and ROUGE-2 F1, or else whether an answer survives, in per cent."""
    if not topic.references:
        return (100 * has_answer(summary, topic),)
    scores = swarmsum.rouge(summary, topic.references, metrics=("rouge-1", "rouge-2"))
    return tuple(100 * each.f for each in scores.values())


def means(rows):
    return tuple(map(fmean, zip(*rows, strict=True)))


def plain(summarize):
    return lambda corpus, index, topic: summarize(topic)


def corpus_unseen(corpus, index, topic):
    return ours(topic, model=without_corpus(corpus), query=topic.query)


def topic_unseen(corpus, index, topic):
    return ours(topic, model=without_topic(corpus, index), query=topic.query)


def method(name):
    return plain(partial(ours, method=name))


def print_table(header, rows):
    print(f"| {' | '.join(header)} |\n|" + "---|" * len(header))
    for label, *cells in rows:
        print(f"| {label} | {' | '.join(cells)} |")
    print(flush=True)


def compare(corpora, columns, with_mean=True):
    scores = {
        name: [
            means(score(summarize(name, *each), each[1]) for each in enumerate(topics(name)))
            for summarize in columns.values()
        ]
        for name in corpora
    }
    rows = [
        (f"`{name}`", *("/".join(f"{each:.1f}" for each in cell) for cell in row))
        for name, row in scores.items()
    ]
    if with_mean:
        cells = (means(column) for column in zip(*scores.values(), strict=True))
        rows.append(("Mean", *("/".join(f"{each:.2f}" for each in cell) for cell in cells)))
    print_table(["Corpus", *columns], rows)


DEFAULT = {"Corpus unseen": corpus_unseen, "Topic unseen": topic_unseen}


def general():
    methods = {f"`{name}`": method(name) for name in ("lead", "mds-acs", "dpso-eda-mean")}
    compare(GENERAL, DEFAULT | methods | {"LexRank": plain(peers.lexrank), "lede": plain(peers.lede)})


def conversations():
    compare(CONVERSATIONS, DEFAULT | {"`lead`": method("lead"), "LexRank": plain(peers.lexrank)})
    kinds, rows = ("problem", "decision", "outcome", "key"), []
    for label, settings in (
        ("Default", lambda corpus: {"model": without_corpus(corpus)}),
        ("`lead`", lambda _: {"method": "lead"}),
    ):
        kept = {kind: [] for kind in kinds}
        for labelled, topic in chain(*map(written_conversations, WRITTEN_CONVERSATIONS)):
            words, own = topic.words + 10, settings(labelled.corpus)
            summary = summary_of(topic.documents, words=words, language=topic.language, **own)
            chosen = [at for each in summary.sentences for at in labelled.under(span_of(each))]
            for index, kind in labelled.keys.items():
                kept[kind].append(any(labelled.are_same(index, each) for each in chosen))
        rows.append((label, *(f"{fmean(kept[kind]):.0%}" for kind in kinds)))
    print_table(["Kept", "Problem", "Decision", "Outcome", "Other key sentences"], rows)


def span_of(sentence):
    return sentence.document, sentence.start, sentence.end


def reading():
    def row(topic, settings):
        words = min(topic.words, 100)
        summary = summary_of(topic.documents, words=words, language=topic.language, **settings(topic))
        faults = topic.faults(list(map(span_of, summary.sentences)))
        kinds = (kind in faults for kind in ("junk", "dangling", "repeat"))
        return (
            (bool(faults), *kinds, swarmsum._core.count_words(summary.text) / words)
            if summary.sentences
            else None
        )

    rows = []
    # A topic with a query is raw web pages, of which nobody wants a general summary.
    labelled = [
        each for each in labelled_topics() if each.corpus != "wice" and not each.corpus.startswith("written")
    ]
    for label, is_gold in ("Given labels", True), ("This project's labels", False):
        for name, settings in (
            ("default", lambda topic: {"model": without_corpus(topic.corpus)}),
            ("`lead`", lambda _: {"method": "lead"}),
        ):
            found = [
                each for topic in labelled if topic.is_gold == is_gold and (each := row(topic, settings))
            ]
            rows.append((f"{label}, {name}", str(len(found)), *(f"{share:.0%}" for share in means(found))))
    print_table(
        ["Topics and method", "Summaries", "Any fault", "Junk", "Dangling", "Repeat", "Budget used"], rows
    )


def query():
    compare(QUESTIONS, DEFAULT | {"BM25": plain(peers.bm25)}, with_mean=False)
    rows = []
    for corpus in ("xquad_en", "xquad_ar"):
        ask, every = partial(summary_of, model=without_corpus(corpus), min_relevance=0.1), topics(corpus)
        kept = [ask(topic.documents, query=topic.query).text for topic in every]
        unrelated = [
            ask(topic.documents, query=every[index - len(every) // 2].query).text
            for index, topic in enumerate(every)
        ]
        shrinkage = sum(len(peers.joined(topic).split()) for topic in every) / len(" ".join(kept).split())
        rows.append(
            (
                f"`{corpus}`",
                f"{fmean(map(has_answer, kept, every)):.0%}",
                f"{shrinkage:.1f}×",
                f"{fmean(not each for each in unrelated):.0%}",
            )
        )
    print_table(
        ["With `min_relevance=0.1`", "Answer kept", "Shrinkage", "Empty for an unrelated question"], rows
    )
    found = [
        is_kept(summary_of(chunks, query=asked, words=60).text)
        for chunks, asked, is_kept in manual_questions()
    ]
    print(f"npm's manual: {sum(found)} of {len(found)} settings are kept with their default.\n")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (general, conversations, reading, query)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=", ".join(tables))
    for name in parser.parse_args().tables or tables:
        tables[name]()
