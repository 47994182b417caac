"""`swarmsum batch`: stopping, and taking up again."""

import json
import resource
import subprocess
from pathlib import Path

import pytest

from batch_samples import batch, has_records, json_lines, start_batch, wait_until
from shared_data import ROOT
from swarmsum.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


IN, OUT = Path("in.jsonl"), Path("out.jsonl")


def run(*flags):
    return main(["batch", str(IN), "-o", str(OUT), "--jobs", "1", *flags])


def test_killed_again_and_again():
    IN.write_text(json_lines(1000, sentences=1) + "a bad line\n" + json_lines(6000, 1000, sentences=1))
    whole = batch(IN).stdout
    for count in (1, 700, 4500):
        with start_batch(IN, "-o", OUT, "--jobs", 2) as process:
            wait_until(lambda count=count: has_records(OUT, count))
            process.kill()
        assert len(OUT.read_bytes()) < len(whole)
    result = batch(IN, "-o", OUT)
    assert result.returncode == 1
    assert "already has the first" in result.stderr
    assert OUT.read_bytes() == whole


def test_a_full_disk_leaves_whole_records_and_resumes():
    IN.write_text(json_lines(200))
    whole = batch(IN).stdout
    for room in (0, 10, 50_001, len(whole) - 1):
        result = batch(
            IN,
            "-o",
            OUT,
            preexec_fn=lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        assert result.returncode == 2
        assert "the same command will resume" in result.stderr
        assert OUT.read_bytes() == whole[: whole.rfind(b"\n", 0, room) + 1]
    assert batch(IN, "-o", OUT).returncode == 0
    assert OUT.read_bytes() == whole


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_device():
    result = batch("-", "-o", "/dev/full", stdin=json_lines(3).encode())
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "No space left" in result.stderr


def test_output_cut_at_any_byte():
    IN.write_text('"Le café est fermé."\n7\n"Il rouvre lundi."\n', encoding="utf-8")
    assert run() == 1
    whole = OUT.read_bytes()
    for size in range(len(whole) + 1):
        OUT.write_bytes(whole[:size])
        assert run() == 1
        assert OUT.read_bytes() == whole


def test_finished_records_are_not_made_again_and_added_groups_are():
    IN.write_text(json_lines(2))
    run()
    OUT.write_bytes(marked := OUT.read_bytes().replace(b'"optimal"', b'"checked"'))
    IN.write_text(json_lines(3), encoding="utf-16")
    assert run("--threads", "2") == 0
    assert OUT.read_bytes() == marked + batch("-", stdin=json_lines(1, 2).encode()).stdout


def assert_refused(capsys, message, *flags):
    before = OUT.read_bytes()
    assert run(*flags) == 2
    assert message in capsys.readouterr().err
    assert OUT.read_bytes() == before


@pytest.mark.parametrize("torn", [0, 30])
@pytest.mark.parametrize(
    "other",
    [
        json_lines(4, 1),
        json_lines(2),
        json_lines(4).replace("zone 2", "zone 9", 1),
        json_lines(4).replace('"id": 2', '"id": "2"'),
        json_lines(4).replace('"id": 2', '"id": 2, "words": 30'),
    ],
    ids=["other groups", "fewer groups", "one word", "one id", "one budget"],
)
def test_other_input_is_refused(capsys, other, torn):
    IN.write_text(json_lines(3))
    run()
    OUT.write_bytes(OUT.read_bytes()[: -torn or None])
    IN.write_text(other)
    assert_refused(capsys, "other input")


@pytest.mark.parametrize(
    "flags",
    [
        ["--words", "100"],
        ["--seed", "1"],
        ["--method", "lead"],
        ["--solver", "greedy"],
        ["--effort", "2"],
        ["--query", "storm"],
        ["--language", "en"],
        ["--order", "source"],
        ["--stemmer", "porter"],
    ],
)
def test_other_settings_are_refused(capsys, flags):
    IN.write_text(json_lines(2))
    run()
    assert_refused(capsys, "other settings", *flags)


def test_the_records_of_0_1_are_kept_only_when_asked(capsys):
    old = (ROOT / "tests" / "stored" / "batch-format-1.jsonl").read_bytes()
    groups = [
        {"id": 1, "documents": [{"text": "Le café est fermé.", "name": "a"}], "words": 9},
        None,
        "Rain.",
    ]
    IN.write_text("".join(json.dumps(group) + "\n" for group in groups))
    OUT.write_bytes(old)
    assert_refused(capsys, "add --keep-old")
    new, kept = batch(IN).stdout.splitlines(keepends=True), old.splitlines(keepends=True)
    for size in range(len(kept[0]) + len(kept[1]), len(old), 7):
        OUT.write_bytes(old[:size])
        assert run("--keep-old") == 1
        assert OUT.read_bytes() == kept[0] + kept[1] + new[2]
    IN.write_text(json_lines(3))
    assert_refused(capsys, "other input", "--keep-old")


def tokenizer(*words):
    vocabulary = {word: number for number, word in enumerate(["?", *words])}
    model = {"type": "WordLevel", "vocab": vocabulary, "unk_token": "?"}
    return json.dumps(
        {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": model}
    )


@pytest.mark.parametrize(
    ("flags", "first", "second"),
    [
        (["--known", "file.txt"], "The storm closed the pier.", "The pier reopened."),
        (["--stop-words", "file.txt"], "the a in on for after", "the"),
        (["--tokens", "50", "--tokenizer", "file.json"], tokenizer(*"abcdefghij"), tokenizer("the")),
    ],
    ids=["known", "stop words", "tokenizer"],
)
def test_a_settings_file_counts_by_its_content(capsys, flags, first, second):
    if "--tokenizer" in flags:
        pytest.importorskip("tokenizers")
    IN.write_text(json_lines(2))
    Path(flags[-1]).write_text(first)
    # Another process, whose hashes are seeded differently.
    assert batch(IN, "-o", OUT, *flags).returncode == 0
    assert run(*flags) == 0
    Path(flags[-1]).write_text(second)
    assert_refused(capsys, "other settings", *flags)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda output: b"My notes, with no line end", "line 1 was not written by swarmsum"),
        (lambda output: b'{"resume": "Ten years in sales"}\n', "line 1 was not written by swarmsum"),
        (lambda output: IN.read_bytes(), "line 1 was not written by swarmsum"),
        (lambda output: output + b"My notes", "line 3 was not written by swarmsum"),
        (lambda output: output.replace(b'"1:', b'"2:'), "line 1 is in a format"),
        (lambda output: output[:-50] + bytes(49) + b"\n", "line 2 is damaged"),
    ],
)
def test_a_file_that_is_not_its_own_is_refused(capsys, change, message):
    IN.write_text(json_lines(2))
    run()
    OUT.write_bytes(change(OUT.read_bytes()))
    assert_refused(capsys, message)


def test_the_input_is_never_the_output(capsys):
    IN.write_text(json_lines(2))
    OUT.symlink_to(IN)
    assert_refused(capsys, "choose another output")


def test_a_second_run_on_one_output_is_refused(capsys):
    IN.write_text(json_lines(2))
    with start_batch("-", "-o", OUT, "--jobs", 1, stdin=subprocess.PIPE) as first:
        first.stdin.write(json_lines(1).encode())
        first.stdin.flush()
        wait_until(lambda: has_records(OUT, 1))
        assert_refused(capsys, "another run is writing")
    assert run() == 0
    assert OUT.read_bytes() == batch(IN).stdout
