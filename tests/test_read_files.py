"""Text files, encodings and folders."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sample_files import EXAMPLES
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
    os.mkfifo(tmp_path / "pipe")
    with pytest.warns(SkippedInputWarning) as caught:
        assert names(tmp_path) == ["a.txt"]
    assert "broken.txt cannot be read" in str(caught[0].message)
    assert "pipe is a pipe" in str(caught[1].message)


def test_an_unreadable_file_in_a_folder_is_named_and_costs_nothing_else(tmp_path):
    (tmp_path / "photo.png").write_bytes(PNG)
    with pytest.raises(InputError, match=r"nothing in .* can be read: .*photo\.png is binary"):
        read(tmp_path)
    (tmp_path / "story.txt").write_text("Some words.")
    with pytest.warns(SkippedInputWarning, match=r"photo\.png is binary"):
        assert names(tmp_path) == ["story.txt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", None, "No such file"),
        ("a.txt", PNG, "binary"),
        ("a.csv", bytes(range(256)), "binary"),
        ("a.txt", WESTERN.encode("utf-16-le"), "--encoding"),
        ("a.rtf", rb"{\rtf1 Hello.}", "save it as DOCX"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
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


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "csv", "tsv", "json", "pdf", "docx"])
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
