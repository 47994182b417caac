"""The compressor, against the real langchain-core."""

import asyncio
import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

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


@given(
    st.integers(0, 1000), st.integers(15, 120), st.sampled_from(["ferry", "Who closed the pier?", "", "zzz"])
)
def test_one_budget_is_shared_and_each_line_traces_back(seed, words, query):
    texts = ["", *(text.replace(" in ", "\n in ") for text in group(seed)), "😀 " + group(seed + 1)[0]]
    documents = retrieved(texts)
    before = copy.deepcopy(documents)
    compressed = SwarmsumCompressor(words=words).compress_documents(documents, query)
    assert joined(compressed) == summarize(texts, words=words, query=query, order="source").text
    assert 0 < len(joined(compressed).split()) <= words
    assert documents == before
    numbers = [int(document.id.removeprefix("id-")) for document in compressed]
    assert numbers == sorted(set(numbers))
    for number, document in zip(numbers, compressed, strict=True):
        offsets = document.metadata["sentence_offsets"]
        assert document.metadata == {"source": f"{number}.txt", "sentence_offsets": offsets}
        lines = [" ".join(texts[number][start:end].split()) for start, end in offsets]
        assert document.page_content.split("\n") == lines


def test_the_query_decides_what_is_kept():
    documents = retrieved([*group(1), "Penguins nest on the southern island every winter."])
    compressor = SwarmsumCompressor(sentences=1)
    assert [each.id for each in compressor.compress_documents(documents, "Where do penguins nest?")] == [
        "id-3"
    ]
    assert [each.id for each in compressor.compress_documents(documents, "Which zone?")] != ["id-3"]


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
    "settings", [{"words": 0}, {"query": "storm"}, {"order": "reading"}, {"method": "lead"}]
)
def test_bad_settings_are_refused_at_once(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        SwarmsumCompressor(**settings)


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['langchain_core'] = None; import swarmsum.langchain"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "needs the 'langchain' extra" in result.stderr.splitlines()[-1]
