"""What a researcher can bring to `evaluate`, and take away from it."""

import json
import subprocess
import sys
from functools import partial
from threading import current_thread

import pandas
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch_samples import group
from swarmsum import Document, InputError, Summarizer, evaluate, summarize
from swarmsum.cli import main
from swarmsum.evaluation import load_corpus

CORPUS = [
    {"id": f"t{n}", "documents": group(n), "references": [group(n)[0]], "words": 30 + 10 * n}
    for n in range(3)
]
OUTPUTS = ["The council", "", "A ferry closed the pier."]
FACTS = ["The harbour opened in 1945.", "Its fourth pier is long.", "Four ferries use the harbour."]
QUESTIONS = [
    {"documents": FACTS, "query": "How many ferries are there?", "answers": ["four"]},
    {"documents": FACTS, "query": "When did it open?", "answers": {"text": ["1945"], "answer_start": [22]}},
]


def summaries(evaluation):
    return {
        name: [trial.summary for runs in result.trials.values() for trial in runs]
        for name, result in evaluation.items()
    }


def test_a_summarizer_is_a_method():
    methods = {"name": "lead", "same": Summarizer(method="lead")}
    methods |= {words: Summarizer(method="lead", words=words) for words in (15, 100)}
    found = summaries(evaluate(CORPUS, methods=methods))
    assert found["same"] == found["name"]
    for words in (15, 100):
        assert found[str(words)] == [summarize(group(n), method="lead", words=words).text for n in range(3)]
    unlabelled = [Summarizer(), Summarizer(method="lead", words=15)]
    assert list(evaluate(CORPUS, methods=unlabelled)) == ["coverage", "lead, words=15"]


def test_a_function_is_given_what_it_names_on_the_callers_thread():
    calls = []

    def mine(texts, *, words, seed, topic, query, language="unused", other=0):
        calls.append((texts, words, seed, topic.id, query, other, current_thread()))
        return texts[0]

    evaluation = evaluate(CORPUS, methods=["lead", mine], runs=2, seed=4, query="why", jobs=2)
    assert calls == [
        (group(n), 30 + 10 * n, seed, f"t{n}", "why", 0, current_thread())
        for n in range(3)
        for seed in (4, 5)
    ]
    assert evaluation["mine"].scores["rouge-2"].f.mean == 1


def test_what_a_function_may_return():
    methods = {
        "text": "\n".join,
        "sentences": lambda texts: texts,
        "summary": partial(lambda texts, words: summarize(texts, words=words), words=20),
    }
    found = summaries(evaluate(CORPUS[:1], methods=methods))
    assert found["text"] == found["sentences"] == ["\n".join(group(0))]
    assert found["summary"] == [summarize(group(0), words=20).text]


def test_a_functions_error_names_the_topic():
    with pytest.raises(IndexError, match="topic 't0'"):
        evaluate(CORPUS, methods=lambda texts: texts[9])


@pytest.mark.parametrize("saved", ["{}\n{}\n{}", "\ufeff{}\r\n{}\r\n{}\r\n\r\n"])
def test_outputs_in_the_corpus_order(tmp_path, saved):
    (file := tmp_path / "mine.txt").write_bytes(saved.format(*OUTPUTS).encode())
    for systems in ({"mine": OUTPUTS}, {"mine": pandas.Series(OUTPUTS)}, {"mine": file}, file, [str(file)]):
        assert summaries(evaluate(CORPUS, systems=systems)) == {"mine": OUTPUTS}
    with pytest.raises(InputError, match="3 summaries for 2 topics"):
        evaluate(CORPUS[:2], systems=file)


def test_data_frames_and_their_own_column_names():
    records = [CORPUS[0], CORPUS[1] | {"words": None}]
    frame = pandas.DataFrame(records).rename(columns={"documents": "articles", "references": "abstracts"})
    table = pyarrow.Table.from_pandas(frame)
    for corpus in (frame, frame.convert_dtypes(), table, table.to_pandas()):
        columns = {"documents": "articles", "references": "abstracts"}
        assert load_corpus(corpus, columns=columns) == load_corpus(records)


def test_a_corpus_document_may_be_an_object():
    [topic] = load_corpus([{"documents": [{"text": "Rain.", "title": "Weather"}]}])
    assert topic.documents == (Document("Rain.", title="Weather"),)


def test_a_corpus_of_answers():
    with pytest.warns(UserWarning, match="1 of 3 topics have no answers"):
        evaluation = evaluate(
            [{"documents": "No.", "query": "Is it?"}, *QUESTIONS],
            methods=["lead", "bm25"],
            systems={"mine": ["", "FOUR", "1944"]},
            sentences=1,
        )
    assert {name: result.by_topic("answer") for name, result in evaluation.items()} == {
        "lead": [0, 1],
        "bm25": [1, 1],
        "mine": [1, 0],
    }
    assert evaluation.metrics == ("answer",)
    assert evaluation.compare("bm25")["answer"].improvement == 100


