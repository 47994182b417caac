import re
import unicodedata

import pytest
import Stemmer

import swarmsum
from samples import METHODS, articles, lines

STORM = {
    "en": "The harbour was closed on Monday because of the storm, and the boats had to wait outside.",
    "fr": "Le port a été fermé lundi à cause de la tempête, et les bateaux ont dû attendre au large.",
    "de": "Der Hafen wurde am Montag wegen des Sturms geschlossen, und die Schiffe mussten draußen warten.",
    "es": "El puerto se cerró el lunes por la tormenta y los barcos tuvieron que esperar fuera de la bahía.",
    "nl": "De haven is maandag gesloten vanwege de storm, en de schepen moesten buiten op zee wachten.",
    "ru": "Порт был закрыт в понедельник из-за шторма, и кораблям пришлось ждать в открытом море.",
    "tr": "Liman pazartesi günü fırtına nedeniyle kapatıldı ve gemiler açıkta beklemek zorunda kaldı.",
    "ar": "أغلق الميناء يوم الاثنين بسبب العاصفة، واضطرت السفن إلى الانتظار في عرض البحر.",
    "he": "הנמל נסגר ביום שני בגלל הסערה, והספינות נאלצו לחכות בלב הים עד הבוקר.",
    "hi": "तूफ़ान के कारण सोमवार को बंदरगाह बंद कर दिया गया और जहाज़ों को बाहर इंतज़ार करना पड़ा।",
    "zh": "由于暴风雨，港口周一关闭，船只不得不在外海等待。",
    "ja": "嵐のため月曜日に港が閉鎖され、船は沖で待たなければならなかった。",
    "ko": "폭풍 때문에 월요일에 항구가 폐쇄되었고 배들은 바다에서 기다려야 했다.",
    "th": "ท่าเรือปิดทำการเมื่อวันจันทร์เพราะพายุ และเรือต้องรออยู่กลางทะเล",
    "vi": "Cảng đã đóng cửa vào thứ Hai vì cơn bão, và các con tàu phải chờ ở ngoài khơi.",
}


def similarity(first, second, **settings):
    document = swarmsum.Document.from_sentences([first, second, "zzz"])
    return swarmsum.similarity_matrix(document, **settings)[1][0, 1]


@pytest.mark.parametrize("language", STORM)
def test_detection(language):
    assert swarmsum.summarize(STORM[language]).language == language


@pytest.mark.parametrize(
    "text", ["Great battery. Nice screen. Fast delivery.", "Power failed. Trains halted."]
)
def test_terse_english_is_english(text):
    assert swarmsum.summarize(text).language == "en"


@pytest.mark.parametrize(
    ("name", "code"), [("EN", "en"), ("Arabic", "ar"), ("pt-BR", "pt"), ("nb", "no"), ("fo", "fo")]
)
def test_languages_by_name(name, code):
    assert swarmsum.summarize("Text.", language=name).language == code


@pytest.mark.parametrize("name", sorted(set(Stemmer.algorithms()) - {"porter", "dutch_porter"}))
def test_every_snowball_language_is_stemmed(name):
    assert f"|stemmer:{name}|" in swarmsum.summarize("Text.", language=name).signature


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("de", "die Häuser", "das Haus"),
        ("fr", "les bateaux", "un bateau"),
        ("fr", "café", "cafe\u0301"),
        ("en", "the harbour’s piers", "HARBOUR PIER"),
        ("ru", "кораблям", "корабли"),
        ("he", "סְפִינָה", "ספינה"),
        ("zh", "港口的船只", "船只和港口"),
        ("th", "พายุและทะเล", "ทะเลกับพายุ"),
    ],
)
def test_forms_of_a_word_are_one_term(language, first, second):
    assert similarity(first, second, language=language) == pytest.approx(1)


def test_marks_stay_inside_their_words():
    assert similarity("किताब", "कुतुब", language="hi", stemmer="none") == 0


@pytest.mark.parametrize("language", ["zh", "ja", "th"])
def test_a_word_budget_counts_words_where_there_are_no_spaces(language):
    with pytest.raises(swarmsum.InputError, match="shortest has") as error:
        swarmsum.summarize(STORM[language], words=3)
    assert 10 <= int(re.search(r"has (\d+)", str(error.value))[1]) <= 25


@pytest.mark.parametrize("method", METHODS)
def test_mixed_languages(method):
    summary = swarmsum.summarize(STORM.values(), sentences=4, method=method)
    assert len(set(lines(summary)) & set(STORM.values())) == 4


def test_arabic_stemmers():
    by = {
        name: similarity("المكتبات", "الكاتب", language="ar", stemmer=name)
        for name in ("root", "isri", "light")
    }
    assert by == pytest.approx({"root": 1, "isri": 1, "light": 0})
    assert "|stemmer:root|" in swarmsum.summarize(articles("ar"), method="mds-acs").signature


def test_martins_porter_stemmer_agrees_where_it_has_no_extension():
    assert similarity(
        "connected relational", "connections relate", stemmer="martin", language="en"
    ) == pytest.approx(1)


def test_the_callers_stemmer_and_stop_words():
    assert similarity("harbour", "hardware", stemmer=lambda word: word[:3]) == pytest.approx(1)
    assert similarity("red pier", "blue pier", stop_words=["RED", "blue"]) == pytest.approx(1)
    assert similarity("the", "the", language="en") == 0
    assert similarity("the", "the", language="en", stop_words="none") == pytest.approx(1)


_ISOLATED = {
    unicodedata.normalize("NFKC", chr(code)): chr(code)
    for code in range(0xFE80, 0xFEF5)
    if "ISOLATED" in unicodedata.name(chr(code))
}
SPELLINGS = {
    "diacritics": lambda text: re.sub("([ب-غف-ه])", "\\1\u064e", text),
    "tatweel": lambda text: re.sub("([بتسلمن])(?=[ا-ي])", "\\1ــ", text),
    "alef and ya": lambda text: text.translate(str.maketrans("أإآى", "اااي")),
    "presentation forms": lambda text: text.translate(str.maketrans(_ISOLATED)),
    "digits": lambda text: text.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")),
    "direction marks": lambda text: re.sub(r"(\S)(?=\s)", "\\1\u200f", "\u202b" + text),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_arabic_spelling_does_not_change_the_choice(method, spelling):
    def chosen(documents):
        collection = swarmsum.Collection(documents)
        summary = collection.summarize(words=80, method=method)
        assert all(each.text in documents[each.document] for each in summary.sentences)
        places = [(each.document, each.start) for each in collection.sentences]
        return [places.index((each.document, each.start)) for each in summary.sentences]

    assert chosen([SPELLINGS[spelling](text) for text in articles("ar")]) == chosen(articles("ar"))
