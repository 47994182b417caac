"""Files of the kinds that were once misread."""

import warnings

import pytest

from shared_data import DATA, records
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning


def holds(text, wanted):
    return wanted in (text if "\n" in wanted else " ".join(text.split()))


@pytest.mark.parametrize("case", records("cases/files"), ids=lambda case: case["file"])
def test_a_file_is_read_truly(case):
    try:
        with warnings.catch_warnings(action="error", category=SkippedInputWarning):
            documents = read(DATA / "cases" / "files" / case["file"])
    except (InputError, SkippedInputWarning) as error:
        if not case.get("or_refused") or case["file"] not in str(error):
            raise
        return
    text = "\n\n".join(document.text for document in documents)
    for wanted in case.get("has", []):
        assert any(holds(text, each) for each in ([wanted] if isinstance(wanted, str) else wanted)), text
    assert not [each for each in case.get("lacks", []) if holds(text, each)]
    assert len(documents) == case.get("documents", len(documents))
