"""One large input: time, memory, a second core, and the papers' methods."""

import pickle
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

import generated
import swarmsum
from corpora import real_english, topics
from swarmsum.solvers import Acs, DpsoEda
from swarmsum.text import lexicon
from timing import least_seconds, ms, seconds, times

SHAPES = {
    "one document": lambda count: (["\n\n".join(generated.paragraphs(count))], {"words": 250}),
    "one line": lambda count: ([" ".join(generated.sentences(count))], {"words": 250}),
    "a document a sentence": lambda count: (generated.sentences(count), {"words": 250}),
    "`ratio=0.3`": lambda count: (["\n\n".join(generated.paragraphs(count))], {"ratio": 0.3}),
    "real text": lambda _: (real_english(10**9), {"words": 250}),
}
STOPPED = {
    "`acs`": lambda: (generated.sentences(1000), {"solver": Acs(iterations=10**6)}),
    "`dpso-eda`": lambda: (generated.sentences(1000), {"solver": DpsoEda(iterations=10**7)}),
    "`exact`": lambda: (generated.sentences(1000), {"solver": "exact", "words": 3000}),
    "The default, on a million sentences": lambda: SHAPES["one document"](10**6),
}
PEAK = """
import pickle, sys, swarmsum
documents, budget = pickle.load(sys.stdin.buffer)
swarmsum.summarize(documents, **budget)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def on_multiling(**settings):
    every = topics("multiling2011_en")
    run = lambda: [swarmsum.summarize(topic.documents, words=250, threads=1, **settings) for topic in every]  # noqa: E731
    return least_seconds(run, 5), sum(len(each.text.split()) for topic in every for each in topic.documents)


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        (shape, count)
        for shape in SHAPES
        for count in (100_000, 1_000_000)[: 1 if shape == "real text" else 2]
    ],
)
def test_default(benchmark, row, shape, count):
    documents, budget = SHAPES[shape](count)
    run = partial(swarmsum.summarize, documents, **budget)
    ones = []

    def prepare():
        lexicon._shared_rules.cache_clear()
        ones.append(seconds(partial(run, threads=1)))
        lexicon._shared_rules.cache_clear()

    benchmark.pedantic(partial(run, threads=2), setup=prepare, rounds=3 if count < 10**6 else 1)
    two, one = benchmark.stats["min"], min(ones)
    given = pickle.dumps((documents, budget))
    peak = int(
        subprocess.run([sys.executable, "-c", PEAK], input=given, capture_output=True, check=True).stdout
    )
    words = f"{sum(len(text.split()) for text in documents) / 1e6:.1f} million"
    header = "Input | Words | Seconds on one core | Gain from a second | Peak memory"
    row(header, shape, words, f"{one:.2f}", times(one / two), f"{peak / 1024:,.0f} MB")


@pytest.mark.parametrize("method", ["mds-acs", "dpso-eda", "dpso-eda-mean"])
def test_papers(benchmark, row, method):
    documents = real_english(215_000)
    count = len(swarmsum.Collection(documents).sentences)
    benchmark.pedantic(partial(swarmsum.summarize, documents, words=250, method=method, threads=1), rounds=2)
    elapsed, topic = benchmark.stats["min"], on_multiling(method=method)[0] / 10
    row(
        f"Method | ms for {count:,} sentences | Beside a MultiLing topic",
        f"`{method}`",
        ms(elapsed),
        times(elapsed / topic),
    )


@pytest.mark.parametrize("label", STOPPED)
def test_ctrl_c(benchmark, row, label):
    documents, settings = STOPPED[label]()
    delays = []

    def run():
        after = 0.2 + 0.11 * len(delays)
        threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
        started = time.perf_counter()
        with pytest.raises(KeyboardInterrupt):
            swarmsum.summarize(documents, **settings)
        delays.append(time.perf_counter() - started - after)

    benchmark.pedantic(run, rounds=5)
    row("Ctrl-C during | Longest wait, ms", label, ms(max(delays)))
