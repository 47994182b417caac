"""What a summary of a thread, a chat or a meeting keeps, and what it leaves out."""

import pytest

import swarmsum
from swarmsum import Block, Document

MEETING = [
    ("Chair", "Okay, can everyone hear me?"),
    ("Caretaker", "Yeah, I think so."),
    ("Chair", "The hall roof has leaked over the stage since the storm, and two concerts are at risk."),
    ("Caretaker", "Mm-hmm. The gutters on the car park side were cleaned in the autumn by the usual firm."),
    ("Treasurer", "The raffle at the winter fair sold more tickets than the tombola and the cake stall."),
    ("Chair", "How much would a patch for the roof cost?"),
    ("Treasurer", "About 900 pounds, with the scaffolding."),
    ("Caretaker", "Sorry, you were on mute for a second."),
    ("Treasurer", "The kitchen kettle has been furring up because the water here is very hard."),
    ("Chair", "So we've decided to patch the roof on Friday from the reserve."),
    ("Caretaker", "Thanks everyone, bye."),
]


def as_log(turns):
    return "\n".join(f"{speaker}: {said}" for speaker, said in turns)


def as_messages(turns):
    return [
        Document(said, date=f"2026-03-02T10:{minute:02}", blocks=(Block(0, len(said), speaker=speaker),))
        for minute, (speaker, said) in enumerate(turns)
    ]


@pytest.mark.parametrize("form", [as_log, as_messages])
@pytest.mark.parametrize("words", [35, 50])
def test_the_problem_and_the_decision_get_in(form, words):
    text = swarmsum.summarize(form(MEETING), words=words).text
    assert "has leaked" in text
    assert "decided to patch" in text
    assert not any(aside in text for aside in ("Yeah", "mute", "hear me", "Mm-hmm", "bye"))


@pytest.mark.parametrize("form", [as_log, as_messages])
def test_an_answer_comes_with_its_question(form):
    text = swarmsum.summarize(form(MEETING), query="scaffolding", words=20).text
    assert text == as_log(MEETING[5:7])


def test_a_bare_answer_finds_its_question_past_a_signature():
    thread = [
        ("Buyer", "Can the old pump be repaired?\n\nBest regards"),
        ("Fitter", "No, the casing has cracked."),
    ]
    text = swarmsum.summarize(as_messages(MEETING[2:5] + thread), query="casing", words=16).text
    assert text == "Buyer: Can the old pump be repaired?\nFitter: No, the casing has cracked."


def test_a_conversation_that_fits_loses_only_its_pleasantries():
    turns = [
        ("Tenant", "Good morning! Is the plumber coming on Friday?"),
        ("Porter", "Yeah. Thanks for waiting 3 days."),
        ("Tenant", "Thank you."),
    ]
    assert swarmsum.summarize(as_log(turns)).text.splitlines() == [
        "Tenant: Is the plumber coming on Friday?",
        "Porter: Yeah.",
        "Porter: Thanks for waiting 3 days.",
    ]
    assert "Good morning!" in swarmsum.summarize(as_log(turns), query="plumber").text
