"""The corpora and gold files, which are not part of this repository.

`SWARMSUM_DATA` names their folder for tests and benchmarks alike.
"""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("SWARMSUM_DATA", ROOT.parent / "shared"))


def data_path(name):
    """The path of a file such as `corpora/neus`. Where it is absent, the test skips, or fails in CI."""
    path = DATA / f"{name}.jsonl"
    if not path.exists():
        reason = f"{name}.jsonl is absent: set SWARMSUM_DATA to its folder"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason, allow_module_level=True)
    return path


def records(name):
    with data_path(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
