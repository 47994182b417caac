import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.isri import ISRIStemmer

from shared_data import records
from swarmsum import InputError
from swarmsum.text.arabic import arabic_root
from swarmsum.text.arabic.spelling import fold

FAMILIES = {
    # Sound roots, under every kind of affix.
    "كتب": "كتب كاتب مكتوب والمكتبات فسيكتبونها للكتاب بكتابتهم اكتتاب كتبتماها",
    "خدم": "وباستخداماتها المستخدمون يستخدم خدمات",
    "زرع": "المزارعون زراعية مزرعة",
    # Radicals that look like affixes.
    "بلغ": "بلغ بالغة البلاغة",
    "لزم": "التزام يلتزمون لازم",
    "فتح": "فتحت مفاتيح افتتاح",
    # The ت of form VIII, blended.
    "صدم": "اصطدام",
    "زهر": "ازدهرت",
    "وصل": "اتصال يصل متصلة وصول إيصال",
    # Weak, doubled and hamza radicals.
    "قول": "قال يقولون قائل أقوال مقالة",
    "قوم": "استقامة يقيم قيام مقاومة",
    "بيع": "باع يبيع مبيعات",
    "دعو": "دعا يدعون دعوة استدعاء ادعى",
    "رمي": "رمى يرمي مرمى",
    "وفي": "وفاة استيفاء توفي",
    "مدد": "مد امتد امتداد يستمد",
    "سأل": "سأل سؤال أسئلة مسؤول مسئول",
    "قرأ": "قرأ قراءة قارئ القرآن",
    "أمن": "آمن مؤمن إيمان تأمين",
    # Four radicals.
    "زلزل": "زلزال الزلازل",
    "ترجم": "يترجمون مترجمة",
    # Irregular stems.
    "سمو": "اسم باسمها أسماء",
    "أخذ": "اتخذوا يتخذ مأخوذ",
    "رأي": "رأى يرى رؤية",
    "موه": "الماء مياه",
}
WORDS = [word for family in FAMILIES.values() for word in family.split()]
NOISE = "\u064b\u064e\u064f\u0650\u0651\u0652\u0670\u0640\u200e\u200f\u061c\u202b\u2067\ufe76"


@pytest.mark.parametrize(("root", "family"), FAMILIES.items(), ids=range(len(FAMILIES)))
def test_a_family_of_words_shares_its_root(root, family):
    assert {word: arabic_root(word) for word in family.split()} == dict.fromkeys(family.split(), root)


@pytest.mark.parametrize("word", ["و", "قد", "عن", "في", "على", "الذين", "هؤلاء", "ولكنهم", "فيها"])
def test_particles_are_left_alone(word):
    assert arabic_root(word) == fold(word)


@pytest.mark.parametrize(
    "word", ["أمريكا", "إسرائيل", "تلفزيون", "مايكروسوفت", "كاليفورنيا", "فيكتوريا", "NATO", "2011", ""]
)
def test_foreign_words_are_left_alone(word):
    assert arabic_root(word) == fold(word)


def test_a_foreign_word_keeps_one_form_under_affixes():
    assert {arabic_root(word) for word in ["فرنسا", "وفرنسا", "الفرنسيون"]} == {"فرنسا"}
    assert arabic_root("والبنكرياس") == arabic_root("بنكرياس") == "بنكرياس"


def test_a_listed_name_does_not_capture_a_native_word():
    assert arabic_root("سورة") == "سور"


def test_a_bare_tatweel_is_an_empty_word():
    assert arabic_root("ـ") == ""


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("أإآٱ", "اااا"),
        ("مستشفى یک", "مستشفي يك"),
        ("ﻷَﺣْﻤَـﺪ", "لاحمد"),
        ("١٩٤٨ ۱۲", "1948 12"),
        ("\u200fة ؤ ئ ء\u202c", "ة ؤ ئ ء"),
        ("سو\u0654ال", "سؤال"),
        ("کتاب\ufe70", "كتاب"),
    ],
)
def test_folding(written, folded):
    assert fold(written) == folded


@given(st.sampled_from(WORDS), st.data())
def test_marks_and_letter_variants_do_not_change_the_root(word, data):
    variants = {"ا": "اأإآٱﺍ", "ي": "يىیﻲ", "ك": "كکﻛ"}
    written = "".join(
        data.draw(st.sampled_from(variants.get(letter, letter))) + data.draw(st.text(NOISE, max_size=2))
        for letter in fold(word)
    )
    assert arabic_root(written) == arabic_root(word)
    assert arabic_root(unicodedata.normalize("NFD", written)) == arabic_root(word)


@given(st.text(st.characters(categories=None)) | st.text("اأويىنتمسلبكهةءئؤ" + NOISE, max_size=12))
def test_any_text_has_the_root_of_its_folded_form(text):
    assert arabic_root(text) == arabic_root(fold(text))


@pytest.mark.parametrize("letter", ["و", "ا", "ه", "\ud800", "\0"], ids=ascii)
def test_a_huge_word_comes_back_whole(letter):
    assert arabic_root(letter * 1_000_000) == letter * 1_000_000


@pytest.mark.parametrize("word", [None, 3, "كتاب".encode(), ["كتاب"]])
def test_anything_but_a_string_is_refused(word):
    with pytest.raises(InputError, match="one word as a str"):
        arabic_root(word)


def test_importing_builds_no_tables():
    code = "import sys, swarmsum.text.arabic; sys.exit('swarmsum.text.arabic.roots' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def accuracy(stem, entries):
    spelling = str.maketrans("أإآؤئءى", "ااااااي")
    right = sum(
        stem(entry["word"]).translate(spelling) in [root.translate(spelling) for root in entry["roots"]]
        for entry in entries
    )
    return right / len(entries)


@pytest.mark.parametrize(("name", "target"), [("running_text", 0.82), ("golden", 0.80)])
@pytest.mark.parametrize(("part", "lines"), [("whole", slice(None)), ("held-out", slice(1, None, 2))])
def test_accuracy_on_published_roots(name, target, part, lines):
    entries = records(f"gold/arabic_roots_{name}")[lines]
    ours, isri = accuracy(arabic_root, entries), accuracy(ISRIStemmer().stem, entries)
    print(f"\n{name}, {part}, {len(entries)} words: arabic_root {ours:.1%}, ISRI {isri:.1%}")
    assert ours >= target
    assert ours > isri
