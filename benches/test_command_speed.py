"""The whole process on one MultiLing topic, beside the `sumy` command. Run with -s to see the ratios."""

import os
import subprocess
import sys
import time
from statistics import median

import pytest

import swarmsum
from shared_data import records

if swarmsum._core.DEBUG_BUILD:
    pytest.exit("benchmarks need a release build")

ROUNDS = 5


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Both commands run from compiled bytecode, as they do after `pip install`."""
    folder = tmp_path_factory.mktemp("environment")
    # sumy needs a Punkt model, which is a download. An empty one loads faster, which favours sumy.
    model = folder / "tokenizers" / "punkt_tab" / "english"
    model.mkdir(parents=True)
    for name in ("abbrev_types.txt", "collocations.tab", "ortho_context.tab", "sent_starters.txt"):
        (model / name).touch()
    settings = {
        "NLTK_DATA": folder,
        "PYTHONPYCACHEPREFIX": folder / "bytecode",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    return os.environ | {name: str(value) for name, value in settings.items()}


@pytest.mark.parametrize("algorithm", ["lex-rank", "lsa", "text-rank"])
def test_command(benchmark, tmp_path, environment, algorithm):
    documents = records("corpora/multiling2011_en")[0]["documents"]
    (tmp_path / "topic").mkdir()
    for number, text in enumerate(documents):
        (tmp_path / "topic" / f"{number}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "topic.txt").write_text("\n\n".join(documents), encoding="utf-8")

    def seconds(*arguments):
        started = time.perf_counter()
        command = [sys.executable, "-m", *arguments]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
        elapsed = time.perf_counter() - started
        assert len(result.stdout.split()) > 100
        return elapsed

    theirs = []

    def run_sumy():
        theirs.append(seconds("sumy", algorithm, "--length", "10", "--file", "topic.txt"))

    def run_ours():
        seconds("swarmsum", "summarize", "topic", "--words", "250")

    # The two take turns, so that a busy moment slows both. The first round compiles the bytecode.
    benchmark.pedantic(run_ours, setup=run_sumy, rounds=ROUNDS, warmup_rounds=1)
    ours, peer = benchmark.stats["median"], median(theirs[1:])
    benchmark.extra_info["times_faster"] = peer / ours
    print(f"\nswarmsum {ours * 1e3:.0f} ms, sumy {algorithm} {peer * 1e3:.0f} ms: {peer / ours:.1f}x faster")
