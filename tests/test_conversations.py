"""What a summary of a thread, a chat or a meeting keeps, and what it leaves out."""

from itertools import pairwise

import pytest

import swarmsum
from sample_files import EXAMPLES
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


@pytest.mark.parametrize("greeting", ["Hi, ", "Hello team, ", "hey ", "Good morning, ", "Yeah hi, "])
def test_a_greeting_does_not_hide_the_problem_that_it_opens(greeting):
    chat = [
        ("Agent", "Thanks for contacting us, how can I help you today?"),
        ("Customer", f"{greeting}my new oven trips the fuse whenever the grill is on."),
        ("Agent", "I'm sorry to hear that. Please bear with me while I look at your order."),
        ("Customer", "No rush, I have just put the kettle on."),
        ("Agent", "We will replace the oven on Thursday at no charge."),
        ("Customer", "Lovely, thank you so much. Have a nice weekend!"),
    ]
    assert swarmsum.summarize(as_log(chat), words=30).text == as_log([chat[1], chat[4]])


def test_a_terse_decision_gets_in():
    decision = "The appeal is dismissed."
    hearing = [
        ("Clerk", "Good morning, please take your seats."),
        ("Owner", "The council has ordered me to take down the fence along my orchard."),
        ("Officer", "The fence stands half a metre over the permitted height beside a public road."),
        ("Owner", "The deer stripped forty young trees before I built it."),
        ("Officer", "A lower fence with wire on top was suggested in the spring."),
        ("Chair", decision),
        ("Clerk", "Thank you all for coming."),
    ]
    assert decision in swarmsum.summarize(as_log(hearing), words=35).text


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


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_a_refusal_finds_its_question_past_a_word_of_thanks(step):
    thread = [
        ("Buyer", "The chairs came in the wrong colour. Can you replace them in time?"),
        (
            "Seller",
            "Thanks for your email, and apologies for the trouble. Unfortunately not, the factory is shut.",
        ),
    ]
    text = swarmsum.summarize(as_messages(MEETING[2:5] + thread)[::step], query="factory", words=17).text
    assert text.splitlines()[0] == "Buyer: Can you replace them in time?"


def test_a_closing_question_and_its_answer_stay_out():
    closing = [("Chair", "Is there anything else I can help with today?"), ("Caretaker", "No that's all.")]
    text = swarmsum.summarize(as_log(MEETING + closing), words=100).text
    assert "decided to patch" in text
    assert "anything else" not in text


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


SAID = (
    "The van is booked for Friday.",
    "Which depot sends it?",
    "The northern one does.",
    "It needs a tail lift.",
)


@pytest.mark.parametrize(
    "form",
    [
        "12/03/2026, 09:0{minute} - {name}: {said}",
        "\u200e[3/12/26, 9:0{minute}:11\u202fAM] ~ {name}: {said}",
        "\u200f١٢\u200f/٣\u200f/٢٠٢٦، ٩:٠٢ ص - {name}: {said}",
        "10:0{minute}:12 From {name} to Everyone:\n\t{said}",
        "[10:0{minute}] <{name}> {said}",
        "[{name}] 10:0{minute}:12\n{said}\n",
        "{name}  10:0{minute} AM\n{said}\n",
        "{name} — Today at 9:0{minute} PM\n{said}",
        "[03/04/2026 9:0{minute} PM] {name}\n{said}\n",
        "Mar 3, 2026  9:0{minute}:02 AM (Read after 2 minutes)\n{name}\n{said}\n",
        "{name} Yesterday 4:1{minute} PM Edited\n{said}",
        "{name}\n{minute} minutes ago\n{said}",
        "{name}\n  10:0{minute} AM\n{said}",
        "{name}\n{said}\nMar 03, 2026 9:0{minute}:02 am",
    ],
)
def test_each_programs_export_gives_the_speakers(form):
    names = ["Depot", "Front Desk"] * 2
    log = "\n".join(form.format(minute=n, name=names[n], said=said) for n, said in enumerate(SAID))
    found = swarmsum.summarize(log, language="en").sentences
    assert [(each.speaker, each.text) for each in found] == list(zip(names, SAID, strict=True))
    assert all(each.time for each in found)


