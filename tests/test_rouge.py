import copy
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import unicodedata
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swarmsum
from swarmsum import InputError, Score, rouge

EVERY_FAMILY = ["rouge-1", "rouge-2", "rouge-3", "rouge-l", "rouge-w", "rouge-s4", "rouge-su4", "rouge-su*"]
ANY_TEXT = st.text(st.characters() | st.sampled_from(" \n.?!\"'(aB1\0\ud800\u200b\u0301東ー،"), max_size=80)
FEW_WORDS = st.lists(st.sampled_from("abcd"), max_size=25)


def same(candidate, reference, **options):
    return rouge(candidate, reference, metrics=["rouge-1", "rouge-l"], **options) == {
        "rouge-1": (1, 1, 1),
        "rouge-l": (1, 1, 1),
    }


def test_repeats_are_counted_and_clipped():
    scores = rouge("rain rain wind rain", ["rain wind rain snow hail rain"])
    assert list(scores) == ["rouge-1", "rouge-2", "rouge-l", "rouge-su4"]
    assert scores["rouge-1"] == Score(precision=1.0, recall=0.66667, f=0.8)
    assert scores["rouge-2"] == Score(precision=0.66667, recall=0.4, f=0.5)


def test_the_subsequence_is_taken_sentence_by_sentence():
    first, second = "Ferries stopped early.", "Schools closed today."
    assert same(f"{first}\n{second}", f"{second}\n{first}", split=False)
    assert same(f"{first} {second}", f"{second} {first}")
    assert rouge(f"{first} {second}", f"{second} {first}", split=False)["rouge-l"].f == 0.5


def test_a_long_sentence_needs_no_recursion():
    assert rouge("tide " * 3000, ["tide moon " * 1500])["rouge-l"] == (0.5, 0.5, 0.5)


def test_references_are_pooled_or_the_best_is_kept():
    references = ["a b x y z w", "a b"]
    assert rouge("a b c", references, metrics="rouge-1")["rouge-1"][:2] == (0.66667, 0.5)
    assert rouge("a b c", iter(references), metrics="rouge-1", combine="best")["rouge-1"][:2] == (0.66667, 1)


@pytest.mark.parametrize(
    "text",
    [
        "ارتفع منسوب النهر أمس",
        "कल नदी का जलस्तर बढ़ा",
        "昨天河水上涨了",
        "Река вчера поднялась",
        "น้ำขึ้นสูงเมื่อวาน",
    ],
)
def test_identical_texts_score_one_in_any_script(text):
    assert set(rouge(text, text).values()) == {(1, 1, 1)}
    assert set(rouge(text, text, tokenizer="perl").values()) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("candidate", "reference", "precision"),
    [
        ("河水上涨", "河水下降", 0.5),
        ("नदी नया", "नदी नयी", 0.5),
        ("น้ำ", "นำ", 0.5),
        ("iPhone手机", "iphone 电脑", 0.33333),
        ("the sea’s “edge”—here", "sea edge", 0.4),
    ],
)
def test_what_a_word_is(candidate, reference, precision):
    assert rouge(candidate, reference)["rouge-1"].precision == precision


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Straße ÉTÉ ΟΔΟΣ", "strasse été οδος"),
        ("한국 café tiếng", unicodedata.normalize("NFD", "한국 café tiếng")),
        ("ﬁre ＡＢＣ ｶﾞｽ", "fire abc ガス"),
        ("co\xadoperate now\u200f", "cooperate now"),
        ("أَعْلَنَتِ الحكـــومة ـــ إجراءات", "اعلنت الحكومة اجراءات"),
        ("Internationalisations", "INTERNATIONALISATIONS"),
        ("a\0b \ud800c", "a b c"),
    ],
)
def test_spellings_of_one_word_match(one, other):
    assert same(one, other)


def test_stemming_follows_the_language():
    assert same("the documents agreed", "the documentation agrees", stem=True)
    assert same("реки", "река", stem=True, language="Russian")
    assert not same("реки", "река", stem=True, language="en")
    sentence = "Вчера вечером уровень воды в {} поднялся, и жители города были вынуждены уехать"
    assert same(sentence.format("реках"), sentence.format("реке"), stem=True)


