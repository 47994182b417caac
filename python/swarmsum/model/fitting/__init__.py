"""Fitting the default method's model to people's summaries."""

from collections.abc import Iterable, Sequence

from ... import _core
from ...errors import InputError
from ...evaluation.corpora import Corpus, load_corpus
from ...model import Model, Network, shipped_model
from ...settings.parameters import whole
from .examples import topic_examples
from .training import Examples, train

# For the general network and the query network. A topic has far fewer sentences than concepts.
_WEIGHT_DECAYS = (0.35, 2.0)


def fit(*corpora: Corpus, seed: int = 0) -> Model:
    """A model fitted to one or more corpora, each of which counts alike. Pass it as `model=`.

    Topics with a query fit the network for queries, and the others fit the general one. A network that
    no topic is for stays as shipped.
    """
    seed = whole("seed", seed, 0)
    return fit_examples(
        [[topic_examples(topic, seed) for topic in load_corpus(each)] for each in corpora], seed
    )


def fit_examples(corpora: Sequence[Sequence[Examples | None]], seed: int) -> Model:
    """`fit`, from each corpus's topics' examples. Cross-validation finds those only once."""
    general, query = (
        _network(corpora, names, units, decay, seed)
        for (names, units), decay in zip(_core.model_layout(), _WEIGHT_DECAYS, strict=True)
    )
    if general is None and query is None:
        raise InputError("there is nothing to fit: give a corpus whose topics have text and references")
    return Model(general or shipped_model().general, query or shipped_model().query)


def _network(
    corpora: Iterable[Sequence[Examples | None]], names: list[str], units: int, decay: float, seed: int
) -> Network | None:
    weighted = []
    for corpus in corpora:
        topics = [topic for topic in corpus if topic is not None and topic.features.shape[1] == len(names)]
        weighted += [topic.scaled(1 / len(topics)) for topic in topics]
    if not weighted:
        return None
    return train(Examples.concatenate(weighted), names, units, decay, seed)
