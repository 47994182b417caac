"""From raw text to summary on one thread, language detection included, beside the peers."""

import subprocess
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean

import pytest
from tokenizers import ByteLevelBPETokenizer

import oracle
import peers
import swarmsum
from corpora import real_english, topics
from samples import Instance
from swarmsum.solvers import Acs, DpsoEda
from swarmsum.text import lexicon
from timing import ms, race, times

ENGLISH = ("multiling2011_en", "neus", "opinosis", "fewsum_amazon", "scitldr", "scisumm", "squality_plot")
OTHER = "Measure | This, ms | That, ms | This / that"


def texts_of(corpus):
    return [([each.text for each in topic.documents], topic) for topic in topics(corpus)]


def summarize_all(corpus, ask=False, **settings):
    inputs = texts_of(corpus)

    def run():
        for texts, topic in inputs:
            with suppress(swarmsum.InputError):  # In a few topics no sentence fits.
                swarmsum.summarize(
                    texts, words=topic.words, query=topic.query if ask else None, threads=1, **settings
                )

    return run


def for_all(corpus, peer):
    return lambda: [peer(topic) for topic in topics(corpus)]


def analyse_all(corpus, cold, **settings):
    """Splitting and analysis. When `cold`, each topic's every word is new."""
    inputs = texts_of(corpus)

    def run():
        for texts, _ in inputs:
            if cold:
                lexicon._shared_lexicon.cache_clear()
            swarmsum.Collection(texts, threads=1, **settings)

    return run


def lede_crate_seconds(corpus):
    records = "".join(
        f"{topic.words * peers.CHARS_PER_WORD} {peers.joined(topic)}\0" for topic in topics(corpus)
    )
    command = ["cargo", "run", "--quiet", "--release"]
    folder = Path(__file__).parent / "lede_crate"
    return float(
        subprocess.run(command, cwd=folder, input=records.encode(), capture_output=True, check=True).stdout
    )


@pytest.mark.parametrize("corpus", ENGLISH)
def test_default_beside_lede(benchmark, row, corpus):
    crate = lede_crate_seconds(corpus)
    ours, lede = race(benchmark, summarize_all(corpus), for_all(corpus, peers.lede))
    count = len(topics(corpus))
    words = round(fmean(len(peers.joined(topic).split()) for topic in topics(corpus)), -1)
    header = "Corpus | Words a topic | ms a topic | Faster than lede | Faster than lede's crate"
    row(header, f"`{corpus}`", f"{words:,.0f}", ms(ours / count), times(lede / ours), times(crate / ours))


@pytest.mark.parametrize("method", swarmsum.methods.METHODS)
def test_methods_beside_lexrank(benchmark, row, method):
    corpus = "multiling2011_en"
    ours, lexrank = race(benchmark, summarize_all(corpus, method=method), for_all(corpus, peers.lexrank), 3)
    row(
        "Method | ms a topic | LexRank, ms | Faster by",
        f"`{method}`",
        ms(ours / 10),
        ms(lexrank / 10),
        times(lexrank / ours),
    )


@pytest.mark.parametrize("cold", [False, True], ids=["warm", "cold"])
def test_analysis_beside_lede(benchmark, row, cold):
    ours, lede = race(
        benchmark, analyse_all("multiling2011_en", cold), for_all("multiling2011_en", peers.lede)
    )
    label = f"Splitting and analysis, {'cold' if cold else 'warm'} / all of lede"
    row(OTHER, label, ms(ours / 10), ms(lede / 10), f"{ours / lede:.2f}")


def test_cold_default_beside_lede(benchmark, row):
    inputs = texts_of("multiling2011_en")

    def run():
        for texts, topic in inputs:
            lexicon._shared_lexicon.cache_clear()
            swarmsum.summarize(texts, words=topic.words, threads=1)

    ours, lede = race(benchmark, run, for_all("multiling2011_en", peers.lede))
    row(OTHER, "The default, cold / lede", ms(ours / 10), ms(lede / 10), f"{ours / lede:.2f}")


def test_arabic_roots_beside_english(benchmark, row):
    arabic, english = race(
        benchmark, *(analyse_all(f"multiling2011_{code}", True, method="mds-acs") for code in ("ar", "en"))
    )
    row(
        OTHER,
        "Arabic analysis with roots / English, both cold",
        ms(arabic / 10),
        ms(english / 10),
        f"{arabic / english:.2f}",
    )


@pytest.mark.parametrize("corpus", ["xquad_en", "squality_query"])
def test_query_beside_none(benchmark, row, corpus):
    asked, plain = race(benchmark, summarize_all(corpus, ask=True), summarize_all(corpus))
    count = len(topics(corpus))
    row(
        OTHER,
        f"With a query / without, `{corpus}`",
        ms(asked / count),
        ms(plain / count),
        f"{asked / plain:.2f}",
    )


@pytest.mark.parametrize(
    ("corpus", "ask"), [("xquad_en", True), ("squality_query", True), ("multiling2011_en", False)]
)
def test_collection_beside_raw_text(benchmark, row, corpus, ask):
    collections = [(swarmsum.Collection(texts, threads=1), topic) for texts, topic in texts_of(corpus)]

    def again():
        for collection, topic in collections:
            collection.summarize(words=topic.words, query=topic.query)

    ours, raw = race(benchmark, again, summarize_all(corpus, ask))
    count = len(collections)
    row(
        OTHER,
        f"From raw text / from a `Collection`, `{corpus}`",
        ms(raw / count),
        ms(ours / count),
        f"{raw / ours:.2f}",
    )


@pytest.mark.parametrize("unit", ["words", "tokens"])
def test_packing_beside_lede(benchmark, row, unit):
    import lede

    documents, budget = real_english(100_000), {unit: 4000}
    if unit == "tokens":
        tokenizer = ByteLevelBPETokenizer()
        tokenizer.train_from_iterator(documents, vocab_size=8000, show_progress=False)
        budget["count_tokens"] = lambda text: len(tokenizer.encode(text))
    pack = partial(
        swarmsum.summarize,
        documents,
        query="How were the earthquake's survivors helped?",
        threads=1,
        **budget,
    )
    ours, theirs = race(benchmark, pack, partial(lede.summarize, "\n\n".join(documents), 24_000), 3)
    row(
        OTHER,
        f"100,000 words into 4,000 {unit}, with a query / lede",
        ms(ours),
        ms(theirs),
        f"{ours / theirs:.2f}",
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
        OTHER,
        f"The NumPy rendering / the core, `{solver.signature}` on 60 sentences",
        ms(numpy),
        ms(ours),
        f"{numpy / ours:,.0f}",
    )
