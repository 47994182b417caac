"""Text files, encodings and folders."""

import os
import pickle
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sample_files import EXAMPLES
from shared_data import records
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning

WESTERN = "The café’s naïve owner paid £5 – “too much”, she said.\r\n\r\n  It closed in May.\r\n"
ARABIC = (EXAMPLES / "ar" / "1-akhbar-alwaha.txt").read_text(encoding="utf-8")
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89"


def names(folder):
    return [Path(document.name).relative_to(folder).as_posix() for document in read(folder)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, code) for text in (WESTERN, ARABIC) for code in ("utf-8", "utf-8-sig", "utf-16")),
        ("\ufeff" + WESTERN, "utf-16-be"),
        (WESTERN, "cp1252"),
        (ARABIC, "cp1256"),
        (WESTERN, "utf-32"),
        ("A ticket costs 5€.", "utf-8"),
        ("A ticket costs £5 at the gate.", "cp1252"),
        ("The children were each given 50 µg of it with their breakfast.", "cp1252"),
        ("The reading was within ±3 of the mark, and the meter cost ¥300.", "cp1252"),
        ("Nic se nestalo. " * 20_000 + "Pak se řeka vylila z břehů.", "cp1250"),
        ("Policie uvedla, že vyšetřování bude trvat několik týdnů.", "cp1250"),
        ("Az elnök szerint a következő évben több hidat építenek.", "cp1250"),
        ("Upė antradienį užliejo senamiestį, ir žmonės išvyko.", "cp1257"),
        ("La rivière a débordé près de l’église, où les élèves étaient réfugiés.", "mac-roman"),
        ("The café’s owner called the repair “long overdue”.", "mac-roman"),
        ("Die Stadt zahlt für die Brücke 500 € pro Stunde.", "iso8859-15"),
        ("The council met to discuss the new bridge. " * 9 + "It thanked Иванов and Петрова.", "cp1251"),
        (
            "The council met to discuss the new bridge. " * 9 + "It thanked Przybyłowski in Białołęka.",
            "cp1250",
        ),
        ("Her er trommene til «Rock Band».", "cp1252"),
        ("Łódź została zalana we wtorek.", "cp1250"),
        ("V úterý se řeka vylila z břehů a zaplavila část města. Lidé už odešli.", "cp1250"),
        ("Το ποτάμι πλημμύρισε την παλιά πόλη.", "cp1253"),
        ("Река затопила старый город во вторник.", "cp1251"),
        ("Река затопила старый город во вторник.", "koi8-r"),
        ("Nehir salı günü taştı ve şehri su bastı.", "cp1254"),
        ("הנהר הציף את העיר העתיקה.", "cp1255"),
        ("河水星期二淹没了整个老城。", "gbk"),
        ("河水星期二淹沒了整個老城。", "big5"),
        ("火曜日に川が氾濫しました。①", "cp932"),
        ("火曜日に川が氾濫しました。", "iso2022_jp"),
        ("فتحت المدرسة أبوابها.", "utf-8"),
        ("", "utf-8"),
    ],
    ids=lambda value: ascii(value[:9]),
)
def test_text_is_verbatim_in_each_detected_encoding(tmp_path, text, encoding):
    path = tmp_path / "a.txt"
    path.write_bytes(text.encode(encoding))
    [document] = read(path)
    assert (document.text, document.name) == (text.removeprefix("\ufeff"), str(path))