def test_word_lists_come_from_the_caller(tmp_path):
    assert same("The sea ÉTÉ", "sea", stop_words=["THE", "été"])
    stops, forms = tmp_path / "stop.txt", tmp_path / "noun.exc"
    stops.write_bytes(b"\xef\xbb\xbfthe\r\nof\r\n")
    forms.write_text("geese goose\nmice mouse\n")
    assert same("the sea of", "sea", stop_words=stops)
    before = rouge("a", "a", stop_words=str(stops)).signature
    stops.write_text("of")
    assert not same("the sea of", "sea", stop_words=stops)
    assert rouge("a", "a", stop_words=str(stops)).signature != before
    forms.write_text("went go\n")
    assert same("went", "go", stem=True, irregular_forms=tmp_path)
    assert not same("went", "go", stem=True)


def test_limits_cut_both_sides():
    assert same("a b c d", "a b\nx y", word_limit=2)
    assert same("أمس\xa0ارتفع النهر", "أمس ارتفع البحر", word_limit=2)
    assert same("河水上涨", "河水下降", byte_limit=8)


def test_a_summary_may_stand_for_its_text():
    summary = swarmsum.summarize("The river rose overnight. Schools stayed closed.")
    assert rouge(summary, summary) == rouge(summary.text, [summary.text])


