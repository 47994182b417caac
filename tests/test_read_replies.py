"""Who wrote a quoted message and when, and what a replier typed into it."""

import pytest

from swarmsum import read
from test_read_mail import ANSWER, ANSWERED, HEADER, ON, QUESTION, mail, said, save

BILLING = "Billing Team <b@example.com>"


def reply_with(opening):
    reply = mail(f"{ANSWERED}\n\n{opening}{QUESTION[1]}")
    reply.replace_header("Subject", f"Re: {reply['Subject']}")
    return reply


@pytest.mark.parametrize(
    "opening",
    [
        f"Von: {BILLING}\nGesendet: Mittwoch, 1. April 2026 20:00\nBetreff: Export\nPriorität: Hoch\n\n",
        f"De\xa0: {BILLING}\nEnvoyé\xa0: mercredi 1 avril 2026 20:00\nÀ\xa0: Desk\nObjet\xa0: Export\n\n",
        f"De: {BILLING}\nEnviado el: miércoles, 1 de abril de 2026 20:00\nPara: Desk\nAsunto: Export\n\n",
        f"من: {BILLING}\nتم الإرسال: 01 أبريل, 2026 08:00 م\nإلى: Desk\nالموضوع: Export\n\n",
        "发件人： Billing Team\n发送时间： 2026年4月1日 下午8:00\n抄送： Desk\n主题： Export\n",
        f"| Subject: | Export |\n| Date: | 1 Apr 2026 20:00 |\n| From: | {BILLING} |\n\n",
        "From: Dev On Behalf Of Billing Team\nSent: 1 April 2026 20:00\nTo: Help\nDesk\nSubject: A\n\n",
        f"Début du message réexpédié :\n\n> De: {BILLING}\n> Objet: A\n> Date: 1 avril 2026 à 20:00\n>\n> ",
        f"From: {BILLING}\nDate: 1 Apr 2026 20:00\nSubject: {'long ' * 13}\nend\nTo: <\nd@x.org>\n\n",
        f"On Wednesday, April 1, 2026 at 08:00:00 PM CEST, {BILLING} wrote:\n\n",
        f"> On Apr 1, 2026, at 8:00\u202fPM, {BILLING} wrote:\n>\n> ",
        "On 4/1/26 20:00, Billing Team wrote:\n> ",
        "Le 01/04/2026 à 20:00, Billing Team a écrit\xa0:\n> ",
        f"{BILLING} schrieb am Mi., 1. Apr. 2026, 20:00:\n\n> ",
        f"> {BILLING} hat am 01.04.2026 20:00 CEST geschrieben:\n>\n> ",
        "El 1 abr 2026, a las 8:00 p. m., Billing Team (<b@example.com>) escribió:\n> ",
        f"> 在 2026年4月1日，20:00，{BILLING} 写道：\n>\n> ",
        f"في ١\u200f/٤\u200f/٢٠٢٦ الساعة ٨:٠٠ م، كتب/كتبت {BILLING}:\n> ",
        f"ср, 1 апр. 2026 г. в 20:00, {BILLING}:\n\n> ",
        f"---- On Wed, 01 Apr 2026 20:00:00 +0200 {BILLING} wrote ---\n\n",
        f"---- Viesti ----\nLähettäjä: {BILLING}\nLähetetty: 1.4.2026 20:00\nSaaja: d@x.org\nAihe: A\n\n",
        "Kimden: Billing Team\nTarih: 1.04.2026 20:00\nKime: Desk\nBilgi: Dev\nKonu: Ynt: Export échoué\n\n",
        f"-------- Original message --------From: {BILLING} Date: 4/1/26 8:00 PM (GMT+02:00) To: Desk"
        " <d@x.org> Cc: Dev Subject: Re: Export échoué ",
        f"> -------- Viesti --------Lähettäjä: {BILLING} Aika: 1.4.2026 20:00 Saaja: d@x.org Aihe: ",
        f"{BILLING}\n04/01/2026 08:00 PM\n\nTo\nDesk\ncc\n\nSubject\nExport\n\n",
        "\tBilling Team\n\t04/01/2026 08:00 PM\n\n\t\tTo: Desk\n\t\tcc:\n\t\tSubject: Export\n\n",
    ],
)
def test_an_only_copy_has_its_own_sender_and_time(tmp_path, opening):
    documents = read(save(tmp_path / "a.eml", reply_with(opening)))
    assert said(documents) == [QUESTION, ANSWER]
    assert documents[0].date.isoformat() == "2026-04-01T20:00:00+02:00"


