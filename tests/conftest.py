import io
import shutil
import signal
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

import telemetry
from sample_files import chromium
from shared_data import ROOT
from swarmsum.cli import main

# A shell starts background jobs with Ctrl-C ignored, and some tests need it.
signal.signal(signal.SIGINT, signal.default_int_handler)

telemetry.turn_off()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=3000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))


@pytest.fixture
def run_command(capsys, monkeypatch):
    """Runs the command in this process, checks its exit status, and returns what it printed."""

    def run(*arguments, status=0, piped=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def summarize(run_command):
    return partial(run_command, "summarize")