def test_in_a_stamped_log_only_a_stamp_changes_the_speaker():
    log = """12/03/2026, 09:02 - Depot: There are two vans
Option A: the small one on Friday
12/03/2026, 09:03 - Depot added Porter
12/03/2026, 09:04 - Aunt of the bride (work), mobile: The small one is enough"""
    found = swarmsum.summarize(log + "\n12/03/2026, 09:05 - Depot: It is booked").sentences
    assert [each.speaker for each in found] == [
        "Depot",
        "Depot",
        None,
        "Aunt of the bride (work), mobile",
        "Depot",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Quay  9:15\nMarket  10:15\nQuay  11:15\nMarket  12:15",
        "Monday\n09:00 Maths: Room 4\n10:00 Art: Room 7\nTuesday\n09:00 Art: Room 2\n10:00 Maths: Room 4",
        "Heat 2:01\nIt rained.\nFinal 2:04\nIt was windy.\nHeat 2:02\nIt was hot.\nFinal 2:03\nIt was cold.",
        "OSLO: Shares fell.\n\nROME: Trains stopped.\n\nOSLO: Rates held.\n\nTalks resume on Monday.",
        "ERROR: Connection refused.\nINFO: Retrying.\nERROR: Connection refused.",
        "09:00 Talk: Tides.\n10:00 Panel: Who pays?\n11:30 Talk: Dredging.\n13:00 Panel: New berths.",
        "Name: A. Moss\nTrade: Welder\nView: Too cold.\nName: B. Reed\nTrade: Fitter\nView: Too dark.",
        "Our Pier\nWhy do we love it?\n"
        + "".join(f"Advertisement\nI fished there {n} times.\n" for n in range(5)),
        "LEMMA. It is finite.\nPROOF. We count.\nLEMMA. It is even.\nPROOF. We pair them.",
        "Ingredients\nTwo eggs.\nMethod\nBeat them.\nIngredients\nOne leek.\nMethod\nChop it.",
    ],
)
def test_what_only_looks_like_a_conversation_keeps_its_words(text):
    assert swarmsum.summarize(text).text.split() == text.split()


def test_a_witness_and_a_long_title_are_speakers_of_their_own():
    minister = "The Under-Secretary of State for Roads and Harbours (Second Chamber)"
    asked = "Q. Who had the key?\nA. The porter.\nQ Since when?\nA Since May."
    record = f"CLERK: Go on.\n{asked}\n{minister}: I object."
    assert [each.speaker for each in swarmsum.summarize(record).sentences] == ["CLERK", *"QAQA", minister]


def test_an_answer_that_would_mislead_alone_stays_out():
    turns = [("Host", "What do your critics say about you?"), ("Mayor", "That I sold the harbour.")]
    assert "sold" not in swarmsum.summarize(as_log(MEETING + turns), query="harbour sold", words=10).text


@pytest.mark.parametrize("words", range(8, 30, 3))
def test_a_message_keeps_the_condition_that_follows_it(words):
    offer = [("Seller", "We will give you the discount"), ("Seller", "if you sign for three years")]
    text = swarmsum.summarize(as_log(offer + MEETING), query="Do we get the discount?", words=words).text
    assert ("discount" in text) == ("three years" in text)


@pytest.mark.parametrize("said", ["Okay, use Postgres.", "Okay, Berlin then.", "Thanks, Carol will do it."])
def test_a_short_decision_is_no_pleasantry(said):
    assert said in swarmsum.summarize(as_log([*MEETING[2:4], ("Chair", said)])).text


def test_a_reply_to_several_questions_is_tied_to_none():
    thread = [
        ("Buyer", "Can the old pump stay? Should the new one ship on Friday?"),
        ("Fitter", "Yes, the casing is sound."),
    ]
    assert (
        "Friday" not in swarmsum.summarize(as_messages(MEETING[2:5] + thread), query="casing", words=8).text
    )


@pytest.mark.parametrize("words", [25, 40, 200])
def test_an_inline_answer_follows_the_question_that_it_quotes(words):
    asked = ["Can we delete the legacy billing tables?", "Should the new release ship on Friday?"]
    answers = dict(zip(asked, ["Absolutely not.", "Yes, that is fine with me."], strict=True))
    reply = as_log(
        turn for question in asked for turn in [("Planner", question), ("Tester", answers[question])]
    )
    found = swarmsum.summarize([*as_messages([("Planner", " ".join(asked))]), reply], words=words).sentences
    pairs = [(one.text, other.text) for one, other in pairwise(found) if other.speaker == "Tester"]
    assert pairs
    assert all(answers[question] == answer for question, answer in pairs)


def test_the_outcome_is_no_repeat_of_the_problem():
    text = swarmsum.summarize(swarmsum.read(EXAMPLES / "thread.mbox"), words=60).text
    assert all(part in text for part in ("No berth invoice", "The cause was", "have their invoices"))


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("  {name}. {said}", ("Mr. SMITH of Texas", "The SPEAKER pro tempore")),
        ("{name}. {said}\n", ("Chairman Moss", "Dr. A. Reed")),
        ("{name}. – {said}", ("M. le président", "Mme Roux")),
        ("{name}. {said}\n", ("FIRST CLOWN", "PORTER")),
        ("{name}\n{said}\n", ("INTERVIEWER", "Night Porter")),
    ],
)
def test_records_and_scripts_give_the_speakers(form, names):
    said = ("Did you book the van?", "I booked it for Friday.") * 2
    turns = list(zip(names * 2, said, strict=True))
    record = "\n".join(form.format(name=name, said=words) for name, words in turns)
    assert [(each.speaker, each.text) for each in swarmsum.summarize(record).sentences] == turns