@pytest.mark.parametrize(
    "header",
    [
        f"-------- Original message --------From: {BILLING} Date: 4/1/26\n8:00 PM To: Desk Subject: Export",
        f"{BILLING}      To: Desk/Acme\n04/01/2026 08:00 PM      cc:\n      Subject: Export",
        f"From: {BILLING} Sent: 1 April 2026 20:00 To: Desk Subject: Export",
        f"Dne 1. 4. 2026 v 20:00 {BILLING} napsal:",
        "Από: Billing Team\nΣτάλθηκε: 1.4.2026 20:00\nΠρος: Desk\nΘέμα: Another",
    ],
)
def test_what_follows_a_garbled_header_is_not_the_repliers(tmp_path, header):
    found = said(read(save(tmp_path / "a.eml", reply_with(header + "\n\n"))))
    assert found[-2:] == [(None, QUESTION[1]), ANSWER]


@pytest.mark.parametrize(
    "body",
    [
        f"Host: {BILLING}\nWhen: 1.4.2026 20:00\nWhere: Hall\nTopic: Export échoué\n\nPlease come.",
        "Ferry\n04/01/2026 08:00 PM\nTo Dover\nSubject to change.",
    ],
)
def test_an_invitation_or_a_ticket_is_no_header(tmp_path, body):
    [document] = read(save(tmp_path / "a.eml", mail(body)))
    assert document.text.split() == body.split()


def test_a_thread_across_time_zones_stays_in_order(tmp_path):
    times = ["2 April 2026 9:00", "3 April 2026 1:00", "2 April 2026 6:00"]
    headers = (HEADER.replace("Wednesday, April 1, 2026 8:00 AM", each) for each in times)
    body = "Done.\n\n" + "".join(f"{header}\n\nPoint {n}.\n\n" for n, header in enumerate(headers))
    moments = [each.timestamp for each in read(save(tmp_path / "a.eml", mail(body)))]
    assert len(moments) == 4
    assert moments == sorted(moments)


def test_below_a_tagged_answer_only_the_next_question_is_surely_the_senders(tmp_path):
    copy = "Hello.\n\nPay 900.\n[Help] No.\n\nIt is too much.\n\nPaint it.\n[Help] Yes.\n\nIn June."
    asked, _ = read(save(tmp_path / "a.eml", mail(f"See below.\n\n{HEADER}\n\n{copy}")))
    assert [text for name, text in said([asked]) if not name] == ["It is too much.", "In June."]
    assert asked.author is None


def test_a_quotation_is_never_timed_after_its_reply(tmp_path):
    later = HEADER.replace("Wednesday, April 1, 2026 8:00 AM", "2 April 2026 14:00")
    assert (
        read(save(tmp_path / "a.eml", mail(f"Yes.\n\n{later}\n\nNow?")))[0].date.isoformat() == "2026-04-02"
    )


@pytest.mark.parametrize(
    "sender", ["'Help Desk' via Dev <dev@example.org>", "help at example.org (Help Desk)"]
)
def test_a_list_does_not_change_the_senders_name(tmp_path, sender):
    (tmp_path / "a.eml").write_text(f"From: {sender}\n\n{ANSWERED}")
    assert said(read(tmp_path / "a.eml")) == [ANSWER]


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize("tag", ["Help:", "HD>", "HD>>", "(Help)", "<Help>", "HD -", "\n>>Help"])
def test_an_answer_after_a_name_is_the_repliers(tmp_path, tag, gap):
    body = f"Hello.\n\n{HEADER}\n\nCan you pay 900?{gap}{tag} no, we cannot.\n\nWe move in May."
    asked, answer = read(save(tmp_path / "a.eml", mail(body)))
    assert said([asked]) == [("Billing Team", "Can you pay 900?"), (None, "We move in May.")]
    assert said([answer])[1:] == [("Billing Team", "Can you pay 900?"), ("Help Desk", "no, we cannot.")]


