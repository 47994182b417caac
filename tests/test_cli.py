"""`swarmsum summarize`, and the frame that every subcommand runs in."""

import json
import os
import pickle
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import swarmsum
from sample_files import EXAMPLES, lines_at, write_pdf
from swarmsum.cli import main
from swarmsum.cli.tokenizer import TokenCounter

COMMAND = [sys.executable, "-m", "swarmsum"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, modes and terminals")


pytestmark = pytest.mark.usefixtures("in_a_copy_of_the_examples")


def expected(path, **settings):
    return swarmsum.summarize(swarmsum.read(path), **settings)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"words": 40, "order": "source", "language": "English"},
        {"sentences": 2, "method": "mds-acs", "seed": 3},
        {"chars": 300, "query": "insurance premiums", "solver": "greedy"},
        {"ratio": 0.1, "stemmer": "porter", "effort": 2, "threads": 1},
    ],
    ids=lambda settings: "-".join(settings),
)
def test_each_flag_is_the_setting_of_its_name(summarize, settings):
    flags = [text for name, value in settings.items() for text in (f"--{name}", str(value))]
    out, err = summarize("en", "--format", "json", *flags)
    assert (json.loads(out), err) == (expected("en", **settings).to_dict(), "")


def test_offsets_can_be_checked_against_the_files(summarize):
    for path in Path("ar").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    sentences = json.loads(summarize("ar", "--format", "json").out)["sentences"]
    assert sentences
    for s in sentences:
        assert Path(s["source"]).read_bytes().decode()[s["start"] : s["end"]] == s["text"]


def test_known_files_and_stop_words(summarize):
    Path("stop.txt").write_text("the\nflood\n")
    known = ["en/1-coast-courier.txt", "en/2-national-wire.txt"]
    out, _ = summarize(
        "--known", known[0], "en", "--known", known[1], "--stop-words", "stop.txt", "--format", "json"
    )
    documents = [document for path in known for document in swarmsum.read(path)]
    assert json.loads(out) == expected("en", known=documents, stop_words=["the", "flood"]).to_dict()


