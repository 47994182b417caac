"""Coverage-guided fuzzing of the readers. A file is read, or refused in one line."""

import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["swarmsum.readers"]):
    import swarmsum.readers

    SUFFIXES = ("md", "html", "eml", "mbox", "vtt", "csv", "json", "jsonl")
    FOLDER = tempfile.TemporaryDirectory()

    def check(data):
        for suffix in SUFFIXES:
            (path := Path(FOLDER.name, f"input.{suffix}")).write_bytes(data)
            try:
                list(map(swarmsum.readers.sections, swarmsum.read(path)))
            except swarmsum.InputError as error:
                if "\n" in str(error):
                    raise

    # A reader is imported when first used, so the fuzzer starts while imports are still instrumented.
    if __name__ == "__main__":
        warnings.simplefilter("ignore")
        atheris.Setup(sys.argv, check)
        atheris.Fuzz()
