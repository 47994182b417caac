"""Fitting the default method's model to people's summaries."""

from collections.abc import Sequence

from ...errors import InputError
from ...evaluation.corpora import Corpus, Topic, load_corpus
from ...settings.parameters import whole
from ..file import Model, shipped_model
from ..judge import Judge, shipped_judge
from ..networks import Network, feature_names
from .examples import concept_examples, network_for, relevance_examples
from .training import Examples, Recipe, train

RECIPES = {
    "general": Recipe(units=16, weight_decay=0.2, steps=10_000, squared_error=True),
    "conversation": Recipe(units=16, weight_decay=0.5, steps=4000, squared_error=True),
    "query": Recipe(units=32, weight_decay=0.3, steps=10_000),
}
# With fewer topics than this, a network is kept simpler and is fitted for fewer steps.
_PLENTY_OF_TOPICS = 500


def fit(*corpora: Corpus, seed: int = 0) -> Model:
    """A model fitted to one or more corpora, each of which counts alike. Pass it as `model=`.

    There is a network for topics with a query, one for conversations and one for the rest. If there are no
    topics of some kind, the shipped network for that kind is kept.
    """
    seed, judge, shipped = whole("seed", seed, 0), shipped_judge(), shipped_model()
    loaded = [[(network_for(topic, judge), topic) for topic in load_corpus(each)] for each in corpora]

    def fitted(name: str) -> Network | None:
        own = ([topic for network, topic in corpus if network == name] for corpus in loaded)
        return fit_network(name, [examples_for(name, topics, judge, seed) for topics in own], seed)

    general, query, conversation = map(fitted, ("general", "query", "conversation"))
    if not (general or query or conversation):
        raise InputError("there is nothing to fit: give a corpus whose topics have text and references")
    return Model(general or shipped.general, query or shipped.query, conversation or shipped.conversation)


def examples_for(network: str, corpus: Sequence[Topic], judge: Judge, seed: int) -> list[list[Examples]]:
    """Each topic's."""
    if network != "query":
        return [concept_examples(topic, network, judge, seed) for topic in corpus]

    def unrelated(index: int) -> Topic | None:
        other = corpus[(index + len(corpus) // 2) % len(corpus)]
        shares_text = {each.text for each in other.documents} & {
            each.text for each in corpus[index].documents
        }
        return other if other.query and not shares_text else None

    return [relevance_examples(topic, unrelated(index), judge, seed) for index, topic in enumerate(corpus)]


def fit_network(name: str, corpora: Sequence[Sequence[Sequence[Examples]]], seed: int) -> Network | None:
    """From each corpus's topics' examples. None if there are none."""
    recipe = RECIPES[name]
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
