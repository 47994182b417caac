"""Every job, method, budget, reader, output format and metric, small and large, in three scripts.

The text is generated afresh for each timing, so nothing was tuned to it and no cache has seen it.
A small input has 100 sentences and a large one 10,000.
"""

import csv
import html
import itertools
import json
import re
import subprocess
import sys
from functools import partial
from statistics import median

import docx
import openpyxl
import pytest

import generated
import peers
import swarmsum
from sample_files import chromium
from swarmsum.evaluation import Topic
from swarmsum.report.formats import FORMATS
from swarmsum.report.views.base import Report
from swarmsum.report.views.summary import SummaryView
from test_readers import write_mailbox
from timing import ms, seconds

SEEDS = itertools.count(1)
ROUNDS = {100: 5, 10_000: 1}
INPUTS = [(language, count) for count in ROUNDS for language in ("en", "ar", "zh")]
HEADER = "ms | " + " | ".join(
    f"{language}, {'small' if count == 100 else 'large'}" for language, count in INPUTS
)
SETTINGS = {
    **{f"`{method}`": {"method": method} for method in swarmsum.methods.METHODS},
    **{f"`solver={solver}`": {"solver": solver} for solver in ("greedy", "acs", "bpso")},
    "`sentences=10`": {"sentences": 10},
    "`chars=1500`": {"chars": 1500},
    "`ratio=0.1`": {"ratio": 0.1},
    "`tokens=400`": {"tokens": 400, "count_tokens": lambda text: len(text.encode()) // 4},
}


@pytest.fixture
def survey(benchmark, row):
    """Adds a row. `prepare` takes paragraphs and their language, and returns what is to be timed, or None."""

    def median_ms(prepare, language, count):
        # The median passes over the first small round, which pays for imports.
        works = [
            prepare(generated.paragraphs(count, language, next(SEEDS)), language)
            for _ in range(ROUNDS[count])
        ]
        return ms(median(map(seconds, works))) if works[0] else ""

    def measure(label, prepare):
        cells = benchmark.pedantic(lambda: [median_ms(prepare, *each) for each in INPUTS])
        row(HEADER, label, *cells)

    return measure


@pytest.mark.parametrize("label", SETTINGS)
def test_settings(survey, label):
    survey(label, lambda texts, _: partial(swarmsum.summarize, texts, threads=1, **SETTINGS[label]))


def as_chat(texts):
    return "\n".join(f"Desk {number % 3}: {text}" for number, text in enumerate(texts))


def as_problem(texts):
    concepts = [set(re.findall(r"\w{1,4}", text)) for text in texts]
    return list(map(len, texts)), concepts, dict.fromkeys(set().union(*concepts), 1), 2000


def as_corpus(texts):
    return [{"documents": group[1:], "references": group[:1], "words": 50} for group in groups_of(texts)]


summarize = partial(swarmsum.summarize, threads=1)
JOBS = {
    "`query=`": lambda texts: partial(summarize, texts, query=texts[3][:60]),
    "`min_relevance=`, `cite=`": lambda texts: partial(
        summarize, texts, query=texts[3][:60], min_relevance=0.1, cite=True
    ),
    "`scorer=`": lambda texts: partial(summarize, texts, scorer=lambda _, lines: list(map(len, lines))),
    "`known=` half of it": lambda texts: partial(summarize, texts, known=texts[::2]),
    "A conversation": lambda texts: partial(summarize, as_chat(texts)),
    "`stories`": lambda texts: partial(swarmsum.stories, texts, threads=1),
    "`points`": lambda texts: partial(swarmsum.points, texts, threads=1),
    "`maximize`": lambda texts: partial(swarmsum.maximize, *as_problem(texts)),
    "`evaluate`": lambda texts: partial(swarmsum.evaluate, as_corpus(texts), methods=["coverage"]),
    "`summarize_many`, groups of 20 sentences": lambda texts: (
        lambda: list(swarmsum.summarize_many(groups_of(texts)))
    ),
}


@pytest.mark.parametrize("label", JOBS)
def test_jobs(survey, label):
    survey(label, lambda texts, _: JOBS[label](texts))


@pytest.mark.parametrize("peer", [peers.lede, peers.lexrank], ids=["lede", "lexrank"])
def test_peers(survey, peer):
    def prepare(texts, language):
        topic = Topic(id="", language=language, documents=tuple(map(swarmsum.Document, texts)), words=100)
        # LexRank takes a quarter of an hour on a large input, and sumy needs more packages for the others.
        return partial(peer, topic) if peer is peers.lede or (language, len(texts)) == ("en", 20) else None

    survey(f"Peer: {peer.__name__}", prepare)


def page(texts):
    return "<meta charset=utf-8><article>" + "".join(f"<p dir=auto>{html.escape(text)}</p>" for text in texts)


def write(path, texts):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    elif path.suffix == ".docx":
        document = docx.Document()
        list(map(document.add_paragraph, texts))
        document.save(path)
    elif path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        list(map(workbook.active.append, [("id", "text"), *enumerate(texts)]))
        workbook.save(path)
    elif path.suffix == ".mbox":
        write_mailbox(path, texts)
    elif path.suffix == ".vtt":
        cues = (f"00:01.000 --> 00:02.000\n<v Desk {n % 3}>{text}" for n, text in enumerate(texts))
        path.write_text("\n\n".join(["WEBVTT", *cues]), encoding="utf-8")
    elif path.suffix == ".pdf":
        with chromium() as browser:
            tab = browser.new_page()
            tab.set_content(page(texts))
            tab.pdf(path=path)
    else:
        records = [{"id": number, "text": text} for number, text in enumerate(texts)]
        as_json = partial(json.dumps, ensure_ascii=False)
        forms = {".json": as_json(records), ".jsonl": "\n".join(map(as_json, records)), ".html": page(texts)}
        path.write_text(forms.get(path.suffix, "\n\n".join(texts)), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "suffix", ["txt", "md", "html", "pdf", "docx", "csv", "xlsx", "json", "jsonl", "mbox", "vtt"]
)
def test_readers(survey, tmp_path, suffix):
    def prepare(texts, language):
        # Printing Chinese needs a font that CI does not have.
        if (suffix, language) != ("pdf", "zh"):
            return partial(swarmsum.read, write(tmp_path / f"{next(SEEDS)}.{suffix}", texts))

    survey(f"Read {suffix}", prepare)


@pytest.mark.parametrize("name", FORMATS)
def test_formats(survey, name):
    survey(
        f"Write {name}",
        lambda texts, _: partial(
            FORMATS[name], Report({(): SummaryView(swarmsum.summarize(texts, ratio=0.1))})
        ),
    )


@pytest.mark.parametrize("metric", ["rouge-1", "rouge-2", "rouge-l", "rouge-w-1.2", "rouge-su4"])
def test_metrics(survey, metric):
    def prepare(texts, _):
        tenth = len(texts) // 10
        return partial(swarmsum.rouge, "\n".join(texts[:tenth]), "\n".join(texts[-tenth:]), metrics=metric)

    survey(f"`{metric}`, a tenth against a tenth", prepare)


def command(*arguments):
    return partial(
        subprocess.run, [sys.executable, "-m", "swarmsum", *arguments], capture_output=True, check=True
    )


@pytest.mark.parametrize("job", ["summarize", "brief", "points"])
def test_command(survey, tmp_path, job):
    survey(f"`swarmsum {job}`", lambda texts, _: command(job, write(tmp_path / f"{next(SEEDS)}.csv", texts)))


def groups_of(texts):
    return [texts[start : start + 4] for start in range(0, len(texts), 4)]


def test_batch(survey, tmp_path):
    def prepare(texts, _):
        path = tmp_path / f"{next(SEEDS)}.jsonl"
        path.write_text("\n".join(json.dumps({"documents": group}) for group in groups_of(texts)))
        return command("batch", path)

    survey("`swarmsum batch`, the same groups", prepare)
