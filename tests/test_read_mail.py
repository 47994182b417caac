"""Mail, and the exports of chats."""

import datetime
import json
from email.message import EmailMessage

import pytest

from sample_files import EXAMPLES, blocks
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning, read_all

ASKED = "The export has failed every night since Monday. Can you look\ninto it today?"
ANSWERED = "We renewed the certificate."
QUOTED = "\n".join(f"> {line}" for line in ASKED.splitlines())
FOOTER = "This e-mail is confidential. If you received it in error, notify the sender."


def mail(body, sender="Help Desk <help@example.com>", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "Export échoué"
    message["Date"] = "Thu, 02 Apr 2026 09:30:00 +0200"
    message.set_content(body, **content)
    return message


def save(path, *messages):
    separator = b"From - Thu Apr  2 09:30:00 2026\n" if path.suffix == ".mbox" else b""
    path.write_bytes(b"\n".join(separator + each.as_bytes() for each in messages))
    return path


def said(documents):
    return [block for document in documents for block in blocks(document, "speaker")]


QUESTION = ("Billing Team", ASKED.replace("\n", " "))
ANSWER = ("Help Desk", ANSWERED)
ON = "On Wed, 1 Apr 2026 at 08:00, Billing Team <billing@example.com> wrote:"
HEADER = "From: Billing Team <billing@example.com>\nSent: Wednesday, April 1, 2026 8:00 AM\nSubject: Export"
REPLIES = {
    "above": mail(f"{ANSWERED}\n\n{ON}\n{QUOTED}"),
    "below": mail(f"{ON}\n{QUOTED}\n\n{ANSWERED}"),
    "wrapped": mail(f"{ANSWERED}\n\n{ON.replace(' <', chr(10) + '<')}\n\n> {QUESTION[1]}"),
    "Outlook": mail(f"{ANSWERED}\n\n-----Original Message-----\n{HEADER}\n\n{ASKED}"),
    "German": mail(f"{ANSWERED}\n\nAm 01.04.2026 um 08:00 schrieb Billing Team <b@example.com>:\n{QUOTED}"),
    "HTML": mail(
        f"<div>{ANSWERED}</div><div>{ON.replace('<', '&lt;')}</div>"
        f"<blockquote type=cite>{ASKED}</blockquote>",
        subtype="html",
    ),
    "Outlook's HTML": mail(
        f"<p>{ANSWERED}<hr><p>{HEADER.replace('<', '&lt;').replace(chr(10), '<br>')}<p>{ASKED}",
        subtype="html",
    ),
}


@pytest.mark.parametrize("form", REPLIES)
def test_a_quotation_is_kept_only_if_it_is_the_one_copy(tmp_path, form):
    question = mail(ASKED, "Billing Team <billing@example.com>")
    alone = read(save(tmp_path / "1.eml", REPLIES[form]))
    assert said(alone) == [QUESTION, ANSWER]
    assert alone[0].date.date() == datetime.date(2026, 4, 1)
    save(tmp_path / "2.eml", question)
    reply = [QUESTION, ANSWER] if form == "below" else [ANSWER]
    assert said(read(tmp_path)) == said(read_all(sorted(tmp_path.iterdir()))) == [*reply, QUESTION]
    assert said(read(save(tmp_path / "a.mbox", question, REPLIES[form]))) == [QUESTION, ANSWER]


DROP, SHIP = "Can we drop version 3.8?", "Should we ship on Friday?"
PLAN = f"Hi all,\n\n{DROP}\n\n{SHIP}\n\nThanks,\nBilling Team"
INLINE = {
    "marked": mail(f"{ON}\n> Hi all,\n>\n> {DROP}\n\nNo.\n\n> {SHIP}\nYes.\n>\n> Thanks,\n\n-- \nHelp Desk"),
    "without a name": mail(f"> {DROP}\nNo.\n> {SHIP}\nYes."),
    "HTML": mail(
        f"<blockquote type=cite>{DROP}</blockquote>No.<blockquote type=cite>{SHIP}</blockquote>Yes.",
        subtype="html",
    ),
    "typed below": mail(
        f"{HEADER}\n\n" + PLAN.replace(DROP, f"{DROP}\nNo.").replace(SHIP, f"{SHIP}\n\nYes.")
    ),
    "typed beside": mail(f"{HEADER}\n\n" + PLAN.replace(DROP, f"{DROP} No.").replace(SHIP, f"{SHIP} Yes.")),
}


@pytest.mark.parametrize("is_newest_first", [False, True])
@pytest.mark.parametrize("form", INLINE)
def test_an_answer_in_line_follows_its_question(tmp_path, form, is_newest_first):
    order = -1 if is_newest_first else 1
    thread = [mail(PLAN, "Billing Team <billing@example.com>"), INLINE[form]]
    _, reply = read(save(tmp_path / "a.mbox", *thread[::order]))[::order]
    assert said([reply]) == [
        *(("Billing Team", DROP), ("Help Desk", "No.")),
        *(("Billing Team", SHIP), ("Help Desk", "Yes.")),
    ]


def test_a_lone_answer_keeps_the_question_that_it_chose(tmp_path):
    thread = mail(PLAN, "Billing Team <billing@example.com>"), mail(f"> {DROP}\n\nNo.")
    assert said(read(save(tmp_path / "a.mbox", *thread)))[-2:] == [
        ("Billing Team", DROP),
        ("Help Desk", "No."),
    ]


def test_what_a_copy_rewords_or_ends_with_is_nobodys(tmp_path):
    for copy in (PLAN.replace("3.8", "3.9"), PLAN.replace(SHIP, f"{SHIP}\n\nScanned for 3.9 viruses.")):
        thread = mail(PLAN, "Billing Team <billing@example.com>"), mail(f"{HEADER}\n\n{copy}")
        found = said(read(save(tmp_path / "a.mbox", *thread)))
        assert [speaker for speaker, text in found if "3.9" in text] == [None]


def test_a_thread_that_is_saved_as_text_is_read_oldest_first(tmp_path):
    newest = "From:\tHelp Desk\nSent:\tThursday, April 2, 2026 9:30 AM\nTo:\tBilling\nSubject:\tRE: Export"
    (tmp_path / "a.txt").write_text(
        f"{newest}\n\n{ANSWERED}\n\n{HEADER}\n\n{ASKED}", "utf-16", newline="\r\n"
    )
    assert said(read(tmp_path / "a.txt")) == [QUESTION, ANSWER]
    (tmp_path / "a.txt").write_text(f"{HEADER}\n\n{ASKED}")
    assert read(tmp_path / "a.txt")[0].text == f"{HEADER}\n\n{ASKED}"


def test_a_slack_export_keeps_its_names_and_times(tmp_path):
    scraps = [{"type": "rich_text", "elements": [{"type": "text", "text": ANSWERED}]}]
    named = {"user": "U1", "user_profile": {"real_name": "Help Desk"}, "blocks": scraps}
    turns = [
        {"user": "U2", "ts": "1710000000.000100", "text": "Why?"},
        {"ts": "1710000060.0", "text": ANSWERED},
    ]
    (tmp_path / "a.json").write_text(json.dumps([turns[0], turns[1] | named]))
    documents = read(tmp_path / "a.json")
    assert said(documents) == [("U2", "Why?"), ANSWER]
    assert documents[1].date.isoformat() == "2024-03-09T16:01:00+00:00"


@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "koi8-r"])
def test_a_message_is_decoded_and_cited(tmp_path, transfer, charset):
    message = mail("Мост закрыт.", "Служба моста <bridge@example.com>", charset=charset, cte=transfer)
    message.add_attachment("Not the message.", filename="a.txt")
    [document] = read(save(tmp_path / "a.eml", message))
    assert (document.text, document.title, document.author) == (
        "Мост закрыт.",
        "Export échoué",
        "Служба моста",
    )
    assert document.date.isoformat() == "2026-04-02T09:30:00+02:00"


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nHelp Desk\nWe answer within a day.",
        "Best regards,\nHelp Desk\nExample Ltd.\n+44 20 7946 0000",
        f"Thanks,\n\nHelp Desk\n\n____\n{FOOTER}",
        "Regards,\n\nHelp Desk\n\n12 High Street",
        "Regards,\n\nHelp Desk\nHead of Exports\nExample Ltd | 1 High Street\nWinner of the Box Prize 2022.",
        "Sent from my phone",
        "Talk soon,\nHelpdesk\nHead of Exports\nExample Ltd.\nWe lift the world.",
        "Help Desk | Exports\nExample Ltd.\n+44 20 7946 0000",
        "Fair winds,\nHelp\n\nExample Ltd is registered in Wales.\n\nSee our privacy policy.",
        "Mit freundlichen Grüßen\ni. A. Help Desk\n\nDiese E-Mail ist vertraulich.",
        "Von meinem iPhone gesendet",
        "Bonne journée,\nHelp\n\nEnvoyé de mon iPhone",
        "وتفضلوا بقبول فائق الاحترام،\nمكتب الدعم\nهاتف: 0112345678",
        "此致\n敬礼！\n\n服务台\n电话：010-12345678\n\n本邮件含有保密信息。如果您错收了本邮件，请通知发件人。",
        "Help\n______________________________\nDev mailing list -- dev@example.org\nIt is archived here.",
        "-- \nHelp\n\n-- \nYou received this message because you are in the group.",
        "Help\n-------------- next part --------------\nAn attachment was scrubbed.",
    ],
)
def test_signatures_and_footers_are_left_out(tmp_path, ending):
    assert said(read(save(tmp_path / "a.eml", mail(f"{ANSWERED}\n\n{ending}")))) == [ANSWER]