def test_scores_carry_their_settings():
    settings = [
        *({}, {"stem": True}, {"split": False}, {"tokenizer": "perl"}, {"combine": "best"}, {"alpha": 0.2}),
        *(
            {"word_limit": 9},
            {"byte_limit": 9},
            {"stop_words": ["a"]},
            {"stop_words": ["b"]},
            {"language": "de"},
        ),
    ]
    results = [rouge("a b", "a c", **each) for each in settings]
    assert len({scores.signature for scores in results}) == len(settings)
    for scores in results:
        assert swarmsum.__version__ in scores.signature
        for twin in (pickle.loads(pickle.dumps(scores)), copy.deepcopy(scores)):
            assert twin == scores
            assert {score.signature for score in twin.values()} == {scores.signature}
    assert json.loads(json.dumps(results[0].to_dict()))["rouge-1"] == {
        "precision": 0.5,
        "recall": 0.5,
        "f": 0.5,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"candidate": None}, "candidate must be a str"),
        ({"candidate": ["a"]}, "candidate must be a str"),
        ({"references": []}, "no references"),
        ({"references": b"a"}, "not bytes"),
        ({"references": [["a"]]}, "not list"),
        ({"metrics": []}, "at least one"),
        ({"metrics": ["rougeL"]}, "rouge-l"),
        ({"metrics": ["rouge-0"]}, "not a ROUGE metric"),
        ({"metrics": [2]}, "not a ROUGE metric"),
        ({"metrics": None}, "wrong type"),
        ({"metrics": ["rouge-w-0"]}, "weight"),
        ({"tokenizer": "spacy"}, "unicode or perl"),
        ({"combine": "max"}, "pooled or best"),
        ({"stem": "no"}, "True or False"),
        ({"alpha": float("nan")}, "from 0 to 1"),
        ({"word_limit": 0}, "word_limit"),
        ({"byte_limit": 10**30}, "byte_limit"),
        ({"word_limit": 5, "byte_limit": 5}, "choose one"),
        ({"language": "Elvish"}, "Elvish"),
        ({"stop_words": True}, "list of strings"),
        ({"stop_words": "absent.txt"}, "absent.txt"),
        ({"irregular_forms": os.devnull}, "English stemming"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        rouge(**{"candidate": "a", "references": "a"} | arguments)


def test_input_past_the_limits_is_refused():
    lines = "a b c d e f g h i j\n" * 20_000
    assert rouge(lines, lines, metrics=["rouge-2", "rouge-su4"])["rouge-su4"].f == 1
    for metric in ("rouge-l", "rouge-w", "rouge-s*"):
        with pytest.raises(InputError, match="ROUGE-N alone"):
            rouge(lines, lines, metrics=metric)
    with pytest.raises(InputError, match="its own line"):
        rouge("a " * 50_000, "a " * 50_000)
    with pytest.raises(InputError, match="50 MB"):
        rouge("a", ["a" * 1_000_000] * 50)


@pytest.mark.parametrize("metric", ["rouge-w", "rouge-s*"])
def test_long_work_lets_threads_run_and_sees_signals(metric):
    """A handler that keeps returning is run many times only if the core looks for signals as it works."""
    text, seen, done = "a b c d e f g h i j\n" * 9000, [], threading.Event()

    def handle(*_):
        seen.append(None)
        if len(seen) == 5:
            raise KeyboardInterrupt

    def keep_signalling():
        while not done.wait(0.02):
            signal.raise_signal(signal.SIGINT)

    previous, sender = signal.signal(signal.SIGINT, handle), threading.Thread(target=keep_signalling)
    try:
        sender.start()
        with pytest.raises(KeyboardInterrupt):
            rouge(text, text, metrics=metric)
    finally:
        done.set()
        sender.join()
        signal.signal(signal.SIGINT, previous)


def test_an_enormous_word_is_one_word():
    for word in ("ab" * 100_000, "a" + "\u0301\u0316" * 1_000_000):
        assert rouge(f"{word} x", f"{word} y", stem=True, language="en")["rouge-l"] == (0.5, 0.5, 0.5)


def test_importing_it_is_light():
    code = "import sys, swarmsum; swarmsum.rouge('é', 'é'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "nltk", "rich", "swarmsum.evaluation.experiment"} & set(loaded.split())


@given(ANY_TEXT, st.lists(ANY_TEXT, min_size=1, max_size=3), st.booleans(), st.none() | st.integers(1, 40))
def test_any_text_gets_scores_in_range(candidate, references, stem, limit):
    for options in ({"word_limit": limit, "tokenizer": "perl"}, {"byte_limit": limit, "combine": "best"}):
        scores = rouge(candidate, references, metrics=EVERY_FAMILY, stem=stem, language="en", **options)
        assert all(0 <= value <= 1 for score in scores.values() for value in score)


@given(ANY_TEXT, ANY_TEXT)
def test_counts_are_symmetric_and_do_not_depend_on_splitting(one, other):
    forth, back = rouge(one, other), rouge(other, one, split=False)
    for metric in ("rouge-1", "rouge-2", "rouge-su4"):
        assert forth[metric][:2] == back[metric][1::-1]
    assert forth["rouge-l"].recall <= forth["rouge-1"].recall


LINES = st.lists(
    st.sampled_from(["Ab", "cd", "ef.", "Gh!", "Mr.", "(ij)", "é.", "k:", "l;", '"M?"', "\n"]), max_size=25
)


@given(LINES.map(" ".join), LINES.map(" ".join))
def test_lines_are_split_where_the_summarizer_splits_them(candidate, reference):
    def in_lines(text):
        return "\n".join(
            each.text for line in text.split("\n") for each in swarmsum.text.sentences(line, "en")
        )

    expected = rouge(in_lines(candidate), in_lines(reference), metrics=["rouge-l", "rouge-w"], split=False)
    assert rouge(candidate, reference, metrics=expected) == expected


@given(FEW_WORDS, FEW_WORDS, st.integers(0, 30))
def test_skip_pairs_follow_their_definition(candidate, reference, gap):
    ours, theirs = (
        Counter((words[i], words[j]) for i, j in combinations(range(len(words)), 2) if j - i <= gap + 1)
        for words in (candidate, reference)
    )
    [score] = rouge(" ".join(candidate), " ".join(reference), metrics=f"rouge-s{gap}").values()
    assert score[:2] == tuple(
        round((ours & theirs).total() / (side.total() or 1), 5) for side in (ours, theirs)
    )
