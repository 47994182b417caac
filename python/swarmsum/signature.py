"""The one line that says how to get a summary again."""

import json
import zlib
from collections.abc import Iterable

from . import _core
from .search import SHORTLIST, Choice, Search


def signature(search: Search, choice: Choice) -> str:
    settings = search.settings
    unit, amount, count_tokens = settings.budget
    line = (
        f"swarmsum:{_core.VERSION}|method:{settings.method.signature}|solver:{search.solver.signature}"
        f"|{unit}:{amount}|language:{search.source.language}|stemmer:{_name(search.analysed.stemmer)}"
        f"|order:{settings.order}|seed:{settings.seed}"
    )
    extras = (
        ("model", search.model and search.model.checksum),
        ("count-tokens", count_tokens and _name(count_tokens)),
        ("splitter", settings.splitter and _name(settings.splitter)),
        ("stop-words", settings.stop_words is not None and _checksum(sorted(settings.stop_words))),
        ("known", settings.known and _checksum(settings.known.texts)),
        ("shortlist", choice.shortlisted[0] and SHORTLIST),
        ("linked-words", choice.shortlisted[1] and _core.MOST_LINKED_WORDS),
        ("query", settings.query is not None and json.dumps(settings.query)),
    )
    return line + "".join([f"|{name}:{value}" for name, value in extras if value])


def _name(value: object) -> str:
    return value if isinstance(value, str) else getattr(value, "__qualname__", type(value).__qualname__)


def _checksum(texts: Iterable[str]) -> str:
    checksum = 0
    for text in texts:
        checksum = zlib.crc32(text.encode(errors="surrogatepass") + b"\0", checksum)
    return f"{checksum:08x}"