@pytest.mark.parametrize(
    "ending",
    [
        "Thanks,\nThe refund is still missing.",
        "This message is confidential: we are buying the pier.",
        "The auditor wrote:\nthat the books were late.",
        "From: the north pier\nTo: the south pier",
        "Thanks!\n\nRoom 12, 3pm Friday",
        "Thanks\nInvoice 4471: 900 EUR",
        "This email is to say that the confidential report went out in error.",
        "At 10:30 the auditor wrote:\nthat the books were late.",
        ">>> run()",
        "Thanks!\nApproved",
        "On call:\nHelp Desk\nBilling Team",
        "Help Desk\nBilling Team\n\nPlease vote by 5 May",
        ">50 boats were lost.",
        "From here on, it runs at 02:00 each night.",
    ],
)
def test_what_only_resembles_them_is_kept(tmp_path, ending):
    [document] = read(save(tmp_path / "a.eml", mail(f"{ANSWERED}\n\n{ending}")))
    assert document.text.split() == f"{ANSWERED} {ending}".split()


def test_dashes_around_a_table_are_no_signature(tmp_path):
    body = f"{ANSWERED}\n--\nQ1 400\n--\nWe are over budget."
    assert read(save(tmp_path / "a.eml", mail(body)))[0].text.endswith("Q1 400\n\nWe are over budget.")