@pytest.mark.parametrize(
    ("reply", "line", "speaker"),
    [
        ("See below.", "Help: we cannot.", "Help Desk"),
        ("Noted.", "Help: we cannot.", None),
        ("See below.", "Help: please say that we cannot.", "Billing Team"),
        ("My answers are in red.", "We cannot.", None),
        ("Noted.", "XY> We cannot.", None),
        ("See her comments below.", "We cannot.", "Billing Team"),
    ],
)
def test_words_that_may_be_either_persons_have_no_name(tmp_path, reply, line, speaker):
    found = said(read(save(tmp_path / "a.eml", mail(f"{reply}\n\n{HEADER}\n\nWe pay 900.\n\n{line}"))))
    assert [name for name, text in found if "cannot" in text] == [speaker]


def test_a_name_that_the_original_has_too_is_no_tag(tmp_path):
    plan = "Who signs?\nHelp: the lease."
    thread = mail(plan, BILLING), mail(f"{ANSWERED}\n\n{HEADER}\n\n{plan}")
    assert said(read(save(tmp_path / "a.mbox", *thread)))[1:] == [ANSWER]


def test_the_same_few_words_from_another_person_are_no_copy(tmp_path):
    thread = mail("I approve.", "Harbour Office <o@example.com>"), mail(f"Good.\n\n{HEADER}\n\nI approve.")
    assert ("Billing Team", "I approve.") in said(read(save(tmp_path / "a.mbox", *thread)))


def test_a_copy_in_plain_text_is_still_a_copy(tmp_path):
    page = (
        "<p>It’s <a href=x>here</a> – pay:<ul><li>rent<li>tax</ul><div class=gmail_signature>We bill it all."
    )
    copy = "It's here [http://example.com] - pay:\n\n  *   rent\n  o   tax\n\nWe bill it all."
    thread = mail(page, BILLING, subtype="html"), mail(f"{ANSWERED}\n\n{HEADER}\n\n{copy}")
    _, reply = read(save(tmp_path / "a.mbox", *thread))
    assert said([reply]) == [ANSWER]


def test_words_that_overflow_a_quoted_line_are_not_the_repliers(tmp_path):
    first = "The rent rises in May, because the owner has to repair the roof and"
    body = f"{ANSWERED}\n\n{ON}\n> {first}\nthe\n> windows."
    assert said(read(save(tmp_path / "a.eml", mail(body)))) == [
        ("Billing Team", f"{first} the windows."),
        ANSWER,
    ]


@pytest.mark.parametrize("rest", ["Berlin.\n> Tell me soon.", "May.\n\nWe agree.", "Really?\n> the spring."])
def test_words_that_may_overflow_have_no_name(tmp_path, rest):
    body = f"{ON}\n> The rent rises, because the owner has to repair the roof of the house in\n{rest}"
    assert (None, rest.split()[0]) in said(read(save(tmp_path / "a.eml", mail(body))))


@pytest.mark.parametrize("answer", ["+1", "no.", "never"])
def test_a_short_answer_below_a_full_line_is_no_overflow(tmp_path, answer):
    body = f"{ON}\n> - raise the rent in May, since the owner has to repair the roof\n{answer}\n> - Paint it"
    assert ("Help Desk", answer) in said(read(save(tmp_path / "a.eml", mail(body))))


@pytest.mark.parametrize(
    "after",
    [
        "Q1 400",
        "North 400 500 600",
        "Due 2026-05-04",
        "Error code 504",
        "明天的会议取消，改到周五",
        "Also it moved to the hall",
    ],
)
def test_a_message_may_go_on_below_its_signature(tmp_path, after):
    body = f"{ANSWERED}\n\nThanks,\nHelp Desk\n\n{after}"
    assert said(read(save(tmp_path / "a.eml", mail(body)))) == [ANSWER, ("Help Desk", after)]


