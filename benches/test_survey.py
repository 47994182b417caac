"""Every method, budget, reader, output format and metric, small and large, in three scripts.

The text is generated, so nothing was tuned to it. A small input has 100 sentences and a large one 10,000.
"""

import csv
import html
import json
import subprocess
import sys
from functools import partial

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
from timing import least_seconds, ms, seconds

INPUTS = [(language, count) for count in (100, 10_000) for language in ("en", "ar", "zh")]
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

    def measure(label, prepare):
        works = [prepare(generated.paragraphs(count, language), language) for language, count in INPUTS]
        cells = []

        def run():
            for work in works:
                first = work and seconds(work)
                cells.append(ms(first if first > 0.5 else min(first, least_seconds(work, 3))) if work else "")

        benchmark.pedantic(run)
        row(HEADER, label, *cells)

    return measure


@pytest.mark.parametrize("label", SETTINGS)
def test_settings(survey, label):
    survey(label, lambda texts, _: partial(swarmsum.summarize, texts, threads=1, **SETTINGS[label]))


def test_query(survey):
    survey("`query=`", lambda texts, _: partial(swarmsum.summarize, texts, query=texts[3][:60], threads=1))


def test_known(survey):
    survey(
        "`known=` half of it",
        lambda texts, _: partial(swarmsum.summarize, texts, known=texts[::2], threads=1),
    )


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
            return partial(swarmsum.read, write(tmp_path / f"{language}{len(texts)}.{suffix}", texts))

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


def test_command(survey, tmp_path):
    survey(
        "`swarmsum summarize`",
        lambda texts, code: command("summarize", write(tmp_path / f"{code}{len(texts)}.txt", texts)),
    )


def groups_of(texts):
    return [texts[start : start + 4] for start in range(0, len(texts), 4)]


def test_many(survey):
    survey(
        "`summarize_many`, groups of 20 sentences",
        lambda texts, _: lambda: list(swarmsum.summarize_many(groups_of(texts))),
    )


def test_batch(survey, tmp_path):
    def prepare(texts, language):
        path = tmp_path / f"{language}{len(texts)}.jsonl"
        path.write_text("\n".join(json.dumps({"documents": group}) for group in groups_of(texts)))
        return command("batch", path)

    survey("`swarmsum batch`, the same groups", prepare)
