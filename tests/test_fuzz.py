"""Arbitrary input at every door. Each call must succeed or raise InputError. See `make fuzz`."""

from contextlib import suppress

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

import swarmsum
from samples import letters, texts
from swarmsum import Document, InputError
from swarmsum.evaluation import load_corpus
from swarmsum.methods import Centroid, Coverage, Heronian, HeronianMean, Lead, MdsAcs
from swarmsum.solvers import Acs, Bpso, DpsoEda, Greedy, LocalSearch

share = st.floats(0, 1)
few = st.integers(1, 4)
methods = st.one_of(
    st.builds(
        Coverage,
        min_words=st.integers(0, 20),
        word_weight=st.floats(0, 100),
        repeat_weight=share,
        max_overlap=share,
        self_contained=st.booleans(),
    ),
    st.builds(
        MdsAcs,
        alpha=share,
        beta=share,
        tolerance=share,
        first_sentence_factor=st.floats(0, 1000),
        weighting=st.sampled_from(["tf-idf", "tf-isf"]),
    ),
    *(st.builds(kind, min_words=st.integers(0, 20)) for kind in (Heronian, HeronianMean, Lead, Centroid)),
)
ends = st.tuples(st.floats(0, 100), st.floats(0, 100))
solvers = st.one_of(
    st.builds(
        Acs,
        ants=st.none() | few,
        iterations=few,
        beta=st.just(0) | st.floats(0.1, 50),
        q0=share,
        local_decay=share,
        global_decay=share,
        initial_pheromone=st.none() | st.floats(1e-9, 1e9),
        per_cost=st.booleans(),
    ),
    st.builds(
        DpsoEda,
        particles=few,
        iterations=few,
        w1=st.tuples(share, share),
        mutation=share,
        learning_rate=share,
    ),
    st.builds(Bpso, particles=few, iterations=few, inertia=ends, social=ends, max_velocity=st.floats(0, 80)),
    st.builds(Greedy, per_cost=st.booleans()),
    st.builds(LocalSearch, effort=few),
)
languages = st.sampled_from(
    [None, "en", "ar", "el", "de", "hy", "my", "ja", "th", "ru", "fi", "sk", "kk", "und"]
)
spans = st.lists(st.tuples(st.integers(-3, 80), st.integers(-3, 80)), max_size=4).map(tuple)


@given(st.lists(texts, max_size=5), methods, solvers, st.integers(1, 60), languages)
def test_any_parameters(documents, method, solver, words, language):
    with suppress(InputError):
        summary = swarmsum.summarize(documents, method=method, solver=solver, words=words, language=language)
        assert len(summary.text.split()) <= words
        assert np.isfinite([summary.objective, *summary.trace]).all()


@given(texts, spans)
@example("", ((0, -1),))
def test_any_spans(text, given_spans):
    with suppress(InputError):
        for sentence in swarmsum.text.sentences(Document(text, spans=given_spans)):
            assert sentence.text == text[sentence.start : sentence.end] != ""


@given(texts, st.integers(1, 300), languages)
def test_sentence_rules_on_long_repetitive_text(text, repeats, language):
    found = swarmsum.text.sentences(text * repeats, language)
    assert sum(letters(each.text) for each in found) == letters(text) * repeats


@given(st.lists(texts, max_size=4), st.integers(1, 80), st.integers(0, 2**32), st.none() | texts)
@example(["0", "000"], 3, 30, None)
def test_any_token_counter(documents, tokens, salt, query):
    def count(text):
        return len(text) // 3 + (len(text) * 2654435761 + salt) % 7

    with suppress(InputError):
        summary = swarmsum.summarize(documents, tokens=tokens, count_tokens=count, query=query)
        assert not summary.sentences or count(summary.text) <= tokens


@given(
    st.lists(texts, max_size=4), st.sampled_from([str.upper, lambda _: "", lambda word: "\ud800" + word * 99])
)
def test_any_stemmer(documents, stemmer):
    sentences, matrix = swarmsum.similarity_matrix(documents, stemmer=stemmer)
    assert matrix.shape == (len(sentences), len(sentences))
    assert ((matrix >= 0) & (matrix <= 1)).all()
    assert len(swarmsum.summarize(documents, stemmer=stemmer, method="mds-acs", sentences=2).sentences) <= 2


@given(texts | st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF), max_size=14))
def test_the_root_stemmer(word):
    assert swarmsum.text.arabic_root(word) == swarmsum.text.arabic_root("\u200f" + word + "\u200f")


_TAGS = [
    "<DOC>",
    "</DOC>",
    "<TEXT>",
    "</TEXT>",
    "<DOCNO>",
    "</DOCNO>",
    "<P>",
    "<HEAD>",
    "<s ",
    ">",
    "<",
    "&amp;",
    "&#",
]


@given(st.lists(st.sampled_from(_TAGS) | texts, max_size=12).map("".join))
def test_the_sgml_reader(markup):
    with suppress(InputError):
        [topic] = load_corpus([{"documents": [f"<DOC>{markup}"]}])
        assert all(len(document.text) <= 2 * len(markup) + 5 for document in topic.documents)


@given(texts, texts, st.booleans())
def test_rouge(candidate, reference, stem):
    with suppress(InputError):
        assert all(0 <= score.f <= 1 for score in swarmsum.rouge(candidate, reference, stem=stem).values())
