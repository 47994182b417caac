"""Conversations that are saved as pages, PDFs, Word files and tables."""

import docx
import pytest

from sample_files import blocks, lines_at, write_pdf
from swarmsum import read, summarize

TURNS = [
    ("Customer", "The new router drops my connection every evening."),
    ("Agent", "Okay. We will not refund the router, since the fault is in your wiring."),
    ("Customer", "Hm. I will cancel the contract at the end of the month."),
    ("Agent", "That is your right."),
]
LINES = [f"{speaker}: {said}" for speaker, said in TURNS]


def as_docx(path, paragraphs):
    file = docx.Document()
    for each in paragraphs:
        file.add_paragraph(each)
    file.save(path)


SAVED = {
    "a.docx": lambda path: as_docx(path, LINES),
    "breaks.docx": lambda path: as_docx(path, ["\n".join(LINES)]),
    "a.md": lambda path: path.write_text("\n\n".join(LINES)),
    "bold.md": lambda path: path.write_text("\n".join(f"**{name}:** {said}" for name, said in TURNS)),
    "a.html": lambda path: path.write_text("<article><p>" + "<p>".join(LINES)),
    "breaks.html": lambda path: path.write_text("<article><p>" + "<br>".join(LINES)),
    "a.pdf": lambda path: write_pdf(path, [lines_at(600, [each for line in LINES for each in (line, "")])]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_transcript_has_its_speakers_in_any_format(tmp_path, name):
    SAVED[name](tmp_path / name)
    [document] = read(tmp_path / name)
    assert blocks(document, "speaker") == TURNS
    assert summarize(document, query="refund", sentences=1).text.startswith("Agent: We will not refund")


def test_a_name_and_a_time_may_stand_above_the_words(tmp_path):
    timed = [(name, f"0:{7 * number:02}", said) for number, (name, said) in enumerate(TURNS)]
    as_docx(tmp_path / "a.docx", [f"{name}   {time}\n{said}" for name, time, said in timed])
    assert blocks(read(tmp_path / "a.docx")[0], "speaker", "time") == timed


@pytest.mark.parametrize("gap", ["   ", " "])
def test_a_meetings_title_date_and_closing_notice_are_nobodys(tmp_path, gap):
    opening, closing = ["Router Review", "March 12, 2026, 10:02AM", "24m 10s"], "Transcription has stopped."
    turns = [f"{name}{gap}0:{7 * number:02}\n{said}" for number, (name, said) in enumerate(TURNS)]
    as_docx(tmp_path / "a.docx", [*opening, *turns, closing])
    expected = [*((None, each) for each in opening), *TURNS, (None, closing)]
    assert blocks(read(tmp_path / "a.docx")[0], "speaker") == expected


@pytest.mark.parametrize(
    ("paragraphs", "speaker"),
    [
        (["One call went as follows.", *LINES, "The reply broke the rules."], None),
        ([*LINES[:3], 'Agent: "That is your right."', "The reply broke the rules."], None),
        ([*LINES, "Would you say so again?", "Agent: I would."], None),
        (["One call went as follows.", *LINES, "We will close it on Friday."], "Agent"),
        ([*LINES, "The line closes on Friday."], "Agent"),
    ],
    ids=["report", "quotation", "interviewer", "personal", "log"],
)
def test_a_further_paragraph_is_the_speakers_unless_it_is_narration(tmp_path, paragraphs, speaker):
    as_docx(tmp_path / "a.docx", paragraphs)
    further = [each for each in paragraphs if ": " not in each][-1]
    assert (speaker, further) in blocks(read(tmp_path / "a.docx")[0], "speaker")


def test_a_thread_that_is_printed_from_a_web_page(tmp_path):
    def header(sender, minute):
        return (
            f"{sender} <desk@example.org>  Mon, Mar 2, 2026 at 9:{minute} AM\nTo: Office <office@example.org>"
        )

    as_docx(
        tmp_path / "a.docx", ["Router", header("Customer", 12), TURNS[0][1], header("Agent", 40), TURNS[3][1]]
    )
    assert [each for each in blocks(read(tmp_path / "a.docx")[0], "speaker") if each[0]] == [
        TURNS[0],
        TURNS[3],
    ]


def test_a_title_with_a_colon_is_no_turn(tmp_path):
    (tmp_path / "a.md").write_text("\n\n".join(["# Review: Routers", "One call went so.", *LINES]))
    opening = [(None, "Review: Routers"), (None, "One call went so.")]
    assert blocks(read(tmp_path / "a.md")[0], "speaker") == opening + TURNS


def test_a_heading_ends_a_turn_and_code_stays(tmp_path):
    (tmp_path / "a.md").write_text(
        "\n\n".join([*LINES, "    Agent: x", "## Afterwards", "It was sent back."])
    )
    assert blocks(read(tmp_path / "a.md")[0], "kind", "speaker")[4:] == [
        ("code", None, "Agent: x"),
        ("heading", None, "Afterwards"),
        ("paragraph", None, "It was sent back."),
    ]


def test_a_printed_thread_gives_each_message_to_its_sender(tmp_path):
    def header(sender, day):
        return f"From: {sender}\nSent: {day} March 2026 09:00\nTo: Office\nSubject: Router"

    as_docx(tmp_path / "a.docx", [header("Agent", 3), TURNS[3][1], header("Customer", 2), TURNS[0][1]])
    found = blocks(read(tmp_path / "a.docx")[0], "kind", "speaker")
    assert [each[1:] for each in found if each[0] != "note"] == [TURNS[3], TURNS[0]]


@pytest.mark.parametrize(
    "text",
    [
        "".join(
            f"## open{n}\n\nStability: stable\n\nIt opens a file.\n\nReturns: a handle\n\n" for n in range(4)
        ),
        "* docs: mend a link\n* build: pin the linker\n* docs: add an index\n* build: drop a flag\n",
        "Done: We shipped it.\n\nBlocked: I need a key.\n\nDone: I mended it.\n\nBlocked: We have no room.",
    ],
    ids=["manual", "changelog", "status"],
)
def test_labels_that_recur_in_a_manual_name_nobody(tmp_path, text):
    (tmp_path / "a.md").write_text(text)
    assert not any(block.speaker for block in read(tmp_path / "a.md")[0].blocks)


def test_a_bullet_opens_no_turn():
    changes = "* docs: Mend a link.\n* build: Pin the linker.\n* docs: Add an index.\n* build: Drop a flag."
    assert {each.speaker for each in summarize(changes).sentences} == {None}


@pytest.mark.parametrize(
    "header", ["speaker,time,text", "Speaker Name,Start Time,Text", "Sender,start,message"]
)
def test_a_table_says_who_spoke_and_when(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header}\nAgent,00:00:05,We will not refund the kettle.\n")
    [document] = read(tmp_path / "a.csv")
    assert blocks(document, "speaker", "time") == [("Agent", "00:00:05", "We will not refund the kettle.")]
