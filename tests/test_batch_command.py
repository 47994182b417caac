"""`swarmsum batch`: what it reads and what it writes."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from batch_samples import COMMAND, batch, group, json_lines, parsed, start_batch, wait_until
from swarmsum import Document, summarize
from swarmsum.cli import main


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def test_records_are_the_summaries_in_order_at_any_number_of_jobs(tmp_path):
    (tmp_path / "in").write_text(json_lines(500))
    piped = batch("-", "--words", 25, "--jobs", 1, stdin=json_lines(500).encode())
    written = batch(tmp_path / "in", "-o", tmp_path / "out", "--words", 25, "--jobs", 3)
    assert (written.returncode, written.stdout, written.stderr) == (0, b"", "")
    assert (tmp_path / "out").read_bytes() == piped.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]
    records = parsed(piped.stdout)
    assert [record["id"] for record in records] == list(range(500))
    for n in range(0, 500, 50):
        assert records[n] == {
            "resume": records[n]["resume"],
            "id": n,
            **summarize(group(n), words=25).to_dict(),
        }


def test_each_form_of_group_and_id():
    named = {"id": {"shop": "é\u2028\x1b\ud800"}, "documents": [{"text": group(3)[0], "name": "wire"}]}
    text = lines_of(group(1), group(2)[0], named, {"id": 2**70, "documents": []})
    records = parsed(batch("-", stdin=text + b'{"id": NaN, "documents": "A\ttab.", "query": NaN}').stdout)
    assert [record["id"] for record in records] == [None, None, named["id"], 2**70, None]
    expected = [group(1), group(2)[0], Document(group(3)[0], "wire"), [], "A\ttab."]
    assert [r["sentences"] for r in records] == [summarize(each).to_dict()["sentences"] for each in expected]


def test_a_documents_fields_are_used_and_come_back():
    first, second, third = group(1)
    fields = {"title": "Port news", "date": "2026-03-02", "url": "https://example.org", "weight": 9.0}
    fields |= {"author": "The port", "metadata": {"tags": ["sea"]}}
    exported = {
        "text": third,
        "title": 1984,
        "author": ["A", "B"],
        "date": "3 March 2026",
        "weight": "0.5",
        "url": None,
        "name": "",
    }
    text = lines_of([first, {"text": second, "other": 1, **fields}, exported])
    [record] = parsed(batch("-", "--words", 40, stdin=text).stdout)
    documents = [
        first,
        Document(second, **fields),
        Document(third, title="1984", author="A, B", date="2026-03-03", weight=0.5),
    ]
    assert summarize(documents, words=40).to_dict().items() <= record.items()
    assert record["documents"] == [
        {},
        fields,
        {"title": 1984, "author": ["A", "B"], "date": "3 March 2026", "weight": "0.5"},
    ]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], {"words": 15, "language": "fr"}),
        (["--sentences", 2, "--language", "en", "--query", "storm"], {"sentences": 2, "language": "en"}),
    ],
)
def test_flags_set_the_budget_and_language_and_the_record_the_query(flags, expected):
    text = lines_of({"documents": group(1), "words": 15.0, "language": "fr", "query": "ferry"})
    [record] = parsed(batch("-", *flags, stdin=text).stdout)
    assert record["signature"] == summarize(group(1), query="ferry", **expected).signature


BAD = [
    (b"{", None, "not valid JSON"),
    (b'{"id": 1, "documents": ["cut off', None, "not valid JSON"),
    (b'{"id": 2, "text": "Some text."}', 2, "no 'documents'"),
    (b'{"id": 3, "documents": ["Some text.", null]}', 3, "must be a str"),
    (b'{"id": 4, "documents": "Too many words here.", "words": 1}', 4, "no sentence fits"),
    (b'{"id": 5, "documents": "Text.", "language": "Elvish"}', 5, "Elvish"),
    (b'{"id": 6, "documents": "Text.", "words": 9, "chars": 9}', 6, "one budget"),
    (b'{"id": 7, "documents": "Caf\xe9 society."}', 7, "--encoding"),
    (b'{"id": 8, "documents": [{"body": "Text."}]}', 8, "no 'text'"),
    (b'{"id": 9, "documents": "Text.", "words": Infinity}', 9, "whole number"),
    (b'{"id": 10, "documents": [{"text": "Text.", "date": "soon"}]}', 10, "ISO text"),
    (b'{"id": 11, "documents": [{"text": "Text.", "weight": -1}]}', 11, "at least 0"),
    (b'{"id": 12, "documents": [{"text": "Text.", "metadata": 3}]}', 12, "metadata must be"),
    (b'[{"documents": "Text."}]', None, "list of groups"),
    (b"[" * 100_000, None, "nested too deeply"),
    (b"9" * 5000, None, "not valid JSON"),
    (b"null", None, "must be a str"),
]


def test_a_bad_record_gives_an_error_record_and_the_rest_go_on(tmp_path):
    good = json_lines(1).encode()
    text = b"".join(line + b"\n" + good for line, _, _ in BAD)
    # The second run has nothing left to do, and still reports them.
    for _ in range(2):
        result = batch("-", "-o", tmp_path / "out", stdin=text)
        assert result.returncode == 1
        assert f"{len(BAD)} of {2 * len(BAD)} groups failed" in result.stderr
    records = parsed((tmp_path / "out").read_bytes())
    assert records[1::2] == parsed(batch("-", stdin=good).stdout) * len(BAD)
    for n, (record, (_, identifier, message)) in enumerate(zip(records[::2], BAD, strict=True)):
        assert (record["id"], record["line"]) == (identifier, 2 * n + 1)
        assert message in record["error"]


def run_here(tmp_path, data, *flags):
    (tmp_path / "in").write_bytes(data)
    (tmp_path / "out").unlink(missing_ok=True)
    status = main(["batch", str(tmp_path / "in"), "-o", str(tmp_path / "out"), "--jobs", "1", *flags])
    return status, (tmp_path / "out").read_bytes()


def test_a_line_past_the_limit_spoils_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("swarmsum.batch.lines.MOST_CHARS", 2000)
    status, output = run_here(tmp_path, lines_of("Long. " * 500_000, "Short."))
    first, second = parsed(output)
    assert (status, second["text"]) == (1, "Short.")
    assert "past the limit" in first["error"]


RECORDS = [{"id": "é", "documents": ["Le café est fermé.\u2028Il rouvre lundi."]}, {"documents": group(1)}]
FIRST, SECOND = (json.dumps(record, ensure_ascii=False) for record in RECORDS)


@pytest.mark.parametrize(
    "saved",
    [
        *(f"{FIRST}\r\n{SECOND}\r\n".encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        f"{FIRST}\r{SECOND}".encode(),
        f"\n  \n{FIRST} \n\n\t{SECOND}\n\n\x1a".encode(),
        f"\ufeff{FIRST}\n\ufeff{SECOND}\n".encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "utf-32", "cr", "blank lines", "joined files"],
)
def test_input_as_people_save_it(tmp_path, saved):
    clean = run_here(tmp_path, lines_of(*RECORDS))
    assert clean[0] == 0
    assert run_here(tmp_path, saved) == clean


def test_settings_as_tables_export_them(tmp_path):
    exported = [{"words": "20", "language": "", "query": ""}, {"words": 20.0}, {"ratio": "0.5", "query": "7"}]
    clean = [{"words": 20}, {"words": 20}, {"ratio": 0.5, "query": "7"}]
    first, second = (
        lines_of(*({"documents": group(1), **own} for own in each)) for each in (exported, clean)
    )
    assert run_here(tmp_path, first) == (0, run_here(tmp_path, second)[1])


@pytest.mark.parametrize("value", [RECORDS, RECORDS[0]])
def test_indented_json_is_refused(tmp_path, capsys, value):
    assert run_here(tmp_path, json.dumps(value, indent=2).encode()) == (2, b"")
    assert "not JSON Lines" in capsys.readouterr().err


def test_a_named_encoding(tmp_path):
    text = '{"documents": "Le café est fermé."}'
    assert run_here(tmp_path, text.encode("cp1252"), "--encoding", "cp1252") == run_here(
        tmp_path, text.encode()
    )


def test_empty_input(tmp_path):
    assert run_here(tmp_path, b"") == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "cannot be read"),
        (["."], "cannot be read"),
        (["-", "--jobs", 0], "jobs must be"),
        (["-", "--words", 0], "words must be"),
        (["-", "--encoding", "klingon"], "not an encoding"),
        (["-", "-o", "absent/out"], "cannot write"),
        (["-", "-o", "."], "cannot write"),
    ],
)
def test_a_bad_command_is_one_line_and_writes_nothing(tmp_path, arguments, message):
    result = batch("-o", "out", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_one_job_answers_each_line_before_the_next_arrives():
    with start_batch("-", "--jobs", 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for n in range(3):
            process.stdin.write(json_lines(1, n).encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == n


SHORT_GROUPS = lines_of(*(f"Ferry {n} left the harbour early." for n in range(100)))


@pytest.fixture
def long_input(tmp_path):
    (tmp_path / "in").write_bytes(SHORT_GROUPS * 1000)
    return tmp_path / "in"


def test_a_closed_pipe_ends_it_quietly(long_input):
    with start_batch(long_input, "--jobs", 2, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_processes_write_what_one_job_does_and_run_nothing_from_the_folder(long_input, tmp_path):
    (tmp_path / "pickle.py").write_text("open('ran', 'w')")
    command = [sys.executable, "-P", *COMMAND[1:], long_input, "-o", "out", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        worker, *_ = wait_until(lambda: workers_of(process))
        wait_until(lambda: worker.cpu_times().user > 1)
        process.send_signal(signal.SIGINT)
    written = (tmp_path / "out").read_bytes().splitlines()
    expected = batch("-", "--jobs", 1, stdin=SHORT_GROUPS).stdout.splitlines() * 1000
    assert written == expected[: len(written)]
    assert len(written) > 2000
    assert not (tmp_path / "ran").exists()


def workers_of(process):
    return psutil.Process(process.pid).children()


def kill_as_it_answers(process, worker):
    """While the command reads nothing, an answer that is larger than a pipe is only partly written."""
    process.send_signal(signal.SIGSTOP)
    workers = workers_of(process)
    wait_until(lambda: not sum(each.cpu_percent(0.2) for each in workers))
    for each in workers:
        each.kill()
    process.send_signal(signal.SIGCONT)


def ctrl_c(process, worker):
    os.killpg(process.pid, signal.SIGINT)


@pytest.mark.parametrize(
    ("stop", "seconds", "status", "message"),
    [
        (ctrl_c, 0, 130, ""),
        (ctrl_c, 1, 130, ""),
        (lambda process, worker: process.kill(), 1, -9, ""),
        (lambda process, worker: worker.kill(), 1, 2, "swarmsum: error: a worker process died"),
        (kill_as_it_answers, 1, 2, "swarmsum: error: a worker process died"),
    ],
    ids=["ctrl-c as workers start", "ctrl-c", "killed", "worker killed", "worker killed as it answers"],
)
def test_however_it_stops_no_worker_is_left(long_input, tmp_path, stop, seconds, status, message):
    with start_batch(long_input, "-o", tmp_path / "out", "--jobs", 2, start_new_session=True) as process:
        worker, *_ = wait_until(lambda: workers_of(process))
        wait_until(lambda: worker.cpu_times().user > seconds)
        stop(process, worker)
        # The workers share standard error, so this also waits for them to end.
        try:
            errors = process.communicate(timeout=60)[1].decode()
        finally:
            process.kill()
    assert (process.returncode, errors.partition(": if")[0]) == (status, message)


def test_threads_go_on_if_no_process_can_start(run_command, monkeypatch, tmp_path):
    (tmp_path / "in").write_bytes(SHORT_GROUPS * 25)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert len(run_command("batch", tmp_path / "in", "--jobs", 2).out.splitlines()) == 2500
