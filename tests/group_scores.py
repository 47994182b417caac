"""Piles whose stories are known, and the scores of stories and of points."""

import random
from collections import Counter, defaultdict
from statistics import harmonic_mean, mean

from shared_data import records
from swarmsum import Document


def news_pile(dated=True):
    articles = records("gold/news_stories")
    documents = [
        Document(each["text"], title=each["title"], date=each["date"] if dated else None) for each in articles
    ]
    return documents, [each["story"] for each in articles]


def topic_pile(corpus):
    """A corpus's distinct documents, shuffled, and their topics."""
    topics = {text: topic["id"] for topic in records(f"corpora/{corpus}") for text in topic["documents"]}
    texts = random.Random(0).sample(list(topics), len(topics))
    return [Document(text) for text in texts], [topics[text] for text in texts]


def small_piles(documents, truth, size=20, count=20):
    """Whole stories drawn at random, until each pile has at least `size` documents."""
    generator, stories = random.Random(1), sorted(set(truth))
    for _ in range(count):
        chosen = []
        for story in generator.sample(stories, len(stories)):
            chosen += [index for index, own in enumerate(truth) if own == story]
            if len(chosen) >= size:
                break
        yield [documents[index] for index in chosen], [truth[index] for index in chosen]


def dominated_piles(documents, truth, others=3):
    """Each of the ten largest stories, with one document from each of some other stories."""
    generator, members = random.Random(3), defaultdict(list)
    for index, story in enumerate(truth):
        members[story].append(index)
    for story in sorted(members, key=lambda story: -len(members[story]))[:10]:
        strangers = generator.sample([other for other in members if other != story], others)
        chosen = members[story] + [generator.choice(members[other]) for other in strangers]
        yield [documents[index] for index in chosen], [truth[index] for index in chosen]


def labels_of(stories):
    labels = {index: number for number, story in enumerate(stories) for index in story.documents}
    return [labels[index] for index in range(len(labels))]


def b_cubed(labels, truth):
    """F1, from 0 to 100."""
    pairs = list(zip(labels, truth, strict=True))
    both, found, true = Counter(pairs), Counter(labels), Counter(truth)
    precision = sum(both[pair] / found[pair[0]] for pair in pairs) / len(pairs)
    recall = sum(both[pair] / true[pair[1]] for pair in pairs) / len(pairs)
    return 100 * harmonic_mean([precision, recall])


def key_point_scores(points, matches):
    """Precision, recall and F. Each of the five largest points, which are lists of documents, takes the key
    point not yet taken that most of them match. Documents that match none are left out."""
    taken, right, judged = set(), [], []
    for point in sorted(points, key=len, reverse=True)[:5]:
        votes = Counter(key for index in point for key in matches[index] if key not in taken)
        taken.add(best := max(sorted(votes), key=votes.get, default=None))
        right += [index for index in point if best in matches[index]]
        judged += [best in matches[index] for index in point if matches[index]]
    precision, recall = mean(judged or [0]), len(set(right)) / sum(map(bool, matches))
    return precision, recall, harmonic_mean([precision, recall])
