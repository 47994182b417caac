"""Refits everything that the wheel ships. Usage: make model"""

import json
from collections.abc import Mapping, Sequence

from corpora import FITTED_GENERAL, FITTED_QUERIES, REPEATS, topics
from fit_judge import commonness, fit_judge
from labelled import labelled_topics
from shared_data import ROOT
from swarmsum import Model
from swarmsum.model.fitting import fit_network, general_examples, query_examples
from swarmsum.model.fitting.training import Examples
from swarmsum.model.judge import Judge

FOLDER = ROOT / "python/swarmsum/model"
LEAD_WEIGHT = 0.8
"""A network that serves many genres hedges, and on one that it has not seen the openings are safest."""


def judge_without(left_out: Sequence[str] = ()) -> Judge:
    """One that has seen neither the labels nor the words of these corpora."""
    corpora = [topics(name) for name in FITTED_GENERAL + FITTED_QUERIES if name not in left_out]
    return fit_judge(
        [topic for topic in labelled_topics() if topic.corpus not in left_out], commonness(corpora)
    )


def examples_under(judge: Judge, left_out: Sequence[str] = ()) -> dict[str, list[list[Examples]]]:
    """Each corpus's topics' examples."""
    return {
        name: examples_of(topics(name), judge, 0)
        for names, examples_of in ((FITTED_GENERAL, general_examples), (FITTED_QUERIES, query_examples))
        for name in names
        if name not in left_out
    }


def model_from(examples: Mapping[str, list[list[Examples]]], judge: Judge) -> Model:
    general, query = (
        fit_network(
            network,
            [examples[name] for name in names if name in examples for _ in range(REPEATS.get(name, 1))],
            0,
        )
        for network, names in (("general", FITTED_GENERAL), ("query", FITTED_QUERIES))
    )
    assert general is not None
    assert query is not None
    return Model({**general, "lead_weight": LEAD_WEIGHT}, query, judge)


def save_judge(judge: Judge) -> None:
    stored = json.dumps({"languages": judge.languages, "networks": judge.networks})
    (FOLDER / "judge.json").write_text(stored.replace("], ", "],\n") + "\n", encoding="utf-8")
    (FOLDER / "judge.bin").write_bytes(judge.tables)


if __name__ == "__main__":
    judge = judge_without()
    save_judge(judge)
    model_from(examples_under(judge), judge).save(FOLDER / "model.json")