def test_a_tokenizer_counts_only_the_texts_own_tokens(summarize):
    tokenizer = {
        "version": "1.0",
        "model": {"type": "WordLevel", "vocab": {"?": 0, "[S]": 1}, "unk_token": "?"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[S]", 1], "sep": ["[S]", 1]},
        "truncation": {"max_length": 4, "direction": "Right", "strategy": "LongestFirst", "stride": 0},
        "padding": {
            "strategy": {"Fixed": 64},
            "direction": "Right",
            "pad_id": 0,
            "pad_type_id": 0,
            "pad_token": "?",
        },
        "added_tokens": [],
    }
    Path("tokenizer.json").write_text(json.dumps(tokenizer))
    count = pickle.loads(pickle.dumps(TokenCounter("tokenizer.json")))
    assert count("One, two, three, \ud800 four.") == 9
    assert 25 < count(summarize("en", "--tokens", "50", "--tokenizer", "tokenizer.json").out) <= 50


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_piped_text(summarize, arguments):
    path = Path("ar/1-akhbar-alwaha.txt")
    piped = path.read_text(encoding="utf-8").encode("utf-16")
    assert summarize(*arguments, "--words", "30", piped=piped).out == f"{expected(path, words=30)}\n"


def test_piped_tables_and_pdfs(summarize):
    assert summarize("--column", "b", piped=b"a,b\n1,It works.\n").out == "It works.\n"
    assert summarize("--column", "b", piped=b'{"b": "It works."}').out == "It works.\n"
    pdf = write_pdf(Path("a.pdf"), [lines_at(600, ["It works."])])
    assert summarize(piped=pdf.read_bytes()).out == "It works.\n"


def test_a_table_may_have_no_header(summarize):
    Path("a.csv").write_text("name,Text\nb,It leaks badly.\n")
    assert "Text" in summarize("a.csv", "--no-header", "--column", "2").out
    assert summarize("a.csv", "--header").out == "It leaks badly.\n"


def test_named_columns_are_cited(summarize):
    Path("a.csv").write_text("a,b,c,d,text\nLeak,Wire,2026-03-02,https://example.org/1,It leaks badly.\n")
    flags = "--title-column a --author-column b --date-column c --url-column d --format markdown"
    out, _ = summarize("a.csv", *flags.split())
    assert out.splitlines()[-1] == "1. Wire · 2026-03-02 · [Leak](https://example.org/1) · a.csv:2"


def test_what_was_skipped_or_not_found_is_said(summarize):
    Path("en/broken.pdf").write_text("not a PDF")
    out, err = summarize("en", "--query", "zebra", status=1)
    skipped, missed = err.splitlines()
    assert out
    assert "broken.pdf is corrupt" in skipped
    assert "no word of the query" in missed
    assert summarize(piped=b" \n") == ("", "swarmsum: warning: the input has nothing to summarize\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt", "missing.txt cannot be read"),
        ("en missing\n\x1b[2J.txt", "cannot be read"),
        ("en --words many", "--words"),
        ("en --words 0", "words"),
        ("en --words 5 --chars 50", "chars"),
        ("en --method best", "coverage"),
        ("en --colour", "--colour"),
        ("en --format pdf", "markdown"),
        ("en --tokens 50", "--tokenizer"),
        ("en --tokens 50 --tokenizer missing.json", "missing.json"),
        ("en --stop-words missing.txt", "missing.txt"),
        ("en --encoding klingon", "klingon"),
        ("en --group-by product", "needs a table"),
        ("reviews.csv --group-by shop", "'id', 'product', 'rating'"),
        ("reviews.csv --column body", "'review'"),
        ("en -o out.pdf", ".html"),
        ("en -o missing/out.txt", "cannot write"),
        ("en -o ar", "cannot write"),
    ],
    ids=ascii,
)
def test_bad_input_exits_2_with_one_line(summarize, arguments, cause):
    out, err = summarize(*arguments.split(" "), status=2)
    assert out == ""
    assert cause in err
    assert err.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("name", "format_name"),
    [
        ("a.txt", "text"),
        ("a", "text"),
        ("a.md", "markdown"),
        ("a.JSON", "json"),
        ("a.html", "html"),
        ("a.csv", "csv"),
    ],
)
def test_the_output_file_takes_its_format_from_its_extension(summarize, name, format_name):
    assert summarize("ar", "-o", name) == ("", "")
    printed = summarize("ar", "--format", format_name).out
    assert Path(name).read_bytes() == printed.encode("utf-8-sig" if format_name == "csv" else "utf-8")


@posix_only
@pytest.mark.parametrize(
    "arguments",
    [
        "en/1-coast-courier.txt -o en/../en/1-coast-courier.txt",
        "en -o en/1-coast-courier.txt",
        "en -o link.txt",
        "ar --known en -o en/1-coast-courier.txt",
        "ar --stop-words link.txt -o en/1-coast-courier.txt",
    ],
)
def test_an_input_is_never_overwritten(summarize, arguments):
    Path("link.txt").symlink_to("en/1-coast-courier.txt")
    assert "is an input" in summarize(*arguments.split(), status=2).err
    assert Path("link.txt").read_bytes() == (EXAMPLES / "en" / "1-coast-courier.txt").read_bytes()


@posix_only
def test_an_earlier_output_is_replaced_only_by_a_whole_one(summarize):
    output = Path("out.txt")
    output.write_text("earlier")
    output.chmod(0o600)
    before = sorted(Path().iterdir())
    summarize("en", "missing.txt", "-o", "out.txt", status=2)
    assert output.read_text() == "earlier"
    summarize("en", "-o", "out.txt")
    assert (output.read_text(), output.stat().st_mode & 0o777) == (f"{expected('en')}\n", 0o600)
    assert sorted(Path().iterdir()) == before


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["--version"], swarmsum.__version__), (["--help"], "examples:"), (["summarize", "-h"], "examples:")],
)
def test_help_and_version(capsys, arguments, shown):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert shown in capsys.readouterr().out


