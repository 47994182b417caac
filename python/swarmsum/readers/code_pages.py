"""chardet's guess at the code page of bytes that do not name theirs."""

import re
import warnings
from itertools import islice

import chardet

# With all that chardet knows, short texts are misread twice as often.
_CODE_PAGES = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004", "iso2022_jp_2", "koi8-u", "cp866"),
    *("iso8859-2", "iso8859-5", "iso8859-6", "iso8859-7", "cp1258", "mac-roman", "cp850"),
]
# Added to the confidence. The first is by far the commonest, and only old Excel saves the others.
_PRIORS = {"cp1252": 0.01, "mac-roman": -0.03, "cp850": -0.03}
# A lead that is smaller than this leaves a doubt.
_DOUBT = 0.02


def code_page(data: bytes, name: str) -> str | None:
    """None if the bytes are not text. A warning says if another code page fits about as well."""
    sample = _sample(data)
    guesses = chardet.detect_all(sample, True, include_encodings=_CODE_PAGES, compat_names=False)
    scores = {
        each["encoding"]: each["confidence"] + _PRIORS.get(each["encoding"] or "", 0) for each in guesses
    }
    if not (best := max(scores, key=scores.__getitem__, default=None)):
        return None
    for rival in (each for each in scores if each and scores[each] > scores[best] - _DOUBT):
        words = zip(*(sample.decode(each, "replace").split() for each in (best, rival)), strict=False)
        if pair := next((each for each in words if each[0] != each[1]), None):
            warnings.warn(
                f"{name} was read as {best} ({pair[0]!r:.30}), but could be {rival} ({pair[1]!r:.30}): "
                "name its encoding with --encoding (encoding= in Python)",
                stacklevel=1,
            )
            break
    return best


def _sample(data: bytes) -> bytes:
    """chardet weighs only the first 16 KB, so long stretches of ASCII are cut short."""
    if data.isascii():
        return data
    runs = (match[0] for match in islice(re.finditer(rb"[\0-\x7f]+|[^\0-\x7f]{1,999}", data), 4000))
    return b"".join(run[:150] + run[-150:] if len(run) > 300 and run.isascii() else run for run in runs)
