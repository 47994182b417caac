"""A topic's examples, from the core's own features."""

import zlib

import numpy as np

from ... import _core
from ...analysed import Source
from ...errors import InputError
from ...evaluation.corpora import Topic
from ...records import Documents, as_documents
from ...settings import DEFAULTS
from ...text.splitting import scan, sentences_at
from .training import Examples, Floats

_MOST_UNUSED_CONCEPTS = 1500
_SAMPLES_SHARE = 0.2
# How much of a sentence that holds the answer a summary is taken to need.
_ANSWER_SHARE = 0.8


def topic_examples(topic: Topic, seed: int) -> Examples | None:
    """Of sentences if the topic has a query, and otherwise of concepts. None if it offers none."""
    if not topic.references and not (topic.query and topic.answers):
        raise InputError(
            f"topic {topic.id} has nothing to learn from: give it references, or a query and answers"
        )
    random = np.random.default_rng([seed, zlib.crc32(topic.id.encode(errors="replace"))])
    count = len(topic.documents)
    if topic.query is not None or count == 1:
        return _examples(topic, topic.documents, random)
    # In a corpus the number of documents goes with the genre. Samples of a topic's documents keep
    # the model from taking one for the other.
    sizes = [1, max(count // 4, 2), count // 2] if count > 3 else [1]
    parts = []
    for size in (count, *sizes):
        sample = [topic.documents[index] for index in sorted(random.choice(count, size, replace=False))]
        if examples := _examples(topic, sample, random):
            share = 1 - _SAMPLES_SHARE if size == count else _SAMPLES_SHARE / len(sizes)
            parts.append(examples.scaled(share))
    return Examples.concatenate(parts) if parts else None


def _examples(topic: Topic, documents: Documents, random: np.random.Generator) -> Examples | None:
    settings = DEFAULTS.updated(language=topic.language)
    source = Source(as_documents(documents), settings)
    analysed = source.analysed(settings)
    references = scan(as_documents(topic.references), source.language)
    budget = topic.words or max(references.words / max(len(topic.references), 1), 1)
    arguments = analysed.core, references, analysed.lexicon, budget
    if topic.query is None:
        features, targets = _core.concept_examples(*arguments)
    else:
        features, targets = _core.query_examples(*arguments, analysed.query(topic.query))
    if not len(targets):
        return None
    features = features.reshape(len(targets), -1)
    if topic.query is None:
        return _thinned(Examples(features, targets, _concept_weights(features)), random)
    sentences = sentences_at(source.documents, source.text.spans())
    if not topic.references:
        holds = [any(answer in sentence.text for answer in topic.answers) for sentence in sentences]
        targets = np.array(holds, np.float32) * np.float32(_ANSWER_SHARE / max(sum(holds), 1))
    lengths: Floats = np.array([len(sentence.text) for sentence in sentences], np.float32)
    return Examples(features, targets, lengths).scaled(source.text.words / float(lengths.sum()) / budget)


def _column(features: Floats, name: str) -> Floats:
    return features[:, _core.model_layout()[0][0].index(name)]


def _concept_weights(features: Floats) -> Floats:
    """Topics count alike. Pairs, and the sentences that stand a chance, decide a summary and count most."""
    kind = 0.25 + 0.75 * _column(features, "is_pair")
    weights = kind * (
        0.15 + _column(features, "highest_centrality") ** 2 + _column(features, "earliest_rank")
    )
    shares: Floats = weights / weights.sum()
    return shares


def _thinned(examples: Examples, random: np.random.Generator) -> Examples:
    """Most concepts occur once and are in no summary. A sample of them, weighted up, stands for all."""
    features, targets, weights = examples
    is_unused = (targets == 0) & (_column(features, "log_count") == 0)
    share = min(1.0, _MOST_UNUSED_CONCEPTS / max(int(is_unused.sum()), 1))
    kept = ~is_unused | (random.random(len(targets)) < share)
    return Examples(features[kept], targets[kept], np.where(is_unused, weights / share, weights)[kept])
