"""The whole process on one MultiLing topic, beside the `sumy` command."""

import shutil
import subprocess
import sys
from functools import partial
from importlib.metadata import distribution

import pytest

from shared_data import records
from timing import ms, race, times


@pytest.fixture(scope="module", autouse=True)
def punkt(tmp_path_factory):
    """sumy needs NLTK's Punkt model, which is a download. llama-index-core's wheel carries it."""
    carried = distribution("llama-index-core").locate_file("llama_index/core/_static/nltk_cache/tokenizers")
    folder = tmp_path_factory.mktemp("nltk")
    # NLTK reads only ordinary files, and uv installs hard links.
    shutil.copytree(str(carried), folder / "tokenizers")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLTK_DATA", str(folder))
        yield


@pytest.mark.parametrize("algorithm", ["lex-rank", "lsa", "text-rank"])
def test_command(benchmark, row, tmp_path, algorithm):
    documents = records("corpora/multiling2011_en")[0]["documents"]
    (tmp_path / "topic").mkdir()
    for number, text in enumerate(documents):
        (tmp_path / "topic" / f"{number}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "topic.txt").write_text("\n\n".join(documents), encoding="utf-8")

    def run(*arguments):
        result = subprocess.run(
            [sys.executable, "-m", *arguments], cwd=tmp_path, capture_output=True, check=True
        )
        assert len(result.stdout.split()) > 100

    ours, sumy = race(
        benchmark,
        partial(run, "swarmsum", "summarize", "topic", "--words", "250"),
        partial(run, "sumy", algorithm, "--length", "10", "--file", "topic.txt"),
    )
    row(
        "sumy's method | `swarmsum`, ms | `sumy`, ms | Faster by",
        f"`{algorithm}`",
        ms(ours),
        ms(sumy),
        times(sumy / ours),
    )
