import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import swarmsum
from samples import articles, lines, prose
from shared_data import ROOT
from swarmsum import _core
from swarmsum.model import shipped_model
from swarmsum.model.fitting.examples import analyse

STORED = Path(__file__).parent / "stored" / "model-format-1.json"


def topic(seed):
    """People here sum a text up by its end, where the shipped model expects the start."""
    text = prose(12, seed, words=2000)
    return {
        "id": seed,
        "language": "und",
        "documents": [" ".join(text)],
        "references": [" ".join(text[-2:])],
        "words": 40,
    }


CORPUS = [topic(seed) for seed in range(30)]


@pytest.fixture(scope="module")
def model():
    return swarmsum.fit(CORPUS)


def test_a_fitted_model_learns_its_corpus(model):
    def hits(**settings):
        settings["method"] = swarmsum.methods.Coverage(self_contained=False)
        unseen = map(topic, range(100, 110))
        return sum(
            swarmsum.summarize(each["documents"], sentences=1, language="und", **settings).text
            in each["references"][0]
            for each in unseen
        )

    assert hits(model=model) >= 9
    assert hits() <= 3


def test_only_the_network_for_a_corpus_of_conversations_is_fitted():
    def chat(seed):
        turns = (f"{'AB'[at % 2]}: {line}" for at, line in enumerate(prose(12, seed, words=2000)))
        return topic(seed) | {"documents": ["\n".join(turns)]}

    fitted, shipped = swarmsum.fit(list(map(chat, range(5)))), shipped_model()
    assert (fitted.general, fitted.query) == (shipped.general, shipped.query)
    assert fitted.conversation != shipped.conversation


def predicted(network, features):
    """As fitting understands a stored network."""
    names = list(network["hidden"])
    active = np.maximum(
        features.reshape(-1, len(names)) @ list(network["hidden"].values()) + network["bias"], 0
    )
    return 1 / (1 + np.exp(-(active @ network["output"] + network["output_bias"])))


@pytest.mark.parametrize("kind", ["en", "ar", "conversation"])
def test_fitting_and_the_core_predict_alike(kind):
    shipped, is_talk = shipped_model(), kind == "conversation"
    documents = swarmsum.read(ROOT / "examples" / ("thread.mbox" if is_talk else kind))
    texts, source = [each.text for each in documents], _core.Examples(analyse(documents, None, shipped.judge))
    features, _ = source.concepts(texts[:1], is_talk, 80)
    network = shipped.conversation if is_talk else shipped.general
    np.testing.assert_allclose(
        source.concept_chances(shipped.core, 80), predicted(network, features), atol=1e-4
    )
    query = texts[1][:50]
    np.testing.assert_allclose(
        source.relevance_chances(shipped.core, query),
        predicted(shipped.query, source.relevance(query)),
        atol=1e-4,
    )
    junk, _, _, is_prose = np.array(source.faults()).T
    np.testing.assert_allclose(
        junk, predicted(shipped.judge.networks["junk"], source.fitness()) * is_prose, atol=1e-4
    )


def test_a_model_may_have_any_number_of_units():
    def split(network):
        """Three units in place of each, which together do as it did."""
        hidden = {name: row * 3 for name, row in network["hidden"].items()}
        return network | {
            "hidden": hidden,
            "bias": network["bias"] * 3,
            "output": [each / 3 for each in network["output"]] * 3,
        }

    wide = swarmsum.Model(split(shipped_model().general), split(shipped_model().query))
    for query in (None, "the sea wall"):
        assert lines(swarmsum.summarize(articles("en"), model=wide, query=query)) == lines(
            swarmsum.summarize(articles("en"), query=query)
        )


def test_a_model_is_saved_loaded_and_named(model, tmp_path):
    model.save(tmp_path / "model.json")
    assert json.loads((tmp_path / "model.json").read_text())["format"] == 1
    assert swarmsum.Model.load(tmp_path / "model.json") == model == pickle.loads(pickle.dumps(model))
    summary = swarmsum.summarize(articles("en"), model=tmp_path / "model.json")
    assert summary == swarmsum.summarize(articles("en"), model=model)
    assert summary.signature != swarmsum.summarize(articles("en")).signature


def test_the_command_fits_the_same_model(model, tmp_path):
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, CORPUS)))
    subprocess.run(
        [sys.executable, "-m", "swarmsum", "fit", "corpus.jsonl", "-o", "model.json"],
        cwd=tmp_path,
        check=True,
    )
    assert swarmsum.Model.load(tmp_path / "model.json") == model


def test_a_model_stored_in_format_1_still_opens():
    text = prose(12, seed=100, words=2000)
    assert (
        lines(swarmsum.summarize(" ".join(text), sentences=1, language="und", model=STORED))[0] in text[-2:]
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text[:500], "not a usable model"),
        (lambda text: text.replace('"is_pair"', '"colour"'), "no feature 'colour'"),
        (lambda text: text.replace('"bias": [', '"bias": [1, '), "each row needs"),
        (lambda text: text.replace('"output_bias": ', '"output_bias": NaN, "old": '), "too large"),
        (lambda text: "[]", "not a usable model"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage, cause):
    (tmp_path / "model.json").write_text(damage(STORED.read_text()))
    with pytest.raises(swarmsum.InputError, match=cause):
        swarmsum.Summarizer(model=tmp_path / "model.json")


def test_a_corpus_without_references_is_refused():
    with pytest.raises(swarmsum.InputError, match="nothing to learn from"):
        swarmsum.fit([{"documents": ["The pier is shut."]}])
