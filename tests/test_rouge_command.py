import csv
import io
import json
import subprocess
import sys

import pytest

from swarmsum import rouge


@pytest.fixture
def command(tmp_path):
    def run(arguments, files, stdin=""):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        line = [sys.executable, "-m", "swarmsum", "rouge", *arguments.split()]
        return subprocess.run(line, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8")

    return run


def test_one_summary(command):
    done = command("- r", {"r": "rain wind rain snow hail rain"}, stdin="rain rain wind rain")
    assert done.stdout.splitlines()[1].split() == ["ROUGE-1", "1.00000", "0.66667", "0.80000"]
    assert done.stdout.splitlines()[-1] == rouge("", "").signature


def test_each_flag_reaches_its_option(command, tmp_path):
    files = {
        "c": "The geese went home. Rivers rose",
        "r1": "A river rose. We go",
        "r2": "the goose",
        "stop": "a",
    }
    flags = (
        "--metric rouge-1,rouge-w --metric rouge-s* --stem --language English --no-split --tokenizer perl "
        "--combine best --alpha 0.3 --word-limit 5 --stop-words stop --irregular-forms forms --format json"
    )
    printed = json.loads(command(f"c r1 r2 {flags}", files | {"forms": "went go"}).stdout)
    expected = rouge(
        files["c"],
        [files["r1"], files["r2"]],
        metrics=["rouge-1", "rouge-w", "rouge-s*"],
        **{"stem": True, "split": False, "tokenizer": "perl", "combine": "best", "alpha": 0.3},
        **{"word_limit": 5, "stop_words": ["a"], "irregular_forms": tmp_path / "forms"},
    )
    assert printed == {"signature": expected.signature, "scores": expected.to_dict()}


def test_files_as_people_save_them(command):
    text = "ارتفع منسوب النهر أمس، وأغلقت المدارس أبوابها.\r\nتوقفت العبارات مبكرا.\r\n"
    files = {
        "c": text.encode("utf-16"),
        "r/1.txt": text.encode("utf-8-sig"),
        "r/2.txt": text.encode("cp1256"),
    }
    scores = json.loads(command("c r --format json", files | {"r/.DS_Store": b"\0"}).stdout)["scores"]
    assert {score["f"] for score in scores.values()} == {1}


def test_folders_are_paired_by_name(command):
    files = {"c/1.txt": "a b", "c/10.txt": "c d", "c/=x": "e f"}
    files |= {"r/1.A.txt": "a b", "r/1.B.txt": "a z", "r/10/x.txt": "c y", "r/=x.txt": "q"}
    rows = csv.DictReader(io.StringIO(command("c r --metric rouge-1 --format csv", files).stdout))
    assert {row["candidate"]: float(row["f"]) for row in rows} == {"1": 0.75, "10": 0.5, "'=x": 0}
    assert "0.41667 (0.00000-0.75000)" in command("c r --metric rouge-1", files).stdout


def test_lines_are_paired_in_order(command, tmp_path):
    done = command("c r --lines -o out.json", {"c": "a b\r\n\r\nc d", "r": "a b\nx\nc z\n\n\n"})
    written = json.loads((tmp_path / "out.json").read_text())
    assert [each["rouge-1"]["f"] for each in written["candidates"].values()] == [1, 0, 0.5]
    assert (written["scores"]["rouge-1"]["f"]["mean"], done.stdout) == (0.5, "")


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        ("c absent", {"c": "a"}, "absent"),
        ("- -", {}, "only once"),
        ("c r --metric bleu", {"c": "a", "r": "a"}, "not a ROUGE metric"),
        ("c r --confidence 0.95", {"c": "a", "r": "a"}, "percentage"),
        ("c r --lines", {"c": "a\nb\n", "r": "a\n"}, "c has 2 lines and r has 1"),
        ("c r --lines", {"c": "", "r": ""}, "no lines"),
        ("c r", {"c/1": "a", "c/2": "a", "r/1": "a"}, "2 has no reference"),
        ("c r", {"c/1": "a", "r/1": "a", "r/2": "a"}, "2 has no candidate"),
        ("c r", {"c/1": "a", "r": "a"}, "not a folder"),
        ("c r -o r", {"c": "a", "r": "a"}, "overwritten"),
    ],
)
def test_bad_input_exits_with_one_line(command, arguments, files, message):
    done = command(arguments, files)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("arguments", [["rouge", "a", "b"], ["evaluate", "a"]])
@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
def test_an_extension_that_is_not_written_is_refused(run_command, tmp_path, arguments, suffix):
    error = run_command(*arguments, "-o", tmp_path / f"out{suffix}", status=2).err
    assert f"{suffix} files are not written" in error
