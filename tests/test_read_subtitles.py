"""WebVTT and SubRip."""

import pytest

from sample_files import blocks
from swarmsum import InputError, read


def cues(tmp_path, suffix, texts, newline="\n"):
    comma = "," if suffix == "srt" else "."
    timed = [
        f"{n + 1}\n01:14:{n:02}{comma}000 --> 01:14:{n + 1:02}{comma}000\n{t}\n" for n, t in enumerate(texts)
    ]
    path = tmp_path / f"a.{suffix}"
    path.write_text("\n".join(["WEBVTT\n\nNOTE Not said.\n"] * (suffix == "vtt") + timed), newline=newline)
    return blocks(read(path)[0], "speaker", "time")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("suffix", "texts"),
    [
        ("vtt", ["<v Chair>We move the</v>", "<v Chair>launch to\nMay.", "<v.loud Tester>R&amp;D agrees."]),
        ("vtt", ["Chair: We move the", "Chair: launch to May.", "Tester: R&D agrees.", "[Music]"]),
        ("srt", ["CHAIR: We <i>move</i> the", "{\\an8}launch to May.", "TESTER: R&D agrees."]),
    ],
)
def test_cues_join_into_sentences_under_their_speakers(tmp_path, suffix, texts, newline):
    assert [(name.title(), *rest) for name, *rest in cues(tmp_path, suffix, texts, newline)] == [
        ("Chair", "01:14:00", "We move the launch to May."),
        ("Tester", "01:14:02", "R&D agrees."),
    ]


def test_words_are_never_put_under_another_name(tmp_path):
    texts = ["<v Chair>Shall we", "No.", "<v Chair>Why?</v> <v Tester>It fails."]
    found = [(name, text) for name, _, text in cues(tmp_path, "vtt", texts)]
    assert found == [("Chair", "Shall we"), (None, "No."), ("Chair", "Why?"), ("Tester", "It fails.")]
    assert cues(tmp_path, "srt", ["The problem: cost.", "It rose.", "A lot."])[0][0] is None


def test_a_label_that_is_not_understood_inherits_no_name(tmp_path):
    labels = ["Chair", "Desk, Help | Finance", "Chair", "3rd floor, room 2.1", "Chair"]
    found = [name for name, _, _ in cues(tmp_path, "vtt", [f"{label}: We agree." for label in labels])]
    assert found == [*labels[:3], None, "Chair"]


def test_an_address_or_a_number_may_name_a_speaker(tmp_path):
    names = ["Chair", "desk@example.org", "+44 20 7946 0000"]
    assert [name for name, _, _ in cues(tmp_path, "vtt", [f"{name}: We agree." for name in names])] == names


def test_a_sentence_is_whole_though_someone_breaks_in(tmp_path):
    texts = ["<v Chair>It failed on", "<v Tester>Mm-hmm.", "<v Chair><s>Sunday</s>Monday."]
    assert cues(tmp_path, "vtt", texts) == [
        ("Chair", "01:14:00", "It failed on Monday."),
        ("Tester", "01:14:01", "Mm-hmm."),
    ]


def test_a_sentence_has_the_time_of_the_cue_that_it_starts_in(tmp_path):
    texts = [
        "We met in",
        "the spring. We planned for",
        "(not counting tax)",
        "ten. Then it",
        "rained.",
        "(thunder)",
    ]
    assert cues(tmp_path, "srt", texts) == [
        (None, "01:14:00", "We met in the spring."),
        (None, "01:14:01", "We planned for (not counting tax) ten."),
        (None, "01:14:03", "Then it rained."),
    ]


def test_an_empty_cue_is_passed_over_and_a_broken_one_is_refused(tmp_path):
    for suffix in ("srt", "vtt"):
        assert [text for *_, text in cues(tmp_path, suffix, ["One.", "", "Two."])] == ["One.", "Two."]
        with pytest.raises(InputError, match="cannot be read"):
            cues(tmp_path, suffix, ["One.\n\n7\n01:14:0x,000 -> 01:14:09,000\nTwo."])


def test_spaces_at_the_ends_of_lines_change_nothing(tmp_path):
    (tmp_path / "a.srt").write_text("1 \n00:00:01,000 --> 00:00:02,000 \nIt works. \n \n")
    assert read(tmp_path / "a.srt")[0].text == "It works."


