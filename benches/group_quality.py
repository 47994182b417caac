"""Stories and points beside scikit-learn's average-link clustering of tf-idf cosines. Prints Markdown tables.

PYTHONPATH=tests python benches/group_quality.py [stories] [points] [aspects]
"""

import sys
from collections import defaultdict
from functools import partial
from statistics import mean

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer

import swarmsum
from group_scores import (
    b_cubed,
    dominated_piles,
    key_point_scores,
    labels_of,
    news_pile,
    small_piles,
    topic_pile,
)
from shared_data import records

CUTS = np.arange(0.02, 0.6, 0.01)
# The story constants were chosen on news_stories and these.
CORPORA = (
    "neus",
    "allsides_full",
    "allsides_wide",
    "ant_clusters",
    *(f"multiling2011_{code}" for code in ("en", "ar", "cs", "el")),
)
# No constant was chosen on these.
UNSEEN = ("neus_train",)


def peer_tree(texts, language):
    vectors = TfidfVectorizer(
        sublinear_tf=True, stop_words="english" if language == "en" else None
    ).fit_transform(texts)
    return linkage(squareform((1 - (vectors @ vectors.T).toarray()).clip(0), checks=False), "average")


def compare(piles, language):
    """Our mean score, and the peer's under the cut that is best for these very piles."""
    ours, theirs = [], []
    for documents, truth in piles:
        ours.append(b_cubed(labels_of(swarmsum.stories(documents, method="lead")), truth))
        tree = peer_tree([f"{each.title or ''}\n{each.text}" for each in documents], language)
        theirs.append([b_cubed(fcluster(tree, 1 - cut, "distance"), truth) for cut in CUTS])
    return mean(ours), np.mean(theirs, axis=0).max()


def stories_table():
    print(
        "| Pile | Documents | Whole | Peer | Piles of 20 | Peer | Mostly one story | Peer |\n"
        + "|---" * 8
        + "|"
    )
    piles = {"news_stories": (news_pile(), "en"), "news_stories, no dates": (news_pile(dated=False), "en")}
    piles |= {
        name: (topic_pile(name), records(f"corpora/{name}")[0]["language"]) for name in CORPORA + UNSEEN
    }
    rows = []
    for name, (pile, language) in piles.items():
        kinds = [pile], small_piles(*pile), dominated_piles(*pile)
        rows.append([score for kind in kinds for score in compare(kind, language)])
        print(f"| {name} | {len(pile[1]):,} |", *(f"{score:.1f} |" for score in rows[-1]))
    print("| Mean | |", *(f"{score:.1f} |" for score in np.mean(rows, axis=0)))


def peer_points(group, cut):
    labels = fcluster(peer_tree(group["documents"], "en"), 1 - cut, "distance")
    return [np.flatnonzero(labels == label) for label in set(labels)]


def point_scores(find, groups):
    """Precision, recall, F, how many of the top five points have two documents, and the largest's share."""
    rows = []
    for group in groups:
        found = find(group)
        sizes = [len(point) for point in found]
        shown, largest = min(5, sum(size > 1 for size in sizes)), max(sizes) / len(group["documents"])
        rows.append([*key_point_scores(found, group["matches"]), shown, largest])
    return np.mean(rows, axis=0)


def points_table():
    groups = records("gold/key_points")
    motions = sorted({group["title"] for group in groups})
    # Our constants were chosen on the first half, so the peer's cut is too.
    tuning, other = ([group for group in groups if group["title"] in motions[half::2]] for half in (0, 1))
    cut = max(CUTS[:20], key=lambda cut: point_scores(partial(peer_points, cut=cut), tuning)[2])
    entrants = {
        "swarmsum": lambda group: [point.documents for point in swarmsum.points(group["documents"])],
        "Peer": partial(peer_points, cut=cut),
        "All documents as one point": lambda group: [range(len(group["documents"]))],
    }
    print("| Key points | Motions | Precision | Recall | F | Points | Largest |\n" + "|---" * 7 + "|")
    for half, own in {"Held out": other, "Tuning": tuning}.items():
        for name, find in entrants.items():
            print(f"| {name} | {half} |", *(f"{score:.2f} |" for score in point_scores(find, own)))


def aspect_scores():
    """For each category's 100 reviews: the share of the quotations that are about their point's commonest
    aspect, and the share of the sentences about any aspect that are so counted."""
    categories = defaultdict(lambda: defaultdict(list))
    for clause in records("gold/review_aspects"):
        categories[clause["category"]][clause["review"]].append(clause)
    for reviews in (list(each.values()) for each in categories.values()):
        texts = [" ".join(clause["text"] for clause in review) for review in reviews]
        counted, quoted = set(), []
        for point in swarmsum.points(texts):
            found = {
                (each.document, each.start): aspects_of(each, reviews[each.document])
                for each in point.quotations
            }
            listed = sorted(aspect for own in found.values() for aspect in own)
            commonest = max(listed, key=listed.count, default=None)
            quoted += [commonest in own for own in found.values()]
            counted |= {place for place, own in found.items() if commonest in own}
        sentences = swarmsum.Collection(texts).sentences
        yield (
            mean(quoted),
            len(counted) / sum(bool(aspects_of(each, reviews[each.document])) for each in sentences),
        )


def aspects_of(sentence, clauses):
    aspects, start = set(), 0
    for clause in clauses:
        if start < sentence.end and start + len(clause["text"]) > sentence.start:
            aspects.update(clause["aspects"])
        start += len(clause["text"]) + 1
    return aspects - {"None"}


def aspects_table():
    precision, recall = np.mean(list(aspect_scores()), axis=0)
    print("| Review aspects | Precision | Recall |\n|---|---|---|")
    print(f"| swarmsum | {precision:.2f} | {recall:.2f} |")


if __name__ == "__main__":
    tables = {"stories": stories_table, "points": points_table, "aspects": aspects_table}
    for name in sys.argv[1:] or tables:
        tables[name]()
        print()