def test_a_long_wrapped_speech_stays_its_speakers():
    speech = "\n".join(
        f"Clause {n} raises the toll on the bridge, as I told\nMr. Reed. He knows." for n in range(30)
    )
    record = f"  Ms. LEE. I yield.\n  Mr. MOSS. {speech}\n  Ms. LEE. I object."
    found = swarmsum.summarize(record, words=900).sentences
    assert {each.speaker for each in found[1:-1]} == {"Mr. MOSS"}


def test_a_recurring_label_that_is_no_speaker_is_no_repeat():
    text = "Minutes of the board\n\nNorth Wing. The roof is sound.\n\nSouth Wing. The roof leaks.\n\n"
    text += "North Wing. The boiler is old.\n\nSouth Wing. The roof is sound."
    assert swarmsum.summarize(text).text.split() == text.split()


THREAD = [
    ("Depot", "Pumps", "Three of the pumps leak at the seals, so the delivery is at risk."),
    ("Fitter", "RE: Pumps", "The new seals arrived this morning and every pump passed its test."),
    ("Depot", "RE: Pumps", "Good, then we ship the whole order on Friday as agreed."),
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("words", [45, 200])
def test_a_pasted_thread_is_read_in_order_of_time(step, words):
    messages = [
        f"From: {name}\nSent: 2 March 2026 1{hour}:00\nTo: Sales;\n Stores\n"
        f"X-Priority: 3\nSubject: {subject}\n\n{said}"
        for hour, (name, subject, said) in enumerate(THREAD)
    ]
    found = swarmsum.summarize("\n\n".join(messages[::step]), words=words).sentences
    assert [(each.speaker, each.time, each.text) for each in found if each.speaker] == [
        (name, f"2 March 2026 1{hour}:00", said) for hour, (name, _, said) in enumerate(THREAD)
    ]


@pytest.mark.parametrize("words", [50, 200])
def test_messages_are_ordered_by_date_around_an_undated_quotation(words):
    first, second, third = as_messages((name, said) for name, _, said in THREAD)
    quoted = Document("The seals come from the works at the harbour.")
    filler = as_messages([("Depot", "Thanks.")] * 9 + MEETING[4:5])[-1]
    found = swarmsum.summarize([filler, third, quoted, second, first], words=words).sentences
    order = [each.document for each in found]
    assert order == [each for each in (4, 2, 3, 1, 0) if each in order]
    assert len(order) >= 3


VISIT = [
    ("Nurse", "Do you have a fever?"),
    ("Visitor", "No."),
    ("Nurse", "Are you allergic to penicillin?"),
    ("Visitor", "Yes."),
    ("Nurse", "Then the doctor will give you another antibiotic for the cough."),
    ("Visitor", "I have had that cough for three weeks."),
]


@pytest.mark.parametrize(
    "messages",
    [
        [f"{name}: {said}" for name, said in VISIT],
        [Document(said, author=name) for name, said in VISIT],
    ],
)
def test_a_list_of_messages_is_a_conversation(messages):
    assert swarmsum.summarize(messages).text == as_log(VISIT)
    assert swarmsum.summarize(messages, query="allergic to penicillin", words=9).text == as_log(VISIT[2:4])


def test_reviews_and_headlines_are_no_messages():
    reviews = [Document(said, author=f"Buyer {n}") for n, (_, said) in enumerate(VISIT)]
    headlines = ["Watch: Gales hit the pier.", "Live: The ferry is late.", "Watch: A crane falls."] * 2
    for documents in reviews, headlines:
        assert {each.speaker for each in swarmsum.summarize(documents).sentences} == {None}


@pytest.mark.parametrize(
    "name",
    [
        "Director of Finance and Harbour Services",
        "J. Moss - North Bank - Analyst",
        "رئيس جمعية حماية المستهلك في المدينة",
    ],
)
def test_a_long_label_is_not_the_previous_speakers_words(name):
    found = swarmsum.summarize(as_log([*VISIT, (name, "The clinic closes in May.")])).sentences
    assert (found[-1].speaker, found[-1].text) == (name, "The clinic closes in May.")


@pytest.mark.parametrize(
    "header",
    [
        "من: {name} <a@example.org>\nتم الإرسال: 2 مارس 2026 10:0{n} ص\nإلى: Sales\nالموضوع: {subject}",
        "Von: {name} <a@example.org>\nGesendet: 2. März 2026 10:0{n}\nAn: Sales\nBetreff: {subject}",
        "{name} <a@example.org>\nMar 2, 2026, 10:0{n} AM\nto me",
    ],
)
def test_a_pasted_header_is_known_by_its_shape(header):
    thread = [
        header.format(name=name, subject=subject, n=n) + f"\n\n{said}"
        for n, (name, subject, said) in enumerate(THREAD)
    ]
    text = swarmsum.summarize("\n\n".join(thread), words=45, language="en").text
    assert text == as_log((name, said) for name, _, said in THREAD)
