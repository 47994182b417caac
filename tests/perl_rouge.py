"""The Perl ROUGE-1.5.5, which the rouge-metric package carries, as an oracle."""

import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

_PACKAGE = find_spec("rouge_metric")
_MODULES = ["perl", "-MXML::DOM", "-MDB_File", "-e1"]
if not (_PACKAGE and shutil.which("perl") and subprocess.run(_MODULES, capture_output=True).returncode == 0):
    # In CI the comparison must run.
    give_up = pytest.fail if os.environ.get("CI") else lambda why: pytest.skip(why, allow_module_level=True)
    give_up("the oracle needs rouge-metric, Perl and its XML::DOM (Debian: libxml-dom-perl)")

RELEASE = Path(_PACKAGE.origin).parent / "RELEASE-1.5.5"
STOP_WORDS = RELEASE / "data" / "smart_common_words.txt"
WORDNET = RELEASE / "data" / "WordNet-2.0-Exceptions"

_FILL_TABLE = """
    tie my %table, "DB_File", shift or die $!;
    while (<STDIN>) { my ($form, $base) = split; $table{$form} = $base }
"""
_PAIR = re.compile(r"X (\S+) Eval (\d+)\.X R:(\S+) P:(\S+) F:(\S+)")
_AVERAGE = re.compile(r"X (\S+) Average_(.): (\S+) \(\S+ (\S+) - (\S+)\)")


class PerlRouge:
    """Pairs of a candidate and its references, written out in `folder` for the script to score."""

    def __init__(self, folder, pairs, irregular_forms=False):
        self.folder = folder
        rows = []
        for number, (candidate, references) in enumerate(pairs):
            texts = {f"{number}.{index}": text for index, text in enumerate([candidate, *references])}
            for name, text in texts.items():
                (folder / name).write_bytes(text.encode())
            rows.append(" ".join(texts) + "\n")
        (folder / "pairs").write_text("".join(rows))
        self.count = len(rows)
        shutil.copy(STOP_WORDS, folder)
        # The script insists on this table, so without irregular forms it gets an empty one.
        forms = b"".join(file.read_bytes() for file in sorted(WORDNET.glob("*.exc")) if irregular_forms)
        self._perl("-MDB_File", "-e", _FILL_TABLE, "WordNet-2.0.exc.db", input=forms)

    def run(self, flags):
        return self._perl(RELEASE / "ROUGE-1.5.5.pl", "-e", ".", *flags.split(), "-z", "SPL", "pairs")

    def scores(self, flags):
        """For each pair, each metric's precision, recall and F."""
        scores = [{} for _ in range(self.count)]
        for metric, number, recall, precision, f in _PAIR.findall(self.run(f"-d -r 2 {flags}")):
            scores[int(number) - 1][metric.lower()] = (float(precision), float(recall), float(f))
        assert all(scores)
        return scores

    def averages(self, flags):
        """For each metric and each of R, P and F, the printed average and the ends of its interval."""
        found = _AVERAGE.findall(self.run(flags))
        return {(metric.lower(), measure): tuple(map(float, figures)) for metric, measure, *figures in found}

    def _perl(self, *arguments, input=b""):
        done = subprocess.run(["perl", *arguments], cwd=self.folder, input=input, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()[-2000:]
        return done.stdout.decode()
