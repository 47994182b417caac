"""Refits everything that the wheel ships. Usage: make model"""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from corpora import CONVERSATIONS, FITTED_GENERAL, FITTED_QUERIES, WEIGHTS, WRITTEN_CONVERSATIONS, topics
from fit_judge import commonness, fit_judge
from labelled import labelled_topics, written_conversations
from shared_data import ROOT
from swarmsum import Model
from swarmsum.model.fitting import examples_for, fit_network
from swarmsum.model.fitting.training import Examples
from swarmsum.model.judge import Judge
from swarmsum.model.networks import Network

FOLDER = ROOT / "python/swarmsum/model"
CORPORA = {"general": FITTED_GENERAL, "query": FITTED_QUERIES, "conversation": CONVERSATIONS}
LEAD_WEIGHTS = {"general": 0.8, "conversation": 2.4}
"""A network that serves many genres hedges, and on one that it has not seen the openings are safest."""
QUOTED_SHARE = np.float32(0.5)
"""The written conversations' references are quotations, so they hold more of their words than usual."""


def judge_without(left_out: Sequence[str] = ()) -> Judge:
    """One that has seen neither the labels nor the words of these corpora."""
    corpora = [topics(name) for name in FITTED_GENERAL + FITTED_QUERIES if name not in left_out]
    return fit_judge(
        [topic for topic in labelled_topics() if topic.corpus not in left_out], commonness(corpora)
    )


def examples_under(judge: Judge, left_out: Sequence[str] = ()) -> dict[tuple[str, str], list[list[Examples]]]:
    """For each network and corpus, its topics' examples."""
    examples = {
        (network, name): examples_for(network, topics(name), judge, 0)
        for network, names in CORPORA.items()
        for name in names
        if name not in left_out
    }
    for name in WRITTEN_CONVERSATIONS:
        if name not in left_out:
            written = [topic for _, topic in written_conversations(name)]
            examples["conversation", name] = [
                [each._replace(targets=each.targets * QUOTED_SHARE) for each in topic]
                for topic in examples_for("conversation", written, judge, 0)
            ]
    return examples


def model_from(examples: Mapping[tuple[str, str], list[list[Examples]]], judge: Judge) -> Model:
    def fitted(network: str) -> Network:
        corpora = [
            [[each.scaled(WEIGHTS.get(name, 1)) for each in topic] for topic in corpus]
            for (own, name), corpus in examples.items()
            if own == network
        ]
        found = fit_network(network, corpora, 0)
        assert found is not None
        return {**found, "lead_weight": LEAD_WEIGHTS[network]} if network in LEAD_WEIGHTS else found

    return Model(fitted("general"), fitted("query"), fitted("conversation"), judge)


def save_judge(judge: Judge) -> None:
    stored = json.dumps({"languages": judge.languages, "networks": judge.networks})
    (FOLDER / "judge.json").write_text(stored.replace("], ", "],\n") + "\n", encoding="utf-8")
    (FOLDER / "judge.bin").write_bytes(judge.tables)


if __name__ == "__main__":
    judge = judge_without()
    save_judge(judge)
    model_from(examples_under(judge), judge).save(FOLDER / "model.json")
