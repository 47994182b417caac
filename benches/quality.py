"""Prints the quality tables of docs/quality.md. The default's scores are cross-validated by topic.

Usage: make quality
"""

import argparse
from statistics import fmean

import peers
import swarmsum
from corpora import FOLDS, GENERAL, WITH_QUERIES, folds, topics
from swarmsum.model.fitting import fit_examples
from swarmsum.model.fitting.examples import topic_examples

SEEDS = 3


def ours(topic, **settings):
    try:
        return swarmsum.summarize(
            topic.documents, words=topic.words, language=topic.language, **settings
        ).text
    except swarmsum.InputError:
        return ""  # No sentence fits the budget.


def score(summary, topic):
    """ROUGE-1 and ROUGE-2 F1, or else whether an answer survives, in per cent."""
    if not topic.references:
        return (100 * any(" ".join(answer.split()) in summary for answer in topic.answers),)
    scores = swarmsum.rouge(summary, topic.references, metrics=("rouge-1", "rouge-2"))
    return tuple(100 * each.f for each in scores.values())


def means(rows):
    return tuple(map(fmean, zip(*rows, strict=True)))


def measure(names, summarize):
    return {name: means(score(summarize(topic), topic) for topic in topics(name)) for name in names}


def held_out(names, parts, seeds):
    """Scores each topic of the named corpora with models fitted to the topics of every other part."""
    rows = {name: [] for name in names}
    for seed in range(seeds):
        examples = {
            name: list(zip((topic_examples(t, seed) for t in topics(name)), parts[name], strict=True))
            for name in parts
        }
        for part in sorted({part for each in parts.values() for part in each}):
            model = fit_examples([[e for e, own in each if own != part] for each in examples.values()], seed)
            for name in names:
                tested = (topic for topic, own in zip(topics(name), parts[name], strict=True) if own == part)
                rows[name] += [score(ours(topic, model=model, query=topic.query), topic) for topic in tested]
    return {name: means(scores) for name, scores in rows.items()}


def print_table(columns, with_mean):
    names = next(iter(columns.values()))
    rows = [(f"`{name}`", [column[name] for column in columns.values()]) for name in names]
    print("| Corpus |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for label, cells in rows:
        print(f"| {label} |", " | ".join("/".join(f"{each:.1f}" for each in cell) for cell in cells), "|")
    if with_mean:
        cells = (means(column.values()) for column in columns.values())
        print("| Mean |", " | ".join("/".join(f"{each:.2f}" for each in cell) for cell in cells), "|")
    print()


def general(seeds):
    columns = {"`coverage`": held_out(GENERAL, folds(GENERAL), seeds)}
    for method in ("lead", "mds-acs", "dpso-eda-mean"):
        columns[f"`{method}`"] = measure(GENERAL, lambda topic, method=method: ours(topic, method=method))
    columns["LexRank"] = measure(GENERAL, peers.lexrank)
    columns["lede"] = measure(GENERAL, peers.lede)
    print_table(columns, with_mean=True)


def query(seeds):
    columns = {
        "`query=`": held_out(WITH_QUERIES, folds(GENERAL + WITH_QUERIES), seeds),
        "BM25": measure(WITH_QUERIES, peers.bm25),
        "`lead`": measure(WITH_QUERIES, lambda topic: ours(topic, method="lead")),
    }
    print_table(columns, with_mean=False)


def unseen(seeds):
    """Each corpus, and MultiLing's four together, under a model that saw none of it."""
    parts = {name: [name.split("_")[0]] * len(topics(name)) for name in GENERAL}
    print_table({"`coverage`, corpus unseen": held_out(GENERAL, parts, seeds)}, with_mean=True)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (general, query, unseen)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", choices=tables)
    parser.add_argument(
        "--seeds", type=int, default=SEEDS, help=f"how many times the {FOLDS} folds are fitted"
    )
    args = parser.parse_args()
    for name, table in tables.items():
        if args.table in (None, name):
            table(args.seeds)