def test_arabic_under_an_ascii_locale():
    Path("ar").rename("أخبار")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "summarize", "أخبار", "--query", "الصيادون", "--format", "json"]
    result = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert json.loads(result.stdout) == expected("أخبار", query="الصيادون").to_dict()


def test_plain_text_needs_no_heavy_import():
    command = [sys.executable, "-X", "importtime", "-m", "swarmsum", "summarize", "en"]
    log = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "swarmsum.readers" in imported
    assert imported.isdisjoint({"numpy", "nltk", "rich", "markdown_it", "trafilatura", "pypdfium2", "jinja2"})


@posix_only
def test_a_file_behind_dev_stdout_is_not_replaced():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        subprocess.run([*COMMAND, "summarize", "en", "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text() == f"earlier\n{expected('en')}\n"


def test_a_closed_standard_input_is_named(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["summarize", "-"]) == 2
    assert "standard input is closed" in capsys.readouterr().err


@posix_only
@pytest.mark.parametrize(
    ("closed", "arguments", "status", "said"),
    [(1, "en", 2, b"standard output is closed"), (1, "en -o out.txt", 0, b""), (2, "missing.txt", 2, b"")],
)
def test_a_closed_output_stream_gives_no_traceback(closed, arguments, status, said):
    command = [*COMMAND, "summarize", *arguments.split()]
    result = subprocess.run(command, capture_output=True, preexec_fn=lambda: os.close(closed))
    assert (result.returncode, result.stdout) == (status, b"")
    assert said in result.stderr
    assert b"Traceback" not in result.stderr


def test_running_out_of_memory_is_said_in_one_line(summarize, monkeypatch):
    monkeypatch.setattr(swarmsum.Summarizer, "__call__", lambda *_: bytearray(sys.maxsize))
    assert "not enough memory" in summarize("en", status=2).err


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_run_leaves_no_file(name):
    os.mkfifo("slow.txt")
    before = sorted(Path().iterdir())
    process = subprocess.Popen([*COMMAND, "summarize", "slow.txt", "-o", "out.txt"])
    # This waits until the command has opened its output and is reading.
    with Path("slow.txt").open("w"):
        process.send_signal(signal.Signals[name])
        assert process.wait(20) == -signal.Signals[name]
    assert sorted(Path().iterdir()) == before


@posix_only
def test_a_request_to_terminate_waits_for_the_file_being_written():
    program = (
        "import os, signal, swarmsum.cli\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)\n"
        "swarmsum.cli.main(['summarize', 'en', '-o', 'out.txt'])"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGTERM
    assert Path("out.txt").read_text() == f"{expected('en')}\n"
    assert not list(Path().glob(".*.part"))


def test_wildcards_are_expanded_unless_a_file_has_that_name(summarize):
    assert summarize("en/*.txt").out == summarize("en/**").out == summarize("en").out
    assert (
        summarize("en", "--known", "en/1-*").out == summarize("en", "--known", "en/1-coast-courier.txt").out
    )
    Path("a[1].txt").write_text("It works.")
    Path("a1.txt").write_text("It leaks.")
    assert summarize("a[1].txt").out == "It works.\n"
    assert "en/*.pdf cannot be read" in summarize("en/*.pdf", status=2).err


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "summarize", "en"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@posix_only
def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_ends_it_cleanly():
    terminal, stderr = os.openpty()
    os.mkfifo("slow.txt")
    process = subprocess.Popen(
        [*COMMAND, "summarize", "en", "slow.txt", "-o", "out.txt"],
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(stderr)
    shown = b""
    try:
        while b"Reading" not in shown and select.select([terminal], [], [], 20)[0]:
            shown += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        shown += os.read(terminal, 65536)
    finally:
        process.kill()
        os.close(terminal)
    assert b"Reading" in shown
    assert b"Traceback" not in shown
    assert b"\x1b[?25h" in shown, "the cursor is left hidden"
    assert not [path for path in Path().iterdir() if path.name.endswith(("out.txt", ".part"))]
