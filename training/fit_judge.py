"""Fitting the judge: how common each word is, each sentence's faults, and which ones say the same."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression

from fit_landmarks import fit_landmarks
from labelled import Labelled
from readings import Reading, read
from swarmsum import Document, _core
from swarmsum.evaluation.corpora import Topic
from swarmsum.model.fitting.examples import analyse
from swarmsum.model.fitting.training import Examples, Floats, Recipe, train
from swarmsum.model.judge import NETWORKS, Judge
from swarmsum.model.networks import Network, feature_names

WORDING_SLOTS, LANDMARK_SLOTS, COMMONNESS_SLOTS, WEIGHT_STEP = _core.TABLES
FAULTS = ("junk", "lost", "needs")
LANGUAGES = ["en", "ar"]
"""Those with enough labels for their words to have weights."""

FITNESS = Recipe(units=16, weight_decay=1.5, steps=2000)
PAIRS = Recipe(units=16, weight_decay=0.6, steps=2000)
INNER_FOLDS = 3
WORDING_STRENGTH = 0.5
LEAST_TOPICS = 200
LEAST_HOLDERS = 3
# What the labelled sentences count for when they stand in for a language that has no labels.
STAND_IN_SHARE = 0.25
VARIANT_SHARE = 0.5

NO_LANDMARKS = bytes(3 * LANDMARK_SLOTS)
BLANK: dict[str, Network] = {
    name: {"hidden": {}, "bias": [], "output": [], "output_bias": -3.0} for name in NETWORKS
}


def commonness(corpora: Sequence[Sequence[Topic]]) -> bytes:
    """For each word's hash, the log of the share of its language's topics that have it, from 0 to 255."""
    blank = Judge(BLANK, bytes(3 * WORDING_SLOTS + COMMONNESS_SLOTS) + NO_LANDMARKS, [])
    holders: dict[str | None, NDArray[np.int32]] = {}
    counts: Counter[str | None] = Counter()
    for topic in {topic.documents[0].text: topic for corpus in corpora for topic in corpus}.values():
        slots = (
            _core.Examples(analyse(topic.documents[:10], topic.language, blank)).word_hashes()
            % COMMONNESS_SLOTS
        )
        holders.setdefault(topic.language, np.zeros(COMMONNESS_SLOTS, np.int32))[slots] += 1
        counts[topic.language] += 1
    table = np.zeros(COMMONNESS_SLOTS)
    for language, held in holders.items():
        if counts[language] >= LEAST_TOPICS:
            share = np.where(held >= LEAST_HOLDERS, held / counts[language], 0)
            table = np.maximum(table, np.log1p(300 * share) / np.log1p(300))
    return np.round(255 * table).astype(np.uint8).tobytes()


def fit_judge(topics: Sequence[Labelled], commonness: bytes, seed: int = 0) -> Judge:
    blank = Judge(BLANK, bytes(3 * WORDING_SLOTS) + commonness + NO_LANDMARKS, [])
    wordings = [list(_wording_examples(read(topic, blank))) for topic in topics]
    # The networks must see the wording's scores as they will be on new text.
    parts: list[tuple[Floats, Floats, float]] = []
    fold_of = [zlib.crc32(topic.documents[0].text.encode()) % INNER_FOLDS for topic in topics]
    held_out = []
    for fold in range(INNER_FOLDS):
        tables = (
            _wording([each for each, own in zip(wordings, fold_of, strict=True) if own != fold])
            + commonness
            + NO_LANDMARKS
        )
        knowing, unknowing = Judge(BLANK, tables, LANGUAGES), Judge(BLANK, tables, [])
        held_out.append(tables)
        for index, topic in enumerate(topics):
            if fold_of[index] == fold:
                variants = [
                    (read(topic, knowing), 1.0),
                    (read(topic, unknowing, "und" if index % 2 else None), STAND_IN_SHARE),
                    (read(_opening(topic, np.random.default_rng([seed, index])), knowing), VARIANT_SHARE),
                    *((read(each, knowing), VARIANT_SHARE) for each in _one_to_a_line(topic)),
                ]
                parts += [
                    (each.source.fitness().reshape(-1, len(feature_names("junk"))), each.targets(), share)
                    for each, share in variants
                ]
    networks = dict(BLANK)
    for column, name in enumerate(FAULTS):
        examples = [_known(features, targets[:, column], share) for features, targets, share in parts]
        networks[name] = train(Examples.concatenate(examples), feature_names(name), FITNESS, seed)

    judges = [Judge(networks, tables, LANGUAGES) for tables in held_out]
    readings = [read(topic, judges[fold]) for topic, fold in zip(topics, fold_of, strict=True)]
    for name, examples_of in ("antecedent", antecedent_examples), ("same", same_examples):
        networks[name] = train(
            Examples.concatenate(list(map(examples_of, readings))), feature_names(name), PAIRS, seed
        )
    tables = _wording(wordings) + commonness
    judge = Judge(networks, tables + NO_LANDMARKS, LANGUAGES)
    landmarks = fit_landmarks([read(topic, judge) for topic in topics if topic.keys])
    return Judge(networks, tables + _stored(landmarks), LANGUAGES)


def _opening(topic: Labelled, random: np.random.Generator) -> Labelled:
    """Each document's first few sentences, so that a short one's end is not taken for a page's foot."""
    ends = [
        [end for own, _, end in topic.sentences if own == index] or [0]
        for index in range(len(topic.documents))
    ]
    cuts = (own[: random.integers(2, 9)][-1] for own in ends)
    return replace(
        topic,
        documents=[
            replace(each, text=each.text[:cut]) for each, cut in zip(topic.documents, cuts, strict=True)
        ],
    )


