"""`RougeScorer`, against the real rouge-score. Scores must be equal to the last bit."""

import pickle
import random
import sys
from types import SimpleNamespace

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score import rouge_scorer as google
from rouge_score.scoring import BootstrapAggregator

from shared_data import records
from swarmsum import InputError
from swarmsum.evaluation import RougeScorer, rouge_scorer

TYPES = ["rougeLsum", "rouge1", "rouge2", "rouge3", "rouge9", "rougeL"]
WORDS = [
    "a",
    "B",
    "sky",
    "skies",
    "Dying",
    "die",
    "agreement",
    "agree",
    "was",
    "wa",
    "3",
    "İ",
    "i",
    "\u212a",
    "k",
]
ENDINGS = "s ies ied eed ed ing y ly e l al at bl iz ation tion bility ful logy ness ic ent ous ive"
LONG_WORDS = ["Internationalizations", "internationalization"]
GAPS = [" "] * 8 + ["", "\n", "\n\n", "\r\n", ". ", ".\n", "-", "é", "東", "\u2028", "\ud800", "_"]
texts = st.lists(st.tuples(st.sampled_from(WORDS + LONG_WORDS), st.sampled_from(GAPS)).map("".join)).map(
    "".join
)
TOKENIZERS = {
    "own": None,
    "characters": SimpleNamespace(tokenize=list),
    "empty tokens": SimpleNamespace(tokenize=lambda text: text.split(" ")),
    "numbers": SimpleNamespace(tokenize=lambda text: [len(word) for word in text.split()]),
}


@pytest.fixture(scope="module", autouse=True)
def sentence_model():
    """NLTK's trained model is a download, so both scorers get its untrained one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk, "sent_tokenize", nltk.tokenize.PunktSentenceTokenizer().tokenize)
        yield


def assert_same(arguments, targets, prediction):
    ours, theirs = RougeScorer(*arguments), google.RougeScorer(*arguments)
    assert list(ours.score(targets[0], prediction).items()) == list(
        theirs.score(targets[0], prediction).items()
    )
    assert ours.score_multi(targets, prediction) == theirs.score_multi(targets, prediction)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@settings(max_examples=60)
@given(st.lists(texts, min_size=1, max_size=3), texts, st.booleans(), st.booleans())
def test_any_texts(tokenizer, targets, prediction, stems, splits):
    assert_same((TYPES, stems, splits, TOKENIZERS[tokenizer]), targets, prediction)


@settings(max_examples=15)
@given(st.lists(st.text("ab\n", min_size=100, max_size=200).map(" ".join), min_size=2, max_size=2))
def test_subsequences_longer_than_a_machine_word(pair):
    assert_same((["rougeL", "rougeLsum"],), pair[:1], pair[1])


@pytest.mark.parametrize("stems", [False, True])
@pytest.mark.parametrize(
    ("corpus", "count"), [("scitldr", 10), ("multiling2011_en", 1), ("multiling2011_ar", 2)]
)
def test_real_texts(corpus, count, stems):
    for topic in records(f"corpora/{corpus}")[:count]:
        assert_same((TYPES, stems), topic["references"], topic["documents"][0])


def test_invented_words_get_the_stems_of_nltk():
    endings = ENDINGS.split()
    choices, stem = random.Random(0).choices, nltk.PorterStemmer().stem
    words = [
        "".join(choices("aeiouyybcklnrstw1", k=n % 6) + choices(endings, k=n % 5)) for n in range(30_000)
    ]
    stems = {word: stem(word) for word in words if len(word) > 3}
    # A stem is scored as a word, so it must be its own stem.
    pairs = [(word, own) for word, own in stems.items() if len(own) < 4 or stem(own) == own]
    score = RougeScorer(["rouge1"], use_stemmer=True).score
    assert [pair for pair in pairs if score(*pair)["rouge1"].fmeasure < 1] == []


def test_every_letter_whose_lower_case_is_ascii():
    letters = [c for c in map(chr, range(128, sys.maxunicode + 1)) if c.lower().encode("ascii", "ignore")]
    text = " ".join(f"a{letter}b" for letter in letters)
    assert RougeScorer(["rouge2"]).score(text, text.lower())["rouge2"].fmeasure == 1


def test_a_script_for_rouge_score_runs_with_one_import_changed():
    def script(module):
        scorer = module.RougeScorer(rouge_types=["rouge1", "rougeL"], use_stemmer=True)
        scorer, means = pickle.loads(pickle.dumps(scorer)), BootstrapAggregator()
        means.add_scores(scorer.score(target=b"The rivers rose.", prediction="A river rises."))
        return scorer.rouge_types, means.aggregate()["rougeL"].mid._asdict()

    assert script(rouge_scorer) == script(google)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RougeScorer(["rouge0"]), "invalid rouge type"),
        (lambda: RougeScorer("rouge1"), "must be a list"),
        (lambda: RougeScorer(["rouge1"], tokenizer=str.split), "tokenize"),
        (lambda: RougeScorer(["rouge1"]).score(["a"], "a"), "must be a str"),
        (lambda: RougeScorer(["rouge1"]).score_multi("a", "a"), "list of references"),
        (lambda: RougeScorer(["rouge1"]).score_multi([], "a"), "no targets"),
        (lambda: RougeScorer(["rougeL"]).score("a " * 200_000, "a " * 200_000), "too long"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