def test_references_and_answers_together():
    corpus = [CORPUS[0] | {"answers": "zone 0"}, CORPUS[1]]
    with pytest.warns(UserWarning, match="no answers"):
        result = evaluate(corpus, methods="lead")["lead"]
    assert (len(result.by_topic("rouge-2")), result.by_topic("answer")) == (2, [1])


@pytest.mark.parametrize(
    ("summary", "answer", "held"),
    [
        ("The fourth of 1945.", "four", 0),
        ("The fourth of 1945.", "19", 0),
        ("The fourth of four.", "four", 1),
        ("In NEW\nYork's port.", "new  york", 1),
        ("由村雨城改编", "村雨城", 1),
        ("وصل بالقطار", "القطار", 1),
        ("Any text.", " ", 0),
    ],
)
def test_an_answer_is_held_as_whole_words(summary, answer, held):
    evaluation = evaluate([{"documents": "-", "answers": [answer]}], systems={"mine": [summary]})
    assert evaluation["mine"].scores["answer"].f.mean == held


@pytest.mark.parametrize(
    ("documents", "query"),
    [
        (["The pier is the longest of the piers.", "A ferry sank."], "Which of the ferries?"),
        (["今天的天气很好。", "渡轮在港口沉没了。"], "渡轮怎么了？"),
        (["आज मौसम अच्छा है।", "नौका बंदरगाह में डूबी।"], "बंदरगाह"),
    ],
)
def test_bm25_finds_the_querys_terms(documents, query):
    topic = {"documents": documents, "query": query, "references": "-"}
    assert summaries(evaluate([topic], methods="bm25", sentences=1))["bm25"] == documents[1:]


BUDGETS = [
    ("words", 10, lambda text: len(text.split())),
    ("chars", 70, len),
    ("sentences", 1, lambda text: len(text.splitlines())),
    ("tokens", 20, lambda text: len(text) // 4),
]


@given(st.sampled_from(BUDGETS), st.integers(2, 6), st.integers(0, 99))
def test_baselines_fill_any_budget_with_whole_sentences(budget, multiple, seed):
    unit, step, size = budget
    settings = {unit: step * multiple, "count_tokens": size if unit == "tokens" else None}
    evaluation = evaluate(
        CORPUS[:1], methods=["random", "bm25"], query="ferry", seed=seed, jobs=1, **settings
    )
    for [summary] in summaries(evaluation).values():
        assert step * (multiple - 1.5) < size(summary) <= step * multiple
        assert all(line in " ".join(group(0)) for line in summary.splitlines())


def test_the_random_baseline_follows_its_seed():
    first, again = (summaries(evaluate(CORPUS, methods="random", runs=3))["random"] for _ in range(2))
    assert first == again
    assert len(set(first)) == 9


def test_lengths_records_and_the_notebooks_table():
    evaluation = evaluate(CORPUS, systems={"<b>": OUTPUTS, "zh": ["渡轮沉没了。"] * 3}, metrics="rouge-1")
    assert [result.words for result in evaluation.values()] == pytest.approx([7 / 3, 3])
    frame = pandas.DataFrame(evaluation.to_records())
    assert frame[["system", "topic", "words", "summary"]].iloc[2].tolist() == ["<b>", "t2", 5, OUTPUTS[2]]
    assert frame["rouge-1-recall"][:3].tolist() == evaluation["<b>"].by_topic("rouge-1", "recall")
    table = evaluation._repr_html_()
    assert all(part in table for part in ("<td>&lt;b&gt;</td>", "<th>Mean words</th>", "<td>2.3</td>"))
    assert "<b>" not in table


def test_the_command_takes_columns_and_a_text_file(tmp_path, capsys):
    corpus, outputs = tmp_path / "corpus.jsonl", tmp_path / "mine.txt"
    renamed = ({"context": each["documents"], "answers": each["answers"]} for each in QUESTIONS)
    corpus.write_text("\n".join(map(json.dumps, renamed)))
    outputs.write_text("Four.\nNever.\n")
    assert main(["evaluate", str(corpus), "--columns", "documents=context", "--system", str(outputs)]) == 0
    assert capsys.readouterr().out == f"{evaluate(QUESTIONS, systems=outputs)}\n"
    assert main(["evaluate", str(corpus), "--columns", "context"]) == 2


@pytest.mark.parametrize("package", ["swarmsum", "swarmsum.evaluation", "swarmsum.readers"])
def test_dir_lists_the_names_that_are_not_yet_imported(package):
    script = f"import swarmsum; print(set({package}.__all__) - set(dir({package})))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_corpus_with_other_names_is_told_its_own():
    with pytest.raises(InputError, match="it has article, highlights"):
        evaluate([{"article": "It rained.", "highlights": "Rain."}])


def test_a_misspelt_method_is_told_of_the_baselines_too():
    with pytest.raises(InputError, match=r"'orcale'.*lead.*bm25, random or oracle"):
        evaluate([{"documents": "It rained.", "references": "Rain."}], methods="orcale")