def _one_to_a_line(topic: Labelled) -> Iterator[Labelled]:
    """Reviews and tickets often come as the lines of one file."""
    texts = [each.text for each in topic.documents]
    if len(texts) > 2 and not any("\n" in text for text in texts):
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        spans = [(0, starts[index] + start, starts[index] + end) for index, start, end in topic.sentences]
        yield replace(topic, documents=[Document("\n".join(texts))], sentences=spans)


def _known(features: Floats, targets: Floats, share: float) -> Examples:
    """A long topic counts for more than a short one, but not in proportion."""
    is_known = ~np.isnan(targets)
    weights = np.full(is_known.sum(), share * (len(targets) + 20) ** -0.3, np.float32)
    return Examples(features[is_known], targets[is_known], weights)


def _wording_examples(reading: Reading) -> Iterator[tuple[Any, Floats]]:
    for knows_words in (False, True)[: 1 + (reading.topic.language in LANGUAGES)]:
        rows, slots, values = reading.source.wording(knows_words)
        yield csr_matrix((values, (rows, slots)), (len(reading.labels), WORDING_SLOTS)), reading.targets()


def _wording(topics: Sequence[Sequence[tuple[Any, Floats]]]) -> bytes:
    features = vstack([features for topic in topics for features, _ in topic], "csr")
    targets = np.concatenate([targets for topic in topics for _, targets in topic])
    weights = []
    for column in targets.T:
        model = LogisticRegression(
            C=WORDING_STRENGTH, solver="liblinear", dual=True, fit_intercept=False, random_state=0, tol=0.05
        )
        weights.append(model.fit(features[~np.isnan(column)], column[~np.isnan(column)]).coef_[0])
    return _stored(np.array(weights).T)


def _stored(weights: Floats) -> bytes:
    return np.clip(np.round(weights / WEIGHT_STEP), -127, 127).astype(np.int8).tobytes()


def antecedent_examples(reading: Reading) -> Examples:
    (pairs, features), topic, labels = reading.source.antecedents(), reading.topic, reading.labels
    targets = [
        np.nan
        if labels[own] not in topic.needs or labels[other] is None
        else topic.are_same(topic.needs[labels[own]], labels[other])  # type: ignore[index, arg-type]
        for own, other in pairs
    ]
    return _known(features.reshape(-1, len(feature_names("antecedent"))), np.array(targets, np.float32), 1.0)


def same_examples(reading: Reading) -> Examples:
    (pairs, features), topic = reading.source.same_points(), reading.topic
    sound = [None if label in topic.junk else label for label in reading.labels]
    targets = [
        np.nan if (one := sound[own]) is None or (two := sound[other]) is None else topic.are_same(one, two)
        for own, other in pairs
    ]
    return _known(features.reshape(-1, len(feature_names("same"))), np.array(targets, np.float32), 1.0)
