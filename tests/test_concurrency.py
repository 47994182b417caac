"""swarmsum inside other people's threads, pools and long-lived processes."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from batch_samples import group
from swarmsum import Collection, Document, InputError, Summarizer, methods, solvers, summarize

ARABIC = [
    "أغلقت العاصفة الميناء يوم الاثنين. أعاد المجلس فتح السوق بعد الفيضان. وصلت السفن في الصباح الباكر."
]
# Enough text to be shared among threads.
LARGE = [text for seed in range(600) for text in group(seed)]
CALLS = [
    *((group(n), {"method": name}) for n, name in enumerate(["coverage", "mds-acs", "dpso-eda", "centroid"])),
    (group(5), {"query": "ferry", "known": group(5)[0]}),
    (group(6), {"stemmer": "porter", "seed": 3}),
    (ARABIC, {"stemmer": "root"}),
    (ARABIC, {}),
    (LARGE, {"threads": 2}),
]


def call(number):
    documents, settings = CALLS[number]
    return summarize(documents, words=30, **settings)


@pytest.fixture(scope="module")
def expected():
    """Having made these, this process has used its caches and its threads."""
    return list(map(call, range(len(CALLS))))


@pytest.fixture
def threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads(expected, threads):
    assert list(threads.map(call, [*range(len(CALLS))] * 4)) == expected * 4


def test_threads_that_share_a_summarizer_and_meet_new_words(threads):
    summarizer = Summarizer(words=30, language="en")
    groups = [[*group(n), " ".join(f"walk{n}x{k}ing" for k in range(300))] for n in range(300)]
    assert list(threads.map(summarizer, groups)) == list(map(summarizer, groups))


def test_threads_that_share_a_collection(threads):
    documents = group(1, sentences=40)
    stemmers = [None, "porter", str.lower, str.upper, str.title]
    asked = [{"query": query, "stemmer": name} for query in (None, "ferry", "storm") for name in stemmers] * 8
    collection = Collection(documents, words=30)
    results = threads.map(lambda settings: collection.summarize(**settings), asked)
    assert list(results) == [summarize(documents, words=30, **settings) for settings in asked]


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_pools_started_after_the_parent_has_summarized(expected, start):
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map_async(call, range(len(CALLS)), chunksize=1).get(60) == expected
        with pytest.raises(InputError, match="no sentence fits"):
            pool.apply_async(Summarizer(words=1), [group(1)]).get(60)


def test_datasets_map(expected):
    datasets = pytest.importorskip("datasets")
    summarizer = Summarizer(words=30, threads=2)
    groups = [LARGE, ARABIC, *map(group, range(20))]
    dataset = datasets.Dataset.from_dict({"documents": groups})
    mapped = dataset.map(lambda row: {"summary": summarizer(row["documents"]).text}, num_proc=2)
    assert list(mapped["summary"]) == [summarizer(each).text for each in groups]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"method": "mds-acs"},
        {"method": "dpso-eda", "solver": "dpso-eda"},
        {"method": "mds-acs", "solver": "acs"},
        {"method": methods.MdsAcs(alpha=0.3), "solver": solvers.Acs(), "seed": 7},
        {"tokens": 200, "count_tokens": len, "stemmer": str.lower, "stop_words": ["the"]},
        {"ratio": 0.2, "query": "ferry", "known": group(2), "language": "English", "effort": 2},
    ],
)
def test_settings_and_results_pickle(settings):
    documents = [Document(text, f"{n}.txt", {"page": n}) for n, text in enumerate(group(1))]
    summarizer = Summarizer(**settings)
    summary = summarizer(documents)
    assert copied(summarizer) == summarizer
    assert copied(summarizer)(documents) == summary
    assert copied(Collection(documents, **settings)).summarize() == summary
    assert (copied(summary), copied(summary).documents) == (summary, tuple(documents))


def test_errors_pickle():
    with pytest.raises(InputError) as caught:
        summarize(group(1), words=1)
    error = copied(caught.value)
    assert (type(error), str(error)) == (caught.type, str(caught.value))


NEW_WORDS = """
import psutil, swarmsum
summarizer = swarmsum.Summarizer(words=6, language="en")
for n in range(100_000):
    name = format(n, "o").translate(str.maketrans("01234567", "bdfgklmp"))
    summarizer(f"The {name}ar met a {name}ir. Then {name}or saw {name}ur.")
    if n % 1000 == 0:
        print(psutil.Process().memory_info().rss)
"""


def test_memory_is_flat_over_calls_with_ever_new_words():
    output = subprocess.run([sys.executable, "-c", NEW_WORDS], capture_output=True, check=True).stdout
    sizes = list(map(int, output.split()))
    # The cache of words has filled several times by then. 30 bytes lost in each later call would show.
    assert max(sizes[30:]) - max(sizes[:30]) < 2_000_000
