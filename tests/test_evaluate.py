import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from statistics import fmean

import pytest

from shared_data import ROOT, data_path
from swarmsum import InputError, evaluate, rouge, summarize

ARTICLES = {
    language: [
        file.read_text(encoding="utf-8") for file in sorted((ROOT / "examples" / language).glob("*.txt"))
    ]
    for language in ("en", "ar")
}
# Each topic's reference is the article that it leaves out.
CORPUS = [
    {
        "id": f"{language}{held}",
        "language": language,
        "documents": articles[:held] + articles[held + 1 :],
        "references": [articles[held]],
        "words": 40 + 10 * held,
    }
    for language, articles in ARTICLES.items()
    for held in range(2)
]
TINY = [{"id": name, "documents": ["The sea rose."], "references": ["a b c d"]} for name in "xyz"]
STORED = {"weak": {"x": "a", "y": "a b", "z": "a"}, "=strong": {"x": "a b", "y": "a b c d", "z": "a b"}}


def command(*arguments, **options):
    line = [sys.executable, "-m", "swarmsum", "evaluate", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", **options)


def written(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_score_is_the_mean_over_runs_and_topics(jobs):
    evaluation = evaluate(CORPUS, methods=["dpso-eda"], runs=2, seed=5, rouge={"stem": True}, jobs=jobs)
    expected = []
    for topic in CORPUS:
        for seed, trial in zip((5, 6), evaluation["dpso-eda"].trials[topic["id"]], strict=True):
            settings = {"language": topic["language"], "words": topic["words"], "seed": seed}
            summary = summarize(topic["documents"], method="dpso-eda", **settings)
            assert (trial.summary, trial.signature) == (summary.text, summary.signature)
            expected.append(rouge(summary, topic["references"], stem=True, language=topic["language"]))
    for metric, average in evaluation["dpso-eda"].scores.items():
        assert average.recall.mean == pytest.approx(fmean(scores[metric].recall for scores in expected))
    assert "language:en,ar" in evaluation.signature


def test_stored_systems_are_compared_with_the_baseline():
    evaluation = evaluate(TINY, systems=STORED, metrics="rouge-1", measure="recall")
    assert list(evaluation) == ["weak", "=strong"]
    # The differences are 1/4, 1/2 and 1/4, so t = 4 on 2 degrees of freedom.
    assert evaluation.compare("=strong")["rouge-1"] == pytest.approx((100, 1 - 4 / 18**0.5))
    assert evaluation.compare("weak", "=strong")["rouge-1"].improvement == -50
    assert "+100.0% (p=0.057)" in str(evaluation)
    assert "| weak | 0.3333 (0.2500-0.5000) |" in evaluation.to_markdown()
    rows = list(csv.DictReader(io.StringIO(evaluation.to_csv())))
    assert [(row["system"], float(row["improvement"])) for row in rows] == [("weak", 0), ("'=strong", 100)]
    data = json.loads(json.dumps(evaluation.to_dict(), allow_nan=False))
    assert data["results"]["weak"]["trials"]["y"][0]["summary"] == "a b"


def test_stored_summaries_come_from_lines_or_folders(tmp_path):
    lines = written(
        tmp_path / "weak.jsonl", ({"id": id, "summary": text} for id, text in STORED["weak"].items())
    )
    for system, summaries in STORED.items():
        (tmp_path / "all" / system).mkdir(parents=True)
        for topic, text in summaries.items():
            (tmp_path / "all" / system / f"{topic}.txt").write_text(text)
    expected = evaluate(TINY, systems=STORED)
    assert evaluate(TINY, systems=tmp_path / "all") == expected
    assert evaluate(TINY, systems=[lines, tmp_path / "all" / "=strong"]) == expected


def test_a_method_may_have_its_own_solver_and_settings():
    methods = {"named": "mds-acs+greedy", "spelt": {"method": "mds-acs", "solver": "greedy"}}
    methods["short"] = {"method": "lead", "sentences": 1}
    trials = {
        name: result.trials["en0"][0]
        for name, result in evaluate(CORPUS[:1], methods=methods, words=80).items()
    }
    expected = summarize(CORPUS[0]["documents"], method="mds-acs", solver="greedy", words=80)
    assert trials["named"].summary == trials["spelt"].summary == expected.text
    assert trials["named"].objective == expected.objective
    assert len(trials["short"].summary.splitlines()) == 1


def test_a_query_reaches_only_the_methods_that_take_one():
    topic = CORPUS[0] | {"query": "What does it cost?"}
    evaluation = evaluate([topic])
    settings = {"words": topic["words"], "language": "en"}
    expected = summarize(topic["documents"], query=topic["query"], **settings)
    assert evaluation["coverage"].trials["en0"][0].signature == expected.signature
    assert (
        evaluation["lead"].trials["en0"][0].summary
        == summarize(topic["documents"], method="lead", **settings).text
    )


@pytest.mark.parametrize(
    ("budget", "measure", "limit"),
    [
        ({}, lambda text: len(text.split()), 40),
        ({"sentences": 2}, lambda text: len(text.splitlines()), 2),
        ({"chars": 300}, len, 300),
        ({"tokens": 300, "count_tokens": lambda text: len(text)}, len, 300),
    ],
)
def test_the_oracle_leads_within_the_same_budget(budget, measure, limit):
    evaluation = evaluate(CORPUS[:1], methods=["lead", "mds-acs", "oracle"], **budget)
    assert limit * 0.7 < measure(evaluation["oracle"].trials["en0"][0].summary) <= limit
    assert all(
        evaluation.compare("oracle", other)["rouge-2"].improvement > 0 for other in ("lead", "mds-acs")
    )


def test_the_oracle_finds_an_extract():
    sentences = [
        "The river rose overnight.",
        "Cats sleep a lot.",
        "Schools stayed closed.",
        "Bread costs more.",
    ]
    topic = {"documents": [" ".join(sentences)], "references": [f"{sentences[0]} {sentences[2]}"]}
    assert evaluate([topic], methods="oracle")["oracle"].scores["rouge-2"].f.mean == 1


@pytest.mark.parametrize("method", ["lead", "oracle"])
def test_a_topic_in_which_nothing_fits_scores_zero(method):
    corpus = [
        {"documents": "The sea rose.", "references": "The sea rose.", "words": words} for words in (3, 1)
    ]
    with pytest.warns(UserWarning, match="1 of 2 topics, such as '2'"):
        assert evaluate(corpus, methods=method)[method].by_topic("rouge-1") == [1, 0]


def test_progress_is_told_of_every_summary():
    seen = []

    def progress(work, total):
        return (seen.append(total) or each for each in work)

    evaluate(TINY, methods="lead", systems=STORED, runs=2, progress=progress)
    assert seen == [12] * 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"corpus": [{"id": "q", "documents": ["a"]}]}, "'q' has no references"),
        ({"corpus": 3}, "a path or a list"),
        ({"methods": ["magic"]}, "magic"),
        ({"methods": ["mds-acs+magic"]}, "magic"),
        ({"methods": ["lead", "lead"]}, "named twice"),
        ({"methods": []}, "nothing to evaluate"),
        ({"method": "lead"}, "methods="),
        ({"methods": "lead", "splitter": lambda text: ["other"]}, "lead on topic 'x'"),
        ({"methods": "oracle", "words": -1}, "words"),
        ({"systems": {"s": {"x": "a"}}}, "'s' has no summary of topic 'y'"),
        ({"systems": {"s": ["a"]}}, "1 summaries for 3 topics"),
        ({"systems": {"s": 3}}, "list of summaries"),
        ({"systems": ["A summary. " * 90]}, "name their system"),
        ({"methods": "bm25"}, "bm25 on topic 'x'.*query"),
        ({"methods": lambda texts: 3}, "must return a text"),
        ({"metrics": "answer"}, "no topic has answers"),
        ({"columns": {"text": "documents"}}, "columns must map"),
        ({"columns": {"documents": "body"}}, "no 'body': choose among id, documents"),
        ({"systems": [1]}, "paths"),
        ({"baseline": "nobody"}, "nobody"),
        ({"runs": 0}, "runs"),
        ({"jobs": 0}, "jobs"),
        ({"measure": "f1"}, "measure"),
        ({"rouge": {"stemming": True}}, "keys among"),
        ({"metrics": ["bleu"]}, "not a ROUGE metric"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        evaluate(**{"corpus": TINY} | arguments)


def test_the_first_papers_protocol_on_sgml(tmp_path):
    for held in range(2):
        (tmp_path / f"d0{held}" / "references").mkdir(parents=True)
        for number, article in enumerate(ARTICLES["en"]):
            headline, body = article.replace("&", "&amp;").split("\n", 1)
            name = f"XX{number}"
            text = f"<DOC><DOCNO>{name}</DOCNO><HL>{headline}</HL><TEXT>{body}</TEXT></DOC>"
            if number == held:
                name, text = "references/100", f'<SUM SIZE="100">{body}</SUM>'
            (tmp_path / f"d0{held}" / name).write_text(text, encoding="utf-8")
    flags = "--method lead --method dpso-eda --words 100 --runs 20 --measure recall --word-limit 100"
    data = json.loads(command(tmp_path, *flags.split(), "--format", "json").stdout)
    assert (data["measure"], data["baseline"]) == ("recall", "lead")
    trials = [trial for runs in data["results"]["dpso-eda"]["trials"].values() for trial in runs]
    assert len({trial["signature"] for trial in trials}) == 20
    assert len(trials) == 40
    assert all(80 < len(trial["summary"].split()) <= 100 and "<" not in trial["summary"] for trial in trials)
    recall = fmean(trial["scores"]["rouge-1"]["recall"] for trial in trials)
    assert data["results"]["dpso-eda"]["scores"]["rouge-1"]["recall"]["mean"] == pytest.approx(recall)


def test_the_command_prints_what_the_function_returns(tmp_path):
    corpus = written(tmp_path / "corpus.jsonl", CORPUS)
    expected = evaluate(
        CORPUS, methods=["lead", "centroid"], baseline="centroid", rouge={"tokenizer": "perl"}
    )
    flags = [
        "--method",
        "lead",
        "--method",
        "centroid",
        "--baseline",
        "centroid",
        "--rouge-tokenizer",
        "perl",
    ]
    done = command(corpus, *flags)
    assert (done.stdout, done.stderr) == (f"{expected}\n", "")
    command(corpus, *flags, "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == expected.to_csv() + "\n"
    refused = command(corpus, "-o", corpus)
    assert (refused.returncode, "overwritten" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.kill, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, -signal.SIGTERM),
    ],
)
def test_the_command_can_be_stopped(tmp_path, send, number, status):
    corpus = tmp_path / "corpus.jsonl"
    os.mkfifo(corpus)
    flags = ["--method", "dpso-eda", "--runs", "10000", "--jobs", "2"]
    line = [sys.executable, "-m", "swarmsum", "evaluate", corpus, *flags]
    with subprocess.Popen(line, stderr=subprocess.PIPE, start_new_session=True) as process:
        # Writing to the pipe waits until the command has started.
        written(corpus, CORPUS)
        time.sleep(1)
        send(process.pid, number)
        assert (process.communicate(timeout=20)[1], process.returncode) == (b"", status)


def test_the_participants_score_as_published():
    evaluation = evaluate(
        data_path("corpora/multiling2011_en"),
        systems=data_path("gold/multiling2011_en_participants"),
        rouge={"tokenizer": "perl"},
    )
    published = {"ID2": [0.46062, 0.16914, 0.43446, 0.20042], "ID9": [0.3791, 0.109, 0.35426, 0.14728]}
    for name, figures in published.items():
        assert [each.f.mean for each in evaluation[name].scores.values()] == pytest.approx(figures, abs=0.002)