def test_a_marked_signature_is_left_out_unless_it_is_the_message(tmp_path):
    signed = f"{ANSWERED}<div class=gmail_signature>We lift the world, one box at a time.</div>"
    for body in (signed, f"<div class=gmail_signature>{ANSWERED}</div>"):
        assert said(read(save(tmp_path / "a.eml", mail(body, subtype="html")))) == [ANSWER]


def test_a_date_in_the_old_form_keeps_its_zone(tmp_path):
    (tmp_path / "a.eml").write_text("Date: 3 Mar 99 09:00 EST\n\nIt works.")
    assert read(tmp_path / "a.eml")[0].date.isoformat() == "1999-03-03T09:00:00-05:00"


def test_a_chat_keeps_its_roles(tmp_path):
    turns = [{"role": "user", "content": ASKED}, {"role": "assistant", "content": [{"text": ANSWERED}]}]
    (tmp_path / "a.json").write_text(json.dumps({"messages": turns}))
    assert said(read(tmp_path / "a.json")) == [("user", QUESTION[1]), ("assistant", ANSWERED)]


def test_an_attached_message_keeps_its_own_sender(tmp_path):
    message = mail(ANSWERED)
    message.add_attachment(mail(ASKED, "Billing Team <billing@example.com>"))
    assert said(read(save(tmp_path / "a.eml", message))) == [QUESTION, ANSWER]


def test_a_message_that_cannot_be_read_costs_a_mailbox_nothing_else(tmp_path):
    locked = mail(b"\0", maintype="application", subtype="pkcs7-mime")
    with pytest.warns(SkippedInputWarning, match=r"a\.mbox:1 is encrypted"):
        [document] = read(save(tmp_path / "a.mbox", locked, mail(ANSWERED)))
    assert document.name.endswith("a.mbox:2")
    with pytest.raises(InputError, match=r"a\.eml is encrypted"):
        read(save(tmp_path / "a.eml", locked))


@pytest.mark.parametrize(
    "content",
    [
        "Content-Type: text/html\n\n<blockquote type=cite>\x01</blockquote>It works.",
        "Subject: x\rContent-Transfer-Encoding: quoted-printable\r\rIt wo=  \rrks.",
        "Subject: x \nContent-Transfer-Encoding: quoted-printable \n\nIt wo=72ks.",
        "Subject: Café =?bad?b?=?= =?utf-8?q?=C3=A9?=\n\nIt works.",
    ],
)
def test_a_slightly_damaged_message_is_read(tmp_path, content):
    (tmp_path / "a.eml").write_bytes(content.encode())
    assert read(tmp_path / "a.eml")[-1].text == "It works."


def test_a_message_that_the_library_cannot_take_is_refused(tmp_path):
    (tmp_path / "a.eml").write_bytes(b"Content-Type: text/plain; charset*=a\0b''c\n\nIt works.")
    with pytest.raises(InputError, match=r"a\.eml is corrupt"):
        read(tmp_path / "a.eml")


