"""The compressor, against the real langchain-core."""

import asyncio
import copy
import math
import pickle
import subprocess
import sys
from itertools import permutations

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swarmsum
from batch_samples import group
from swarmsum import InputError, summarize

pytest.importorskip("langchain_core")

from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.runnables import RunnableLambda

from swarmsum.langchain import SwarmsumCompressor


def retrieved(texts):
    return [Document(text, id=f"id-{n}", metadata={"source": f"{n}.txt"}) for n, text in enumerate(texts)]


def joined(documents):
    return "\n".join(document.page_content for document in documents)


@settings(max_examples=30)
@given(
    st.integers(0, 1000), st.integers(15, 120), st.sampled_from(["ferry", "Who closed the pier?", "", "zzz"])
)
def test_one_budget_is_shared_and_each_line_traces_back(seed, words, query):
    texts = ["", *(text.replace(" in ", "\n in ") for text in group(seed)), "😀 " + group(seed + 1)[0]]
    documents = retrieved(texts)
    before = copy.deepcopy(documents)
    compressed = SwarmsumCompressor(words=words).compress_documents(documents, query)
    summary = summarize(texts, words=words, query=query, order="source")
    assert joined(compressed) == summary.text
    assert 0 < len(joined(compressed).split()) <= words
    assert documents == before
    numbers = [int(document.id.removeprefix("id-")) for document in compressed]
    assert numbers == sorted(set(numbers))
    for number, document in zip(numbers, compressed, strict=True):
        offsets = document.metadata["sentence_offsets"]
        relevance = [each.relevance or 0 for each in summary.sentences if each.document == number]
        assert document.metadata == {
            "source": f"{number}.txt",
            "sentence_offsets": offsets,
            "sentence_relevance": relevance,
            "relevance": max(relevance),
        }
        lines = [" ".join(texts[number][start:end].split()) for start, end in offsets]
        assert document.page_content.split("\n") == lines


def test_the_query_decides_what_is_kept():
    documents = retrieved([*group(1), "Penguins nest on the southern island every winter."])
    compressor = SwarmsumCompressor(sentences=1)
    assert [each.id for each in compressor.compress_documents(documents, "Where do penguins nest?")] == [
        "id-3"
    ]
    assert [each.id for each in compressor.compress_documents(documents, "Which zone?")] != ["id-3"]


FARES = ["A ticket for the boat costs nine euros.", "A ticket for the tram costs four euros."]


def kept_of(*metadata, query="What does a ticket cost?", **options):
    documents = [Document(text, metadata=own) for text, own in zip(FARES, metadata, strict=True)]
    return joined(SwarmsumCompressor(sentences=1, **options).compress_documents(documents, query))


@pytest.mark.parametrize("key", ["score", "relevance_score"])
@pytest.mark.parametrize(
    ("better", "worse"), [(0.9, 0.1), (31, 4), (7.5, -9), (-0.2, -1.4), (0, -3), (numpy.float32(1), 0)]
)
def test_the_retrievers_score_decides_between_equals(key, better, worse):
    assert kept_of({key: better}, {key: worse}) == FARES[0]
    assert kept_of({key: worse}, {key: better}) == FARES[1]


def test_the_worst_score_does_not_hide_the_only_answer():
    assert kept_of({"score": 1}, {"score": 0}, query="How much is the tram?") == FARES[1]


@pytest.mark.parametrize("odd", [None, "high", math.nan, -math.inf])
def test_what_is_no_score_or_title_is_ignored(odd):
    for metadata in permutations([{"score": odd, "title": 7}, {"score": 0.9}]):
        assert kept_of(*metadata) == kept_of({}, {})


