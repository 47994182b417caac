"""The recipes of docs/frameworks.md, in the real frameworks and with real models."""

import pytest

from onnx_models import cross_encoder_folder, embedder_folder, recipes
from swarmsum import summarize

TEXTS = [
    "The harbour reopened on Monday after the storm. Gulls have returned to the northern pier.",
    "A ticket for the ferry costs nine euros. The harbour master praised the repair crews.",
    "The council met in the old school. It will discuss the harbour again in spring.",
]
QUESTION, ANSWER = "What does a ferry ticket cost at the harbour?", "A ticket for the ferry costs nine euros."


@pytest.fixture(scope="module")
def recipe():
    return recipes()


def test_llama_index(recipe):
    from llama_index.core import MockEmbedding, VectorStoreIndex
    from llama_index.core.llms import MockLLM
    from llama_index.core.schema import TextNode

    nodes = [TextNode(text=text, id_=str(n), metadata={"title": "Port news"}) for n, text in enumerate(TEXTS)]
    index = VectorStoreIndex(nodes, embed_model=MockEmbedding(embed_dim=2))
    engine = index.as_query_engine(
        MockLLM(), similarity_top_k=3, node_postprocessors=[recipe["Compress"](words=9)]
    )
    response = engine.query(QUESTION)
    [kept] = response.source_nodes
    assert (kept.node_id, kept.text, kept.metadata) == ("1", ANSWER, {"title": "Port news"})
    assert 0 < kept.score <= 1
    # The mock answers with its prompt.
    assert ANSWER in str(response)
    assert "praised" not in str(response)
    assert [node.text for node in nodes] == TEXTS


def test_haystack(recipe):
    from haystack import Document, Pipeline
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack.telemetry import _telemetry

    assert _telemetry.telemetry is None
    store = InMemoryDocumentStore()
    store.write_documents([Document(id=str(n), content=text) for n, text in enumerate(TEXTS)])
    pipeline = Pipeline()
    pipeline.add_component("retrieve", InMemoryBM25Retriever(store))
    pipeline.add_component("compress", recipe["Compressor"]())
    pipeline.connect("retrieve", "compress")
    [kept] = pipeline.run({"query": QUESTION, "words": 9})["compress"]["documents"]
    assert (kept.id, kept.content) == ("1", ANSWER)
    assert 0 < kept.score <= 1
    assert [each.content for each in store.filter_documents()] == TEXTS


@pytest.fixture(scope="module")
def scorers(recipe, tmp_path_factory):
    return {
        "embedding": recipe["embedding_scorer"](embedder_folder()),
        "cross-encoder": recipe["cross_encoder_scorer"](
            cross_encoder_folder(tmp_path_factory.mktemp("model"))
        ),
    }


def test_the_cross_encoder_gives_the_score_on_its_model_card(scorers):
    scores = scorers["cross-encoder"](
        "How many people live in Berlin?", ["Berlin is well known for its museums."]
    )
    assert scores == pytest.approx([-4.320078], abs=1e-3)


@pytest.mark.parametrize("model", ["embedding", "cross-encoder"])
@pytest.mark.parametrize(
    ("query", "answer"),
    [("How expensive is a boat trip?", ANSWER), ("Which birds came back?", TEXTS[0].partition(". ")[2])],
)
def test_a_model_finds_an_answer_that_shares_no_word(scorers, model, query, answer):
    assert summarize(TEXTS + TEXTS[1:], query=query, scorer=scorers[model], sentences=1).text == answer
    longer = summarize(TEXTS + TEXTS[1:], query=query, scorer=scorers[model], words=30).text
    assert longer.count(answer) == 1
    assert len(longer.split()) <= 30


def test_the_embedding_scorer_without_a_query(scorers):
    assert "harbour" in summarize(TEXTS, scorer=scorers["embedding"], sentences=1).text
