"""Stories beside scikit-learn, points beside a plain summary, and how both grow. The caches start empty."""

import pickle
import random
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

import swarmsum
from caches import forget_words
from group_quality import peer_tree
from group_scores import news_pile
from shared_data import records
from timing import least_seconds, ms, race, times

CUT = 0.73
MEASURE = """
import pickle, sys, time, swarmsum
texts = pickle.load(open(sys.argv[1], "rb"))
started = time.perf_counter()
stories = swarmsum.stories(texts)
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.perf_counter() - started, int(peak) * 1024, len(stories))
"""


def on_a_matrix(texts):
    return fcluster(peer_tree(texts, "en"), CUT, "distance")


def on_dense_vectors(texts):
    vectors = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts).toarray()
    return AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=CUT
    ).fit_predict(vectors)


def with_summaries(texts):
    labels = on_a_matrix(texts)
    return [
        swarmsum.summarize([texts[index] for index in np.flatnonzero(labels == label)])
        for label in set(labels)
    ]


PEERS = {
    "Groups alone, from a matrix of sparse cosines": on_a_matrix,
    "Groups alone, by `AgglomerativeClustering` on the vectors": on_dense_vectors,
    "The first, then `summarize` on each group": with_summaries,
}


def articles(count):
    """The openings of real articles. Each further round of them has its own spelling of the longer words, so
    that stories and vocabulary grow as a real pile's do."""
    openings = [each["text"][:2000].split() for each in records("gold/news_stories")]
    texts = []
    for index in range(count):
        round_, own = divmod(index, len(openings))
        mark = "".join("bcdfghklmn"[int(digit)] for digit in str(round_))
        texts.append(
            " ".join(word[:2] + mark + word[2:] if len(word) > 5 else word for word in openings[own])
        )
    return texts


def reviews(count):
    """Five real sentences each, drawn from reviews of headsets."""
    whole = defaultdict(list)
    for clause in records("gold/review_aspects"):
        if clause["category"] == "bluetooth":
            whole[clause["review"]].append(clause["text"])
    sentences = [each.text for each in swarmsum.Collection(map(" ".join, whole.values())).sentences]
    generator = random.Random(0)
    return [" ".join(generator.sample(sentences, 5)) for _ in range(count)]


@pytest.mark.parametrize("peer", PEERS)
def test_stories_beside_scikit_learn(benchmark, row, peer):
    documents = news_pile()[0][:1000]
    texts = [f"{each.title}\n\n{each.text}" for each in documents]
    ours, theirs = race(
        benchmark, lambda: swarmsum.stories(documents), lambda: PEERS[peer](texts), 2, forget_words
    )
    row(
        "Peer, on 1,000 articles | Its ms | `stories`, ms | Faster by",
        peer,
        ms(theirs),
        ms(ours),
        times(theirs / ours),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
@pytest.mark.parametrize("count", [10_000, 100_000])
def test_stories_grow_near_linearly(tmp_path, row, count):
    (path := tmp_path / "texts").write_bytes(pickle.dumps(articles(count)))
    seconds, peak, stories = map(
        float, subprocess.check_output([sys.executable, "-c", MEASURE, path]).split()
    )
    row(
        "Articles | Stories | Seconds | Peak MB",
        f"{count:,}",
        f"{stories:,.0f}",
        f"{seconds:.1f}",
        f"{peak / 1e6:,.0f}",
    )


@pytest.mark.parametrize("count", [1000, 10_000, 100_000])
def test_points_beside_a_summary(row, count):
    texts = reviews(count)
    ours, plain = (
        least_seconds(lambda job=job: job(texts), 2, forget_words)
        for job in (swarmsum.points, swarmsum.summarize)
    )
    row(
        "Reviews | `points`, ms | `summarize`, ms | Ratio",
        f"{count:,}",
        ms(ours),
        ms(plain),
        times(ours / plain),
    )
