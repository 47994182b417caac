"""Speakers and times in the command's output."""

from pathlib import Path

import pytest

import swarmsum

pytestmark = pytest.mark.usefixtures("in_a_copy_of_the_examples")

MAIL = "From a Mon Apr  6 10:00:00 2026\nFrom: {who} <a@example.org>\nDate: 6 Apr 2026 10:1{n} "


def write_conversation(name):
    said = {"Ana": "The export fails every night.", "Ben": "We rebuild the index on Friday."}
    turn = {
        "call.vtt": "00:14:0{n}.000 --> 00:14:0{n}.900\n<v {who}>{text}\n\n",
        "chat.txt": "[10:1{n}] {who}: {text}\n",
        "chat.csv": "2026-04-06 10:1{n}:00,{who},{text}\n",
        "one-zone.mbox": MAIL + "+0200\n\n{text}\n\n",
        "two-zones.mbox": MAIL + "-0{n}00\n\n{text}\n\n",
    }[name]
    head = {"call.vtt": "WEBVTT\n\n", "chat.csv": "timestamp,speaker,message\n"}.get(name, "")
    turns = (turn.format(n=n, who=who, text=text) for n, (who, text) in enumerate(said.items(), 1))
    Path(name).write_text(head + "".join(turns))


@pytest.mark.parametrize("command", ["summarize", "brief"])
@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("call.vtt", "00:14:02"),
        ("chat.txt", "10:12"),
        ("chat.csv", "2026-04-06 10:12"),
        ("one-zone.mbox", "2026-04-06 10:12"),
    ],
)
def test_a_sentence_keeps_its_speaker_and_time_in_every_format(run_command, command, name, time):
    write_conversation(name)
    assert f"Ben: We rebuild the index on Friday. [{time}]\n" in run_command(command, name).out
    for format_name in ("markdown", "csv", "html"):
        lines = run_command(command, name, "--format", format_name).out.splitlines()
        assert any("Ben" in line and "We rebuild" in line and time in line for line in lines), format_name
    assert time.replace(" ", "T") in run_command(command, name, "--format", "json").out


def test_times_in_several_zones_say_so(summarize):
    write_conversation("two-zones.mbox")
    assert summarize("two-zones.mbox", "--cite").out.splitlines()[1::2] == [
        "Ana: The export fails every night. [2026-04-06 10:11-01:00]",
        "Ben: We rebuild the index on Friday. [2026-04-06 10:12-02:00]",
    ]


def test_times_never_break_a_limit_in_characters(summarize):
    write_conversation("call.vtt")
    assert (
        summarize("call.vtt", "--chars", 75).out
        == swarmsum.summarize(swarmsum.read("call.vtt"), chars=75).text + "\n"
    )


def test_an_answer_in_line_has_its_time_and_its_question_does_not(summarize):
    body = "Ana wrote:\n> Can we drop the index?\nNo.\n> Do we ship on Friday?\nWe ship in May."
    Path("a.mbox").write_text(MAIL.format(who="Ben", n=2) + f"+0200\n\n{body}")
    assert "Ana: Do we ship on Friday?\nBen: We ship in May. [2026-04-06 10:12]\n" in summarize("a.mbox").out


def test_a_thread_is_one_section(summarize):
    lines = summarize("thread.mbox", "--group-by", "section").out.splitlines()
    assert [line for line in lines if line.startswith("==")] == ["== Berth invoices are not being sent =="]