@pytest.mark.parametrize("key", ["title", "city"])
def test_titles_reach_the_summarizer(key):
    titled = list(zip(FARES, ["Lisbon", "Oslo"], strict=True))
    documents = [Document(text, metadata={key: title}) for text, title in titled]
    compressor = SwarmsumCompressor() if key == "title" else SwarmsumCompressor(title_key=key)
    found = [each.metadata["relevance"] for each in compressor.compress_documents(documents, "Lisbon ticket")]
    inputs = [swarmsum.Document(text, title=title) for text, title in titled]
    assert found == [
        each.relevance for each in summarize(inputs, query="Lisbon ticket", order="source").sentences
    ]
    assert found[0] != found[1]


def test_the_score_key_can_be_named_or_dropped():
    for expected, scores in zip(FARES, permutations([9, 1]), strict=True):
        assert kept_of(*({"bm25": each} for each in scores), score_key="bm25") == expected
        assert kept_of(*({"score": each} for each in scores), score_key=None) == kept_of({}, {})


def test_code_and_rows_keep_their_lines():
    code = "```python\nif late:\n    retry(times=3)\n```"
    table = "| Setting | Default |\n|---|---|\n| retries |   3 |"
    text = f"Retry a late call like this:\n\n{code}\n\n{table}"
    [kept] = SwarmsumCompressor().compress_documents([Document(text)], "How do I retry?")
    assert "if late:\n    retry(times=3)" in kept.page_content
    assert "| retries |   3 |" in kept.page_content.split("\n")
    assert kept.page_content == "\n".join(text[start:end] for start, end in kept.metadata["sentence_offsets"])


def test_citations_open_each_document():
    documents = [Document(text, metadata={"title": text}) for text in FARES]
    kept = SwarmsumCompressor(cite=True).compress_documents(documents, "ticket")
    assert [each.page_content for each in kept] == [
        f"[{n}] {text}\n{text}" for n, text in enumerate(FARES, 1)
    ]


def test_unrelated_text_gives_nothing_under_min_relevance():
    assert (
        SwarmsumCompressor(min_relevance=0.3).compress_documents(retrieved(FARES), "Who wrote Hamlet?") == []
    )


@pytest.mark.parametrize("tokens", range(19, 26))
def test_a_sentence_that_chunks_had_cut_is_whole_and_within_a_token_budget(tokens):
    rule = (
        "Customers who return an item within thirty days get a full refund unless the seal has been broken."
    )
    chunks = retrieved([rule[20:] + " Gift cards never expire.", "The shop opens at nine. " + rule[:65]])

    def count(text):
        return len(text.split()) + text.count("\n")

    kept = joined(SwarmsumCompressor(tokens=tokens, count_tokens=count).compress_documents(chunks, "refund"))
    assert rule in " ".join(kept.split())
    assert count(kept) <= tokens


def test_a_token_budget():
    compressor = SwarmsumCompressor(tokens=80, count_tokens=lambda text: len(text) // 4)
    assert 0 < len(joined(compressor.compress_documents(retrieved(group(1)), "storm"))) // 4 <= 80


def test_async_in_a_chain_and_pickled():
    compressor, documents = SwarmsumCompressor(words=30), retrieved(group(1))
    assert isinstance(compressor, BaseDocumentCompressor)
    queries = ["storm", "ferry", "council"]
    expected = [compressor.compress_documents(documents, query) for query in queries]

    async def compress(query):
        return await compressor.acompress_documents(documents, query)

    assert asyncio.run(RunnableLambda(compress).abatch(queries)) == expected
    assert pickle.loads(pickle.dumps(compressor)).compress_documents(documents, "storm") == expected[0]


def test_nothing_retrieved():
    assert SwarmsumCompressor().compress_documents([], "storm") == []


@pytest.mark.parametrize(
    "options", [{"words": 0}, {"query": "storm"}, {"order": "reading"}, {"method": "lead"}]
)
def test_bad_settings_are_refused_at_once(options):
    with pytest.raises(InputError, match=next(iter(options))):
        SwarmsumCompressor(**options)


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['langchain_core'] = None; import swarmsum.langchain"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "needs the 'langchain' extra" in result.stderr.splitlines()[-1]
