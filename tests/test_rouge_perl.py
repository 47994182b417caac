"""Equal to ROUGE-1.5.5, in every digit that it prints."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from perl_rouge import RELEASE, STOP_WORDS, WORDNET, PerlRouge
from shared_data import records
from swarmsum import rouge
from swarmsum.evaluation import average

WORDS = [
    *("the", "of", "and", "a", "it", "was", "US", "us", "don't", "3,000", "$5", "2.5%", "x_y", "well-known"),
    *("-", "--", "(tide)", "Tide", "tides", "moon.", "rain!", "rained", "raining", "agreement", "agree"),
    *("documents", "document", "geese", "goose", "went", "going", "better", "good", "children", "child"),
]
FOREIGN = [
    "café",
    "naïve",
    "İs",
    "K2",
    "النهر",
    "2005م",
    "東京",
    "a\xa0b",
    "x\u2028y",
    "\x85",
    "à",
    "so\xadft",
]
SEPARATORS = [" "] * 25 + [
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    " \n",
    "\n  ",
    "\t",
    "  ",
    "\x0b",
    "\x1f",
    "\0",
    "\n \n",
]


def generated_pairs(seed, count, words):
    chance = random.Random(seed)

    def text(vocabulary, separators):
        length = chance.choice([0, 1, 2, 5, 15, 30, 30, 70, 140])
        return "".join(chance.choice(vocabulary) + chance.choice(separators) for _ in range(length))

    pairs = []
    for _ in range(count):
        # Few words make many ties, and one separator makes sentences that span several machine words.
        style = (
            chance.sample(words, chance.choice([2, 4, 10, len(words)])),
            chance.choice([SEPARATORS] * 3 + [" "]),
        )
        # The script divides by zero on a reference without words.
        pairs.append((text(*style), ["sea " + text(*style) for _ in range(chance.randint(1, 3))]))
    return pairs


def assert_equal(pairs, expected, **options):
    for (candidate, references), scores in zip(pairs, expected, strict=True):
        assert rouge(candidate, references, metrics=scores, split=False, **options) == scores


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("-n 4 -w 1.2 -2 4 -U", {}),
        ("-n 2 -w 2 -2 -1 -U -f B", {"combine": "best"}),
        ("-n 2 -w 0.5 -2 0 -u -p 0.2", {"alpha": 0.2}),
        ("-n 2 -w 1.2 -2 4 -u -m", {"stem": True}),
        ("-n 2 -w 1.2 -2 4 -u -s", {"stop_words": STOP_WORDS}),
        ("-n 2 -w 1.2 -2 9 -m -s", {"stem": True, "stop_words": STOP_WORDS, "irregular_forms": WORDNET}),
        ("-n 2 -w 1.2 -2 4 -u -l 20", {"word_limit": 20}),
        ("-n 2 -w 1.2 -2 4 -u -l 1", {"word_limit": 1}),
        ("-n 2 -w 1.2 -2 4 -u -b 75", {"byte_limit": 75}),
        ("-n 2 -w 1.2 -2 4 -u -b 30 -m -f B", {"byte_limit": 30, "stem": True, "combine": "best"}),
    ],
)
def test_generated_text(tmp_path, flags, options):
    plain, foreign = generated_pairs(flags, 40, WORDS), generated_pairs(flags, 15, WORDS[::3] + FOREIGN)
    expected = PerlRouge(tmp_path, plain + foreign, "irregular_forms" in options).scores(flags)
    assert_equal(plain + foreign, expected, tokenizer="perl", **options)
    assert_equal(plain, expected[: len(plain)], **options)


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize(("language", "count"), [("en", 100), ("ar", 90)])
def test_every_multiling_participant(tmp_path_factory, language, count, stem):
    references = {topic["id"]: topic["references"] for topic in records(f"corpora/multiling2011_{language}")}
    entries = records(f"gold/multiling2011_{language}_participants")
    pairs = [(entry["summary"], references[entry["id"]]) for entry in entries]
    assert len(pairs) == count
    # ROUGE-W takes the script longer than all the rest, so it is compared on a share of the summaries.
    # In Arabic it divides by zero, as some references have no word that it can read.
    weighted = [part == 0 and language == "en" for part in range(9)]
    flags = ["-n 2 -2 4 -u" + " -m" * stem + " -w 1.2" * each for each in weighted]
    shares = [pairs[part::9] for part in range(9)]
    oracles = [PerlRouge(tmp_path_factory.mktemp("perl"), share) for share in shares]
    with ThreadPoolExecutor() as threads:
        for share, expected in zip(shares, threads.map(PerlRouge.scores, oracles, flags), strict=True):
            assert_equal(share, expected, tokenizer="perl", stem=stem)


def test_the_stemmer_on_real_and_invented_words(tmp_path):
    chance = random.Random(0)
    endings = [
        *("s", "ies", "sses", "eed", "ed", "ing", "y", "ational", "tional", "enci", "ancy", "izer", "bly"),
        *("ally", "ently", "ely", "ously", "ization", "ation", "ator", "alism", "iveness", "fulness", "ous"),
        *("ality", "ivity", "bility", "logy", "icate", "ative", "alize", "icity", "ical", "ful", "ness"),
        *("al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "sion", "tion"),
        *("ion", "ou", "ism", "ate", "ity", "ive", "ize", "e", "ll", "at", "bl", "iz", "tt", "yy", "00"),
    ]
    invented = {
        "".join(chance.choices("aeoyybtlswx", k=chance.randint(0, 5)) + chance.choices(endings, k=number % 4))
        for number in range(30_000)
    }
    real = {word for file in WORDNET.glob("*.exc") for word in file.read_text().split()}
    real |= set((RELEASE / "README.txt").read_text(errors="ignore").lower().split())
    words = sorted(word for word in invented | real if word.isascii() and word.isalnum())
    # Its debugging output lists each reference sentence's stems.
    printed = PerlRouge(tmp_path, [("sea", [" ".join(words)])]).run("-m -v -r 2")
    stems = printed.rsplit("\n0: ", 1)[1].split("\n")[0].split("|")

    from swarmsum.evaluation.porter import stem

    assert dict(zip(words, stems, strict=True)) == {word: stem(word) if word[3:] else word for word in words}


@pytest.mark.parametrize(("confidence", "resamples"), [(95, 1000), (90, 200)])
def test_averages_and_intervals(tmp_path, confidence, resamples):
    pairs = generated_pairs("intervals", 23, WORDS)
    printed = PerlRouge(tmp_path, pairs).averages(f"-n 2 -c {confidence} -r {resamples}")
    # The script orders its topics' numbers as text.
    order = sorted(range(len(pairs)), key=lambda index: f"{index + 1}.")
    scores = [rouge(*pairs[index], metrics=["rouge-1", "rouge-2", "rouge-l"], split=False) for index in order]
    for metric, mean in average(scores, confidence=confidence, resamples=resamples).items():
        for measure, estimate in zip("PRF", mean, strict=True):
            ours = (estimate.resampled_mean, estimate.low, estimate.high)
            assert ours == pytest.approx(printed[metric, measure], abs=5.1e-6)
