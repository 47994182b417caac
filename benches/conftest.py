"""Benchmarks add Markdown rows to named tables, which are printed at the end of the run."""

import signal
from collections import defaultdict

import pytest

import swarmsum

if swarmsum._core.DEBUG_BUILD:
    pytest.exit("benchmarks need a release build")

# A shell starts background jobs with Ctrl-C ignored, and some benchmarks need it.
signal.signal(signal.SIGINT, signal.default_int_handler)

_TABLES = defaultdict(list)


@pytest.fixture(autouse=True)
def bytecode(tmp_path_factory, monkeypatch):
    """New processes start from compiled bytecode after the first, as they do after `pip install`."""
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def row():
    """Takes a table's header, with its columns parted by "|", and a row's cells."""
    return lambda header, *cells: _TABLES[header].append(cells)


def pytest_terminal_summary(terminalreporter):
    for header, rows in _TABLES.items():
        terminalreporter.line(f"\n| {header} |\n|" + "---|" * len(rows[0]))
        for cells in rows:
            terminalreporter.line(f"| {' | '.join(map(str, cells))} |")
