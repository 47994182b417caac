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
from caches import forget_words
from corpora import real_english
from swarmsum.solvers import Acs, DpsoEda
from timing import ms, seconds, times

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
        forget_words()
        ones.append(seconds(partial(run, threads=1)))
        forget_words()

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
    run = partial(swarmsum.summarize, documents, words=250, method=method, threads=1)
    benchmark.pedantic(run, setup=forget_words, rounds=2)
    row(f"Method | ms for {count:,} sentences", f"`{method}`", ms(benchmark.stats["min"]))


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
