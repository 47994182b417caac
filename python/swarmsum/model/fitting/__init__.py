"""Fitting the default method's model to people's summaries."""

from collections.abc import Sequence

from ...errors import InputError
from ...evaluation.corpora import Corpus, Topic, load_corpus
from ...settings.parameters import whole
from ..file import Model, shipped_model
from ..judge import Judge, shipped_judge
from ..networks import Network, compiled, feature_names
from .examples import Lesson, concept_lessons, relevance_examples
from .training import Examples, Recipe, train

GENERAL = Recipe(units=16, weight_decay=0.2, steps=10_000, squared_error=True)
SECOND = Recipe(units=16, weight_decay=0.2, steps=5_000, squared_error=True)
QUERY = Recipe(units=16, weight_decay=0.5, steps=6_000)
# With fewer topics than this, a network is kept simpler and is fitted for fewer steps.
_PLENTY_OF_TOPICS = 1000


def fit(*corpora: Corpus, seed: int = 0) -> Model:
    """A model fitted to one or more corpora, each of which counts alike. Pass it as `model=`.

    Topics with a query fit the network for queries, and the others fit those for general summaries. If there
    are no topics of one kind, the shipped networks for that kind are kept.
    """
    seed, judge = whole("seed", seed, 0), shipped_judge()
    loaded = [load_corpus(each) for each in corpora]
    general = fit_general([general_lessons(each, judge, seed) for each in loaded], seed)
    query = fit_query([query_examples(each, judge, seed) for each in loaded], seed)
    if general is None and query is None:
        raise InputError("there is nothing to fit: give a corpus whose topics have text and references")
    first, second = general or (shipped_model().general, shipped_model().second)
    return Model(first, query or shipped_model().query, second)


def general_lessons(corpus: Sequence[Topic], judge: Judge, seed: int) -> list[list[Lesson]]:
    """For each topic. One with a query has none."""
    return [concept_lessons(topic, judge, seed) if topic.query is None else [] for topic in corpus]


def query_examples(corpus: Sequence[Topic], judge: Judge, seed: int) -> list[list[Examples]]:
    """For each topic. One without a query has none."""

    def unrelated(index: int) -> Topic | None:
        other = corpus[(index + len(corpus) // 2) % len(corpus)]
        shares_text = {each.text for each in other.documents} & {
            each.text for each in corpus[index].documents
        }
        return other if other.query and not shares_text else None

    return [
        [] if topic.query is None else relevance_examples(topic, unrelated(index), judge, seed)
        for index, topic in enumerate(corpus)
    ]


def fit_general(corpora: Sequence[Sequence[Sequence[Lesson]]], seed: int) -> tuple[Network, Network] | None:
    """The two stages."""
    first = _network(
        "general",
        GENERAL,
        [[[each.examples for each in topic] for topic in corpus] for corpus in corpora],
        seed,
    )
    if first is None:
        return None
    core = compiled("general", first)
    examples = [[[each.second_stage(core) for each in topic] for topic in corpus] for corpus in corpora]
    second = _network("second", SECOND, examples, seed)
    return None if second is None else (first, second)


def fit_query(corpora: Sequence[Sequence[Sequence[Examples]]], seed: int) -> Network | None:
    return _network("query", QUERY, corpora, seed)


def _network(
    name: str, recipe: Recipe, corpora: Sequence[Sequence[Sequence[Examples]]], seed: int
) -> Network | None:
    weighted, count = [], 0
    for corpus in corpora:
        topics = [topic for topic in corpus if topic]
        weighted += [examples.scaled(1 / len(topics)) for topic in topics for examples in topic]
        count += len(topics)
    if not any(len(examples.targets) for examples in weighted):
        return None
    if count < _PLENTY_OF_TOPICS:
        recipe = recipe._replace(weight_decay=3 * recipe.weight_decay, steps=recipe.steps // 3)
    return train(Examples.concatenate(weighted), feature_names(name), recipe, seed)