def test_rolling_captions_say_each_line_once(tmp_path):
    texts = ["we move<00:00:01.000><c> the</c>", "we move the\nlaunch to may", "launch to may\nnext year"]
    assert cues(tmp_path, "vtt", texts) == [(None, "01:14:00", "we move the launch to may next year")]


def voices(tmp_path, texts, suffix="srt"):
    return [(name, text) for name, _, text in cues(tmp_path, suffix, texts)]


@pytest.mark.parametrize("form", ["({})\n", "{}:\n", "[{}] ", ">> {}: "])
def test_each_programs_label_names_its_speaker(tmp_path, form):
    said = [("Chair", "We move it."), ("Test Lead", "I object."), ("Chair", "Why?")]
    assert voices(tmp_path, [form.format(name) + text for name, text in said]) == said


def test_an_identifier_may_name_the_speaker(tmp_path):
    (tmp_path / "a.vtt").write_text('WEBVTT\n\n1 "Chair" (77)\n00:01.000 --> 00:03.000\nWe move it.\n')
    assert blocks(read(tmp_path / "a.vtt")[0], "speaker") == [("Chair", "We move it.")]


def test_a_name_lasts_only_where_every_change_is_marked(tmp_path):
    turns = ["الرئيس: نؤجل الموعد.", "هذا قرار نهائي.", "المدير: لا أوافق.", "الوقت ضيق."]
    assert [name for name, _ in voices(tmp_path, turns * 2)[:4]] == ["الرئيس"] * 2 + ["المدير"] * 2
    film = ["– Who is it?\n– Me.", "GUARD (O.S.): I never", "took it.", "[door slams] You lie."]
    assert voices(tmp_path, [*film, "GUARD: But I...", "Enough.", "Subtitles by the harbour club"]) == [
        *((None, "Who is it?"), (None, "Me."), ("GUARD", "I never took it."), (None, "You lie.")),
        *(("GUARD", "But I..."), (None, "Enough.")),
    ]
    call = ["Chair: We move it.", "Chair: It is late.", "Who said so?"]
    assert voices(tmp_path, call)[-1] == (None, "Who said so?")


@pytest.mark.parametrize(
    "film",
    [
        ["GUARD: Stop.", "Who are you?", "CLERK: Let her in."],
        ["Old Guard: Stop.", "Who are you?", "Go away.", "No.", "Old Guard: Stop."],
        ["Old Guard: Stop.", *(f"It is {n}." for n in range(50)), "Young Clerk: Let her in."],
    ],
)
def test_a_film_that_opens_with_a_label_names_only_that_sentence(tmp_path, film):
    assert [bool(name) for name, _ in voices(tmp_path, film)] == [":" in text for text in film]


@pytest.mark.parametrize(
    "texts",
    [
        ["We move", "We move the launch", "We move the launch to May."],
        ["We move", "We move\nthe launch", "We move\nthe launch\nto May.", "the launch\nto May."],
    ],
)
def test_captions_that_grow_say_each_word_once(tmp_path, texts):
    assert voices(tmp_path, texts) == [(None, "We move the launch to May.")]


def test_a_line_that_is_said_twice_is_kept_twice(tmp_path):
    assert len(voices(tmp_path, ["Is it late?", "No.", "No.", "Good."], "vtt")) == 4


def test_a_sentence_outlasts_someone_talking_over_it_but_not_a_silence(tmp_path):
    (tmp_path / "a.vtt").write_text(
        "WEBVTT\n\n00:01.000 --> 00:05.000\n<v Chair>We wait because\n\n"
        "00:03.000 --> 00:04.000\n<v Tester>Right, that makes sense.\n\n"
        "00:05.000 --> 00:07.000\n<v Chair>it fails in May. And so\n\n"
        "09:00.000 --> 09:02.000\n<v Chair>We ship.\n"
    )
    assert blocks(read(tmp_path / "a.vtt")[0], "time") == [
        *(("00:00:01", "We wait because it fails in May."), ("00:00:05", "And so")),
        *(("00:00:03", "Right, that makes sense."), ("00:09:00", "We ship.")),
    ]


def test_chinese_cues_without_punctuation_stay_apart(tmp_path):
    assert voices(tmp_path, ["预算是三百", "五十人参加"]) == [(None, "预算是三百 五十人参加")]


def test_too_many_cues_are_refused(tmp_path):
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n" + "00:01.000 --> 00:02.000\nNo.\n\n" * 200_001)
    with pytest.raises(InputError, match="limit of 200,000 cues"):
        read(tmp_path / "a.vtt")