@pytest.mark.parametrize(
    ("message", "after"),
    [
        (ANSWERED, ["Budget approved", "Leeds office to close", "Next meeting 9 May"]),
        (ANSWERED, ["Monday: North Depot", "Tuesday: South Depot"]),
        ("Send it to our new address.", ["Example Ltd", "12 High Street"]),
    ],
)
def test_a_list_below_the_signature_keeps_its_lines(tmp_path, message, after):
    body = f"{message}\n\nThanks,\nHelp Desk\n\n" + "\n".join(after)
    assert [text for _, text in said(read(save(tmp_path / "a.eml", mail(body))))] == [message, *after]


def test_figures_may_touch_the_signature(tmp_path):
    body = f"{ANSWERED}\n\nThanks,\nHelp Desk\nQ1 400\nQ2 500"
    assert said(read(save(tmp_path / "a.eml", mail(body)))) == [
        ANSWER,
        ("Help Desk", "Q1 400"),
        ("Help Desk", "Q2 500"),
    ]


def test_a_digest_is_its_posts(tmp_path):
    posts = [(BILLING, QUESTION[1]), ("Help Desk <h@example.com>", f"> {QUESTION[1]}\n\n{ANSWERED}")]
    body = "Today's Topics:\n\n1. Export\n\n" + "".join(
        f"{'-' * 30}\n\nMessage: {n}\nFrom: {sender}\nSubject: Export\nMessage-ID: <{n}@x>\n\n{text}\n\n"
        for n, (sender, text) in enumerate(posts, 1)
    )
    digest = mail(f"{body}{'-' * 30}\n\nEnd of Dev Digest, Vol 3", "dev-request@example.org")
    assert said(read(save(tmp_path / "a.eml", digest))) == [QUESTION, ANSWER]


def test_what_follows_a_signature_is_kept_unless_it_recurs(tmp_path):
    first, second = (mail(f"{text}\n\nThanks,\nHelp\n\nWe lift boxes.") for text in (ANSWERED, QUESTION[1]))
    assert said(read(save(tmp_path / "a.mbox", first, first)))[1] == ("Help Desk", "We lift boxes.")
    assert [text for _, text in said(read(save(tmp_path / "a.mbox", first, second)))] == [
        ANSWERED,
        QUESTION[1],
    ]


def test_warnings_and_the_addresses_of_links_are_nobodys_words(tmp_path):
    body = (
        "CAUTION: This email originated from outside.\n\nWe renewed the certificate<https://example.com/a>."
    )
    assert said(read(save(tmp_path / "a.eml", mail(body)))) == [ANSWER]


def test_a_patch_is_code(tmp_path):
    patch = "diff --git a/x b/x\n- old = 1\n+ new = 2"
    [document] = read(save(tmp_path / "a.eml", mail(f"{ANSWERED}\n\n{patch}\n-- \n2.40")))
    assert (document.blocks[-1].kind, document.text) == ("code", f"{ANSWERED}\n\n{patch}")


@pytest.mark.parametrize(
    ("field", "value"), [("X-Mozilla-Status", "0009"), ("X-Gmail-Labels", "Opened,Drafts")]
)
def test_deleted_and_unsent_mail_is_passed_over(tmp_path, field, value):
    withdrawn = mail("We refuse.")
    withdrawn[field] = value
    assert said(read(save(tmp_path / "a.mbox", withdrawn, mail(ANSWERED)))) == [ANSWER]


def test_a_mailbox_of_large_attachments_keeps_every_message(tmp_path):
    messages = [mail(f"Invoice {n}.\nFrom here on, it runs at 02:00.") for n in range(5)]
    for each in messages:
        each.add_attachment(bytes(400_000), maintype="application", subtype="pdf")
    assert [each.text for each in read(save(tmp_path / "a.mbox", *messages))] == [
        f"Invoice {n}. From here on, it runs at 02:00." for n in range(5)
    ]


def test_a_greeting_by_name_is_no_tag(tmp_path):
    body = "见下。\n\n发件人： 李娜\n主题： 租金\n王伟：\n五月起涨租。"
    found = said(read(save(tmp_path / "a.eml", mail(body, "王伟 <w@example.com>"))))
    assert found == [("李娜", "王伟："), ("李娜", "五月起涨租。"), ("王伟", "见下。")]
