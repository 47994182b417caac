"""From raw text to summary on one thread, language detection included, beside the peers.

Each topic is timed the first time that the process's caches see it, after they were warmed up on other text.
"""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean, median

import pytest
from tokenizers import ByteLevelBPETokenizer

import oracle
import peers
import swarmsum
from caches import MOST_TOPICS, WARM_UP, start_afresh
from corpora import real_english, topics
from samples import Instance
from swarmsum.solvers import Acs, DpsoEda
from timing import ms, race, seconds, times


def ours(topic, **settings):
    with suppress(swarmsum.errors.NothingFitsError):
        swarmsum.summarize([each.text for each in topic.documents], words=topic.words, threads=1, **settings)


def asked(topic):
    ours(topic, query=topic.query)


def seen_once(benchmark, corpus, work, peer, rounds=5, method="coverage"):
    """The median seconds that each takes for a topic. They take turns, a corpus at a time."""
    chosen, their_times = topics(corpus)[:MOST_TOPICS], []

    def prepare():
        their_times.append(seconds(lambda: [peer(topic) for topic in chosen]))
        start_afresh(chosen[0].language, method)
        work(topics(WARM_UP[chosen[0].language][0])[0])

    benchmark.pedantic(lambda: [work(topic) for topic in chosen], setup=prepare, rounds=rounds)
    return benchmark.stats["median"] / len(chosen), median(their_times) / len(chosen)


def lede_crate_seconds(corpus):
    chosen = topics(corpus)[:MOST_TOPICS]
    records = "".join(f"{topic.words * peers.CHARS_PER_WORD} {peers.joined(topic)}\0" for topic in chosen)
    command, folder = ["cargo", "run", "--quiet", "--release"], Path(__file__).parent / "lede_crate"
    result = subprocess.run(command, cwd=folder, input=records.encode(), capture_output=True, check=True)
    return float(result.stdout) / len(chosen)


@pytest.mark.parametrize(
    "corpus",
    [
        "multiling2011_en",
        "allsides_full",
        "neus",
        "fewsum_amazon",
        "opinosis",
        "scisumm",
        "ant_clusters",
        "vcsum",
        "qmsum_segment",
        "hotpotqa_fit",
    ],
)
def test_default_beside_lede(benchmark, row, corpus):
    crate = lede_crate_seconds(corpus)
    mine, lede = seen_once(benchmark, corpus, asked, peers.lede)
    words = round(
        fmean(swarmsum._core.count_words(peers.joined(topic)) for topic in topics(corpus)[:MOST_TOPICS]), -1
    )
    header = "Corpus | Words in a topic | Milliseconds | Faster than lede | Faster than lede's crate"
    row(header, f"`{corpus}`", f"{words:,.0f}", ms(mine), times(lede / mine), times(crate / mine))


@pytest.mark.parametrize("method", swarmsum.methods.METHODS)
def test_methods_beside_lexrank(benchmark, row, method):
    mine, lexrank = seen_once(
        benchmark, "multiling2011_en", partial(ours, method=method), peers.lexrank, 3, method
    )
    row("Method | Milliseconds | Faster than LexRank", f"`{method}`", ms(mine), times(lexrank / mine))


def test_a_query_beside_none(benchmark, row):
    def run(work):
        start_afresh("en")
        return seconds(lambda: [work(topic) for topic in topics("hotpotqa_fit")])

    ratios = []
    benchmark.pedantic(lambda: ratios.append(run(asked) / run(ours)), rounds=5)
    row(
        "Comparison | Ratio", "Time with a query, over time without, on `hotpotqa_fit`", times(median(ratios))
    )


def test_two_threads_beside_one(benchmark, row):
    def run(threads):
        start_afresh("en")
        with ThreadPoolExecutor(threads) as pool:
            return seconds(lambda: list(pool.map(ours, topics("allsides_full"))))

    gains = []
    benchmark.pedantic(lambda: gains.append(run(1) / run(2)), rounds=5)
    row(
        "Comparison | Ratio",
        "Speed of two Python threads, over one's, on `allsides_full`",
        times(median(gains)),
    )


@pytest.mark.parametrize("words", [15_000, 150_000])
def test_packing_beside_lede(benchmark, row, words):
    import lede

    documents, tokenizer = real_english(words), ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(documents, vocab_size=8000, show_progress=False)
    settings = {
        "query": "How were the earthquake's survivors helped?",
        "count_tokens": lambda text: len(tokenizer.encode(text)),
    }
    benchmark.pedantic(
        partial(swarmsum.summarize, documents, tokens=4000, threads=1, **settings),
        setup=partial(start_afresh, "en"),
        rounds=3,
    )
    mine, theirs = benchmark.stats["median"], seconds(lede.summarize, "\n\n".join(documents), 24_000)
    row(
        "Packed into 4,000 tokens for a query | Milliseconds | Faster than lede",
        f"{words:,} words",
        ms(mine),
        times(theirs / mine),
    )


@pytest.mark.parametrize(
    ("method", "solver"),
    [("mds-acs", Acs(iterations=1)), ("dpso-eda", DpsoEda(iterations=20))],
    ids=["colony", "swarm"],
)
def test_core_beside_numpy(benchmark, row, method, solver):
    instance = Instance.random(0, documents=6, sentences=10, budget=100)

    def in_numpy():
        if method == "mds-acs":
            value = oracle.word_coverage(instance.words, swarmsum.methods.MdsAcs())
            return oracle.colony(value, instance.costs, instance.budget, solver, 0)
        return oracle.swarm(
            oracle.heronian(instance.sentences, False), instance.costs, instance.budget, solver, 0
        )

    ours, numpy = race(
        benchmark,
        partial(swarmsum.summarize, **instance.arguments, method=method, solver=solver),
        in_numpy,
        1,
    )
    row(
        "Solver, on 60 sentences | Faster than its NumPy rendering",
        f"`{solver.signature}`",
        times(numpy / ours),
    )