def test_a_text_that_fits_two_code_pages_says_so(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("Give 50 µg a day.".encode("cp1252"))
    with pytest.warns(UserWarning, match=r"a\.txt was read as cp1252 \('µg'\), but could be .*--encoding"):
        assert read(path)[0].text == "Give 50 µg a day."


@pytest.mark.parametrize("name", ["a.txt", "."])
def test_the_command_says_so_in_one_line(tmp_path, name):
    (tmp_path / "a.txt").write_bytes("Give 50 µg a day.".encode("cp1252"))
    command = [sys.executable, "-m", "swarmsum", "summarize", tmp_path / name]
    [line] = subprocess.run(command, capture_output=True, check=True).stderr.splitlines()
    assert re.fullmatch(rb"swarmsum: warning: .*a\.txt was read as cp1252 .*--encoding.*", line)


@pytest.mark.parametrize("topic", records("corpora/multiling2011_cs"), ids=lambda topic: topic["id"])
def test_single_czech_sentences_are_never_misread_in_silence(tmp_path, topic):
    for sentence in re.split(r"(?<=\.)\s", " ".join(topic["documents"]))[:40]:
        (path := tmp_path / "a.txt").write_bytes(data := sentence.encode("cp1250", "ignore"))
        with warnings.catch_warnings(record=True, action="always") as caught:
            assert read(path)[0].text == data.decode("cp1250") or caught


def test_another_encoding_can_be_named(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("Школа открылась.".encode("koi8-r"))
    assert read(path, encoding="koi8-r")[0].text == "Школа открылась."
    with pytest.raises(InputError, match=r"a\.txt is not in utf-8"):
        read(path, encoding="utf-8")
    for wrong in ("klingon", "base64", 8):
        with pytest.raises(InputError, match="not an encoding"):
            read(path, encoding=wrong)


def test_a_stray_nul_does_not_make_a_file_binary(tmp_path):
    (tmp_path / "a.txt").write_bytes(WESTERN.replace(" paid", "\0paid").encode())
    assert read(tmp_path)[0].text == WESTERN


def test_folders_are_read_recursively_in_natural_order_without_hidden_files(tmp_path):
    visible = ["a.txt", "B.txt", "day 2/x.md", "day 10/x.txt", "n2.txt", "n10.txt", "README"]
    for name in [*reversed(visible), ".hidden.txt", ".git/config", "~$lock.docx", "Thumbs.db"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Some words.")
    assert names(tmp_path) == visible


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_links_and_pipes_in_a_folder_neither_loop_nor_block(tmp_path):
    (tmp_path / "a.txt").write_text("Some words.")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken.txt").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.warns(SkippedInputWarning) as caught:
        assert names(tmp_path) == ["a.txt"]
    assert "broken.txt cannot be read" in str(caught[0].message)
    assert "pipe.txt is a pipe" in str(caught[1].message)


def test_an_unreadable_file_in_a_folder_is_named_and_costs_nothing_else(tmp_path):
    (tmp_path / "photo.txt").write_bytes(PNG)
    with pytest.raises(InputError, match=r"nothing in .* can be read: .*photo\.txt is binary"):
        read(tmp_path)
    (tmp_path / "story.txt").write_text("Some words.")
    with pytest.warns(SkippedInputWarning, match=r"photo\.txt is binary"):
        assert names(tmp_path) == ["story.txt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", None, "No such file"),
        ("a.txt", PNG, "binary"),
        ("a.csv", bytes(range(256)), "binary"),
        ("a.txt", WESTERN.encode("utf-16-le"), "--encoding"),
        ("a.rtf", rb"{\rtf1 Hello.}", "save it as DOCX"),
        ("a.xls", b"\xd0\xcf", "save it as CSV"),
        ("a.xlsx", b"PK\x03\x04", "corrupt"),
        ("a.eml", b"Some words.", "no header"),
        ("a.vtt", b"WEBVTT", "no cues"),
        ("a.txt", WESTERN.encode() + b"\xa3", "not in utf-8 throughout"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_file_that_cannot_be_read_is_named_with_its_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read(tmp_path / name)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(256 * 2**20 + 1)
    with pytest.raises(InputError, match=r"big\.txt is over the limit of 256 MB"):
        read(tmp_path / "big.txt")


def test_only_documents_are_read_in_a_folder(tmp_path):
    story = "The river flooded the old town on Tuesday, and people left."
    documents = dict.fromkeys(["AP880911-0016", "APW19981016.0240", "Dr. Adams", "notes.rst"], story)
    others = {
        **dict.fromkeys(["prod.env", "app.log", "app.log.1", "run.py", "photo.png"], story),
        "credentials": "[default]\nkey = one two three four five six seven eight nine ten",
        "passwords": "The password: is not to be told to anyone at all",
        "deploy": "#!/bin/sh\necho one two three four five six seven eight",
        "token": "abcdefghij",
    }
    for name, text in (documents | others).items():
        (tmp_path / name).write_text(text)
    with warnings.catch_warnings(action="error"):
        assert sorted(names(tmp_path)) == sorted(documents)
    assert read(tmp_path / "run.py")[0].text == story


def test_a_warning_has_its_file_and_its_cause(tmp_path):
    (tmp_path / "a.txt").write_text("Some words.")
    (tmp_path / "b.rtf").write_text("Some words.")
    with pytest.warns(SkippedInputWarning) as caught:
        read(tmp_path)
    [warning] = [pickle.loads(pickle.dumps(each.message)) for each in caught]
    assert (warning.name, str(warning)) == (str(tmp_path / "b.rtf"), f"skipped: {warning.cause}")
    assert "save it as DOCX" in warning.cause
    assert caught[0].filename == __file__


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="empty"):
        read(tmp_path)


@pytest.mark.parametrize(
    "path", ["", None, ["a.txt"], b"a.txt", "a\0b", "A long text. " * 100, "\ud800"], ids=ascii
)
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(InputError):
        read(path)


@pytest.mark.parametrize(("name", "module"), [("a.pdf", "pypdfium2"), ("a.html", "trafilatura")])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / name).write_text("x")
    with pytest.raises(InputError, match=f"{name} needs the 'files' extra"):
        read(tmp_path / name)


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "csv", "tsv", "json", "pdf", "docx", "eml", "srt"])
@given(
    pieces=st.lists(
        st.sampled_from(
            [*'{}[]",;:\t\n\r <>`#|\\', "text", "One two three.", "<p>", "null", "1", "é", "\xa0"]
        )
    )
)
def test_any_content_gives_documents_or_an_input_error(tmp_path_factory, suffix, pieces):
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    path.write_bytes("".join(pieces).encode())
    try:
        outcome = [document.name for document in read(path)]
    except InputError as error:
        outcome = [str(error)]
    assert outcome
    assert all(path.name in each for each in outcome)


def test_a_mailbox_without_an_extension_is_known_by_its_first_line(tmp_path):
    relays = "Received: by relay.example.org; Mon, 2 Mar 2026 09:00:00 +0000\n" * 200
    header = f"From - Mon Mar  2 09:00:00 2026\n{relays}From: Depot <depot@example.org>\n"
    (tmp_path / "Inbox").write_text(f"{header}\nThe van is booked.\n")
    assert [(each.author, each.text) for each in read(tmp_path)] == [("Depot", "The van is booked.")]