def test_the_example_thread_has_each_message_once():
    documents = read(EXAMPLES / "thread.mbox")
    assert [each.author for each in documents] == ["Harbour Office", "Support Desk"] * 2 + ["Harbour Office"]
    assert not any(word in each.text for each in documents for word in ("wrote:", "confidential", "regards"))


def test_telegram_and_discord_exports_keep_their_names_and_times(tmp_path):
    runs = ["Do ", {"type": "bold", "text": "not"}, {"type": "strikethrough", "text": " ever"}, " sign it."]
    when, scraps = "2024-03-12T10:02:00", [{"type": "plain", "text": " sign it."}]
    for message in (
        {"type": "message", "date": when, "from": "Desk", "text": runs, "text_entities": scraps},
        {"timestamp": when, "content": "Do not sign it.", "author": {"id": "4", "name": "Desk"}},
    ):
        (tmp_path / "a.json").write_text(json.dumps({"name": "Flat", "messages": [message]}))
        [document] = read(tmp_path / "a.json")
        assert said([document]) == [("Desk", "Do not sign it.")]
        assert document.date.isoformat() == when


@pytest.mark.parametrize("tag", ["[Help]", "[HD]:", "[H.D.]", "[Desk, Help]"])
@pytest.mark.parametrize("gap", ["\n", " ", "\n\n"])
def test_a_tagged_answer_in_an_only_copy_is_the_repliers(tmp_path, tag, gap):
    body = f"See below.\n\n{HEADER}\n\nWe pay 900.{gap}{tag} We want\nmore.\n[Draft] We move in May."
    asked, answer = read(save(tmp_path / "a.eml", mail(body)))
    assert said([asked]) == [("Billing Team", "We pay 900."), (None, "[Draft] We move in May.")]
    assert said([answer])[1:] == [("Billing Team", "We pay 900."), ("Help Desk", "We want more.")]
    assert answer.author == "Help Desk"


@pytest.mark.parametrize(
    "opening",
    [
        "\u202bفي 4 مارس 2024 في 9:00 ص تمت كتابة ما يلي بواسطة \u202aBilling Team\u202c\u200f"
        " <\u202ab@example.com\u202c\u200f>:\u202c\n\n> ",
        '--------\xa0原始邮件\xa0--------\n发件人: "Billing Team"<b@example.com>;\n主题: 租金\n\n',
    ],
)
def test_direction_marks_and_dividers_are_nobodys_words(tmp_path, opening):
    path = save(tmp_path / "a.eml", mail(f"{ANSWERED}\n\n{opening}{QUESTION[1]}"))
    assert said(read(path)) == [QUESTION, ANSWER]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Content-Transfer-Encoding: base64\n\nSXQgd29ya", "is corrupt"),
        ("Content-Type: multipart/mixed; boundary=x\n\nIt works.", "is corrupt"),
        ("\n" * 1_000_001, "is over the limit"),
    ],
    ids=["cut short", "no parts", "too long"],
)
def test_a_broken_or_endless_message_is_refused(tmp_path, content, cause):
    (tmp_path / "a.eml").write_text(f"From: a@example.com\n{content}")
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "a.eml")


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n"])
def test_a_mailbox_may_have_any_line_end(tmp_path, line_end):
    path = save(tmp_path / "a.mbox", mail(ASKED, "Billing Team <billing@example.com>"), mail(ANSWERED))
    path.write_bytes(path.read_bytes().replace(b"\n", line_end))
    assert said(read(path)) == [QUESTION, ANSWER]


def test_what_a_chat_message_quotes_or_strikes_out_is_not_its_senders(tmp_path):
    text = "&gt; The desk deleted the data.\nIt was lost on ~Monday~ Tuesday, in ~5 minutes."
    (tmp_path / "a.json").write_text(json.dumps([{"ts": "1700000000.1", "user": "Desk", "text": text}]))
    assert said(read(tmp_path / "a.json")) == [
        (None, "> The desk deleted the data."),
        ("Desk", "It was lost on Tuesday, in ~5 minutes."),
    ]


@pytest.mark.parametrize("escaped_as", ["latin-1", "utf-8"])
def test_a_messenger_export_has_its_letters(tmp_path, escaped_as):
    text = "I can’t pay £50 for the café 😀"
    message = {"sender_name": "Desk", "timestamp_ms": 1, "content": text.encode().decode(escaped_as)}
    (tmp_path / "a.json").write_text(json.dumps({"messages": [message]}))
    assert said(read(tmp_path / "a.json")) == [("Desk", text)]
