"""A topic's examples, from the core's own features."""

import zlib
from collections.abc import Sequence

import numpy as np

from ... import _core
from ...api.request import material_for
from ...errors import InputError
from ...evaluation.corpora import Topic
from ...records import Document, as_documents
from ...settings import DEFAULTS
from ..judge import Judge
from ..networks import feature_names
from .training import Examples, Floats

_ROWS_PER_TOPIC = 600
_SAMPLES_SHARE = 0.2
_UNRELATED_SHARE = 0.6
_MIXED_SHARE = 0.5
_KEYWORDS_SHARE = 0.15
_SENTENCES_PER_TOPIC = 150
# A sentence helps to answer from this share of its word pairs in the references, and surely from that.
_HELPFUL_SHARES = (0.08, 0.6)
# What a supporting sentence counts for, where another holds the answer itself.
_SUPPORT_SHARE = 0.8


def analyse(documents: Sequence[Document], language: str | None, judge: Judge) -> _core.Analysis:
    material = material_for(as_documents(documents), DEFAULTS.updated(language=language, threads=1))
    return _core.Analysis(material._replace(judge=judge.core))


def random_for(topic: Topic, seed: int) -> np.random.Generator:
    if not topic.references and not (topic.query and (topic.answers or topic.supporting)):
        raise InputError(
            f"topic {topic.id} has nothing to learn from: give it references, or a query and answers"
        )
    return np.random.default_rng([seed, zlib.crc32(topic.id.encode(errors="replace"))])


def network_for(topic: Topic, judge: Judge) -> str:
    """The one that a summary of the topic would use."""
    if topic.query is not None:
        return "query"
    is_conversation = _core.Examples(analyse(topic.documents, topic.language, judge)).is_conversation()
    return "conversation" if is_conversation else "general"


def concept_examples(topic: Topic, network: str, judge: Judge, seed: int) -> list[Examples]:
    """Their weights sum to 1, unless the topic has no words."""
    random, count = random_for(topic, seed), len(topic.documents)
    budget = topic.words or max(float(np.mean([_core.count_words(each) for each in topic.references])), 1.0)
    # In a corpus the number of documents goes with the genre. Samples of a topic's documents keep
    # the model from taking one for the other.
    sizes = [1, max(count // 4, 2), count // 2] if count > 3 else [1] * (count > 1)
    sizes = sizes if network == "general" else []
    shares = [1 - _SAMPLES_SHARE * bool(sizes), *(_SAMPLES_SHARE / len(sizes) for _ in sizes)]
    parts = []
    for size, share in zip((count, *sizes), shares, strict=True):
        sample = [topic.documents[index] for index in sorted(random.choice(count, size, replace=False))]
        source = _core.Examples(analyse(sample, topic.language, judge))
        features, targets = source.concepts(topic.references, network == "conversation", budget)
        if len(targets):
            features = features.reshape(len(targets), -1)
            examples = Examples(features, targets, _concept_weights(features)).scaled(share)
            parts.append(_thinned(examples, _ROWS_PER_TOPIC * share * max(budget / 50, 1), random))
    return parts


def _concept_weights(features: Floats) -> Floats:
    """Pairs, and the sentences that stand a chance, decide a summary and count most."""
    is_pair, centrality, rank = (
        features[:, feature_names("general").index(name)]
        for name in ("is_pair", "highest_centrality", "earliest_rank")
    )
    weights = (0.25 + 0.75 * is_pair) * (0.15 + centrality**2 + rank)
    shares: Floats = weights / weights.sum()
    return shares


def _thinned(examples: Examples, rows: float, random: np.random.Generator) -> Examples:
    """About so many rows, weighted up to stand for all. Those that a reference holds are likelier to stay."""
    features, targets, weights = examples
    interest = weights * (1 + 4 * np.sqrt(targets))
    chances = np.minimum(rows * interest / interest.sum(), 1)
    kept = np.flatnonzero(random.random(len(targets)) < chances)
    return Examples(features[kept], targets[kept], (weights / chances)[kept].astype(np.float32))


def relevance_examples(topic: Topic, unrelated: Topic | None, judge: Judge, seed: int) -> list[Examples]:
    """Of the topic as it is, by keywords, under an `unrelated` one's query and among its documents."""
    random = random_for(topic, seed)

    def examples(
        query: str | None, others: Sequence[Document], share: float, is_answered: bool = True
    ) -> Examples | None:
        documents = [*topic.documents, *others]
        analysis = analyse(documents, topic.language, judge)
        source, places = _core.Examples(analysis), analysis.sentences()
        lines = [" ".join(documents[index].text[start:end].split()) for index, start, end, _ in places]
        if not lines:
            return None
        may_help = np.array([is_answered and index < len(topic.documents) for index, *_ in places])
        targets = _helpfulness(topic, lines, source) * may_help
        # A long topic counts for more than a short one, but not in proportion.
        weights = np.full(len(lines), share * len(lines) ** -0.75, np.float32)
        features = source.relevance(str(query)).reshape(len(lines), -1)
        return _thinned(Examples(features, targets, weights), _SENTENCES_PER_TOPIC, random)

    # People also ask by a keyword or two, and a question's longest words stand for those.
    keywords = sorted(str(topic.query).split(), key=len)[-int(random.integers(1, 4)) :]
    found = [examples(topic.query, (), 1.0), examples(" ".join(keywords), (), _KEYWORDS_SHARE)]
    if unrelated is not None:
        found += (
            examples(unrelated.query, (), _UNRELATED_SHARE, is_answered=False),
            examples(topic.query, unrelated.documents[:3], _MIXED_SHARE),
        )
    return [each for each in found if each is not None]


def _helpfulness(topic: Topic, lines: list[str], source: _core.Examples) -> Floats:
    answers, supporting = (
        [" ".join(each.split()) for each in texts] for texts in (topic.answers, topic.supporting)
    )
    answering = np.array([any(answer in line for answer in answers) for line in lines], np.float32)
    if supporting:
        is_supporting = [
            any(each in line or (line in each and 3 * len(line) > min(len(each), 60)) for each in supporting)
            for line in lines
        ]
        targets = np.array(is_supporting, np.float32)
        return targets * np.maximum(answering, _SUPPORT_SHARE) if (targets * answering).any() else targets
    if topic.references:
        held, (least, enough) = source.sentence_shares(topic.references), _HELPFUL_SHARES
        # Where people answered in their own words, the nearest sentences still helped.
        enough = min(enough, max(float(held.max()), 3 * least))
        return np.interp(held, (least, enough), (0, 1)).astype(np.float32)
    # A short answer may be in several sentences, and not all of those answer.
    shares: Floats = answering / np.sqrt(max(answering.sum(), np.float32(1)))
    return shares
