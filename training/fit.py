"""Refits everything that the wheel ships. Usage: make model"""

import json
from collections.abc import Sequence

from corpora import FITTED_GENERAL, FITTED_QUERIES, REPEATS, topics
from fit_judge import commonness, fit_judge
from labelled import labelled_topics
from shared_data import ROOT
from swarmsum import Model
from swarmsum.model.fitting import fit_general, fit_query, general_lessons, query_examples
from swarmsum.model.judge import Judge

FOLDER = ROOT / "python/swarmsum/model"


def judge_without(left_out: Sequence[str] = ()) -> Judge:
    """One that has seen neither the labels nor the words of these corpora."""
    corpora = [topics(name) for name in FITTED_GENERAL + FITTED_QUERIES if name not in left_out]
    return fit_judge(
        [topic for topic in labelled_topics() if topic.corpus not in left_out], commonness(corpora)
    )


def model_without(judge: Judge, left_out: Sequence[str] = (), seed: int = 0) -> Model:
    lessons = {
        name: general_lessons(topics(name), judge, seed) for name in FITTED_GENERAL if name not in left_out
    }
    general = fit_general([each for name, each in lessons.items() for _ in range(REPEATS.get(name, 1))], seed)
    query = fit_query(
        [query_examples(topics(name), judge, seed) for name in FITTED_QUERIES if name not in left_out], seed
    )
    assert general is not None
    assert query is not None
    return Model(general[0], query, general[1], judge)


def save_judge(judge: Judge) -> None:
    stored = json.dumps({"languages": judge.languages, "networks": judge.networks})
    (FOLDER / "judge.json").write_text(stored.replace("], ", "],\n") + "\n", encoding="utf-8")
    (FOLDER / "judge.bin").write_bytes(judge.tables)


if __name__ == "__main__":
    judge = judge_without()
    save_judge(judge)
    model_without(judge).save(FOLDER / "model.json")
