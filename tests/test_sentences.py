import textwrap

import pytest
from hypothesis import given

import swarmsum
from samples import articles, letters, prose, texts
from swarmsum.text import sentences


def split(text, language="en"):
    return [each.text for each in sentences(text, language)]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Vale met Mr. Oakes at 3.30 p.m. on the quay. |They left."),
        ("en", "The bomb went off at 8:50 a.m. GMT on this day last year. |Nobody was hurt."),
        ("en", "The vote is at 9 a.m. Friday in the hall. |Doors open at eight."),
        ("en", "It was backed by then-Gov. Hale and others. |It failed."),
        ("en", "This follows from Eq. (4) and Vol. 2 of the series. |The rest is routine."),
        ("en", "The court found Army Spc. Vale guilty. |He appealed."),
        ("en", "They were rude to me. |I left."),
        ("en", "We run ASP.NET and call os.Exit() at www.example.org/a?Page=2 daily. |It works."),
        ("en", "Costs were < 5 dollars. |Then they rose > 9 dollars."),
        ("en", "I love it. :) |Buy it."),
        ("en", "it broke on day one. |support never answered. |avoid it"),
        ("en", 'The mate said: "We waited. Then we sailed." |The crew agreed.'),
        ("en", '"The pier is shut. |Boats wait outside. |Nobody knows more. |"We will see," she said.'),
        (
            "en",
            "A gale (the third this year shut the pier. |Boats waited. |The harbour master (a woman) spoke.",
        ),
        ("en", "OSLO, Norway (Agency) — |The harbour authority closed the northern pier on Monday."),
        ("en", "Monday, May 4, 2020|The harbour authority closed the northern pier."),
        ("ar", "قال د. سالم إن النسبة ٣.٥ في المئة. |ثم غادر القاعة."),
        ("ar", "أغلق الميناء صباحا.|وعاد الصيادون مساء."),
        ("cs", "Přístav byl uzavřen 12. července 2005 ráno. |Lodě čekaly."),
        ("de", "Der Hafen wurde am 3. Mai gesperrt. |Die Schiffe warteten."),
        ("ru", "Об этом писал А. С. Петров в прошлом году. |Порт закрыт."),
        ("hi", "बंदरगाह बंद है। |नावें इंतज़ार कर रही हैं।"),
        ("zh", "港口今天关闭了。|船只在外面等待！|什么时候开放？"),
        ("zh", "港口今天关闭了。|2009年它也关闭过。|iPhone上有通知（见第3页。2024年版）。"),
        (
            "de",
            "Die Stadt wuchs.¹ |Er sagte: „Es ist gut.“² |Sie misst, vgl.³ Anhang, 40 km². |Mehr kam nicht.",
        ),
        ("en", "It costs approx. 40 dollars. |It rained. |40 people left."),
        ("en", "They may not, under para. 4 of Sched. B, keep pets. |It is a gem. |Staff agree."),
        ("en", "It is 40 pounds incl. VAT from Tues. 4 May. |Cllr. Smith says the govt. agreed."),
        ("en", "Open the app. |3 tabs appear."),
        ("en", "Die Miete ist zzgl. Nebenkosten. |The rent is due."),
        ("en", "MYTH — The vaccine causes infertility in all of the young women."),
        ("en", "GERMANY — Sales fell by 12 percent in the third quarter of the year."),
        ("en", "LONDON — |The harbour authority closed the northern pier on Monday."),
        ("en", "ESKBY — |The harbour authority closed the pier in Eskby on Monday."),
        ("fr", "Selon l'art. L. 121-1, le bail commence le 3 janv. 2024. |Il dure un an."),
        ("ru", "Согласно п. 3 ст. 10 закона сделка не допускается. |Суд согласился."),
        ("en", "She takes vitamin D. |Doctors agree, as does author J. Smith."),
        ("en", "The office is open Mon. to Fri. except on holidays. |Dogs over 25 lbs. are not let in."),
        ("en", "Fast for 12 hrs. unless you are diabetic. |Add 2 tsp. of salt. |I like this tv. |it is big."),
        ("pl", "Firma zarobiła 5 tys. zł, a straciła ok. 2 mln zł. |Potem upadła."),
        ("nl", "Het geld is van mevr. De Wit. |Zij woont hier."),
        ("de", "Ludwig XIV. regierte lange. |Im 18. Jh. wuchs die Stadt."),
        ("de", "Es kostet 800 Euro zzgl. Nebenkosten und inkl. Strom. |Es sind 5 km. |Busse fahren."),
        (
            "de",
            "Die Praxis liegt in der Goethestr. 5 im Hof. |Wir wohnen in der Bergstr. |Dort ist es still.",
        ),
        ("de", "Sie nimmt Vitamin D. |Ärzte raten dazu."),
        ("pt", "Ele mora na Av. Paulista. |A Profa. Ana chegou."),
        ("ru", "Завод им. Лихачёва закрыт. |Мы сказали им. |Они ушли."),
        ("ru", "Выручка составила 5 млн руб. |Директор назвал 100 долл. США малой суммой."),
        ("ru", "В 1799 г. Пушкин родился. |Дом снесли в 1930 г. |Теперь там парк."),
        ("hi", "डॉ. शर्मा और पं. नेहरू वहाँ थे। |वे लौट आए।"),
        ("ja", "港は今日閉鎖された。|船は外で待っている。"),
    ],
)
def test_boundaries(language, marked):
    assert split(marked.replace("|", ""), language) == [piece.strip() for piece in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\u2028"])
@pytest.mark.parametrize(
    "items",
    [
        ["great battery life", "screen is too dim", "fast shipping", "would buy again"],
        ["Great battery life", "screen is too dim", "Fast shipping", "Would buy again"],
        ["Bring these:", "- a warm coat", "- two ropes.", "• dry socks", "3. the chart"],
        ["Ann: is the server down", "Ben: yes since noon", "Ann: ok restarting it now."],
        ["[10:02] <ann> is the server down", "[10:03] <ben> yes since noon", "[10:04] <ann> restarting"],
        [
            "Storm closes harbour",
            "The harbour authority closed the northern pier on Monday after a night of gales.",
        ],
        ["البطارية ممتازة", "الشاشة باهتة جدا", "الشحن سريع"],
    ],
)
def test_one_item_to_a_line(items, line_end):
    assert split(line_end.join(items)) == items


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("width", [40, 60, 72, 100])
def test_hard_wrapping_changes_no_sentence(language, width):
    for article in articles(language):
        wrapped = "\n\n".join(
            textwrap.fill(part, width, break_on_hyphens=False) for part in article.split("\n\n")[2:]
        )
        whole = [each.line for each in sentences("\n\n".join(article.split("\n\n")[2:]), language)]
        assert [each.line for each in sentences(wrapped, language)] == whole


def test_a_list_item_may_wrap():
    assert split("- the northern pier stays\n  closed all winter\n- ferries run") == [
        "- the northern pier stays\n  closed all winter",
        "- ferries run",
    ]


@pytest.mark.parametrize("width", [70, 10**6])
def test_a_transcript_is_cut_into_usable_pieces(width):
    text = textwrap.fill(" ".join(prose(40)).lower().replace(".", ""), width)
    lengths = [len(piece.split()) for piece in split(text)]
    assert sum(lengths) == len(text.split())
    assert 8 <= min(lengths) <= max(lengths) <= 50


def test_a_run_on_is_cut_at_its_clauses():
    pieces = split(", ".join(each.lower().rstrip(".") for each in prose(12)) + ".")
    assert len(pieces) > 3
    assert all(piece.endswith(",") for piece in pieces[:-1])


def test_thai_is_cut_at_its_spaces():
    clause = "ท่าเรือปิดทำการเพราะพายุพัดแรงตลอดทั้งคืนและเรือประมงต้องรออยู่ด้านนอก"
    pieces = split(" ".join([clause] * 8), "th")
    assert len(pieces) >= 4
    assert {part for piece in pieces for part in piece.split()} == {clause}


@pytest.mark.parametrize("opening", ['"', "“", "(", "["])
def test_an_unclosed_mark_does_not_swallow_the_page(opening):
    page = prose(300)
    assert split(opening + " ".join(page) + ' "Done," he said (twice).')[1:-1] == page[1:]


def test_one_long_line_splits_like_many_short_ones():
    page = prose(4000)
    assert split(" ".join(page)) == page


@given(texts)
def test_sentences_are_verbatim_ordered_and_complete(text):
    end, between = 0, ""
    for each in sentences(text):
        assert end <= each.start < each.end
        assert text[each.start : each.end] == each.text == each.text.strip()
        between += text[end : each.start]
        end = each.end
    assert letters(between + text[end:]) == 0


@pytest.mark.parametrize("splitter", ["lines", str.splitlines, lambda text: text.split("\n")])
def test_the_callers_splitter(splitter):
    collection = swarmsum.Collection("One. Two.\n\n  Three and\nfour", splitter=splitter)
    assert [each.text for each in collection.sentences] == ["One. Two.", "Three and", "four"]


@pytest.mark.parametrize(
    "splitter", [lambda text: [text.upper()], lambda text: text, lambda text: [3], "words"]
)
def test_a_splitter_that_rewrites_is_refused(splitter):
    with pytest.raises(swarmsum.InputError, match="splitter"):
        swarmsum.summarize("One here. Two here.", splitter=splitter)


def test_text_that_is_already_split_stays_so():
    document = swarmsum.Document.from_sentences(["One. Two.", "", " é three\nfour "], name="given")
    assert [(each.text, each.source) for each in sentences(document)] == [
        ("One. Two.", "given"),
        ("é three\nfour", "given"),
    ]


@pytest.mark.parametrize(
    "openings",
    [
        ["IBM - "],
        ["NEVER - "],
        ["Acme (USA) - "],
        ["CLOSE "],
        ["NVIDIA — ", "INTEL — "],
        ["OPTION A (Rejected) — "],
        ["FALSE (Reuters) - "],
    ],
)
def test_a_subject_or_an_order_is_no_date_line(openings):
    paragraphs = [f"{opening}Valve sales fell by nine percent in the second quarter." for opening in openings]
    assert split("\n\n".join(paragraphs)) == paragraphs


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("fr", ["La parole est à M. Roy et à J.-P. Martin.", "Il prend la vitamine C.", "Le vote est clos."]),
        ("es", ["Habló con J. García.", "Eligió el plan B.", "No funcionó."]),
        ("it", ["Parla con G. B. Rossi.", "Poi esce."]),
        ("pl", ["Rozmawiał z J. Kowalskim.", "Potem wyszedł."]),
    ],
)
def test_an_initial_ends_no_sentence(language, expected):
    assert split(" ".join(expected), language) == expected


def test_a_date_line_takes_no_minus_with_it():
    report = "-5 degrees was recorded at the harbour on Monday night."
    assert split(f"OSLO (AP) — {report}")[-1] == report
