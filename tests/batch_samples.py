"""Generated groups of documents, and ways to run the batch command on them."""

import json
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from swarmsum import Block, Document, summarize

_SUBJECTS = ["The council", "A ferry", "The harbour master", "Local traders", "The storm", "A new bridge"]
_VERBS = ["delayed", "reopened", "damaged", "funded", "inspected", "closed", "praised"]
_OBJECTS = ["the northern pier", "the fish market", "two coastal roads", "the rail link", "the old school"]
_TIMES = ["on Monday", "after the flood", "before the election", "during the night", "for three weeks"]

COMMAND = [sys.executable, "-m", "swarmsum", "batch"]


def group(seed, sentences=6):
    choose = random.Random(seed).choice

    def sentence():
        return f"{choose(_SUBJECTS)} {choose(_VERBS)} {choose(_OBJECTS)} {choose(_TIMES)} in zone {seed}."

    return [" ".join(sentence() for _ in range(sentences)) for _ in range(3)]


def described(text, number):
    """A document with every field, and metadata that cannot be pickled."""
    text = f"Zone {number}\n{text}"
    cut = text.index("\n")
    return Document(
        text,
        f"report {number}",
        {"lock": threading.Lock()},
        title=f"Report {number}",
        author="The port",
        date=f"2026-03-0{3 - number}",
        url=f"https://example.org/{number}",
        weight=1 + 4 * number,
        blocks=(
            Block(0, cut, "heading", 1),
            Block(cut + 1, len(text), page=7, speaker="Clerk", time="09:30"),
        ),
    )


def each_kind_of_group(count):
    kinds = [
        lambda texts: [described(text, n) for n, text in enumerate(texts)],
        lambda texts: texts,
        lambda texts: texts[0],
        lambda texts: Document.from_sentences(texts[0].split(" in "), "already split"),
        lambda texts: [],
        lambda texts: ["\ud800 " + texts[0]],
    ]
    return [kinds[n % len(kinds)](group(n)) for n in range(count)]


def assert_whole(results, groups, **settings):
    """The results of `each_kind_of_group` are those of `summarize`, and hold the caller's own documents."""
    expected = [summarize(each, **settings) for each in groups]
    assert results == expected
    assert [each.documents for each in results] == [each.documents for each in expected]
    assert results[0].documents[0] is groups[0][0]
    assert {(each.heading[:4], each.speaker, each.page) for each in results[0].sentences} == {
        ("Zone", "Clerk", 7)
    }


def json_lines(count, start=0, sentences=6):
    return "".join(
        json.dumps({"id": n, "documents": group(n, sentences)}) + "\n" for n in range(start, start + count)
    )


def batch(*arguments, stdin=b"", **options):
    command = [*COMMAND, *map(str, arguments)]
    result = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
    result.stderr = result.stderr.decode()
    assert "Traceback" not in result.stderr
    return result


def start_batch(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE, **options)


def parsed(output):
    return [json.loads(line) for line in output.decode().splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def has_records(path, count):
    return path.exists() and path.read_bytes().count(b"\n") >= count


@contextmanager
def loopback_cluster(folder):
    """A Dask scheduler and two workers of one thread each."""
    import distributed

    with ExitStack() as stack:

        def start(*arguments):
            loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *loopback]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", folder]
        workers = {name: start("worker", address, "--name", name, *options) for name in ("first", "second")}
        client = stack.enter_context(distributed.Client(address, set_as_default=False, timeout=5))
        client.wait_for_workers(2, timeout=60)
        yield SimpleNamespace(address=address, client=client, scheduler=scheduler, workers=workers)
