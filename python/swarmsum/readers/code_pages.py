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
# The Windows code pages share these quotation marks, dashes and signs.
_SIGNS = "€‚„…‘’“”•–—™\xa0§©«®°±»".encode("cp1252")
# What cp1252 would show as "cafŽ" or "didnÕt", and as "500 ¤" in a text that has none of its own characters.
_TELLTALES = [
    ("mac-roman", rb"[a-z][\x8e\xd3\xd5]|[A-Z]\x8e[a-z]"),
    ("iso8859-15", rb"\A(?=[^\x80-\x9f]*+\Z)[^\xa4]*+\xa4"),
]
_FEW = 0.07
# A lead that is smaller than this leaves a doubt.
_DOUBT = 0.02


def code_page(data: bytes, name: str) -> str | None:
    """None if the bytes are not text. A warning says if another code page fits about as well."""
    sample = _sample(data)
    scores = _scores(sample)
    if not (best := max(scores, key=scores.__getitem__, default=None)):
        return None
    if best == "cp1252" and (other := next((e for e, sign in _TELLTALES if re.search(sign, sample)), None)):
        return other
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


def _scores(sample: bytes) -> dict[str | None, float]:
    scores, words = _confidences(sample), sample.split()
    # English drowns the evidence of a few foreign names.
    foreign = [word for word in words if word[1:] and not word.translate(None, _SIGNS).isascii()]
    if 0 < len(foreign) < _FEW * len(words):
        own = _confidences(b" ".join(foreign))
        scores = {each: 0.15 * scores.get(each, 0) + 0.85 * own.get(each, 0) for each in scores | own}
    return {each: score + _PRIORS.get(each or "", 0) for each, score in scores.items()}


def _confidences(sample: bytes) -> dict[str | None, float]:
    guesses = chardet.detect_all(sample, True, include_encodings=_CODE_PAGES, compat_names=False)
    return {each["encoding"]: each["confidence"] for each in guesses}


def _sample(data: bytes) -> bytes:
    """chardet weighs only the first 16 KB, so long stretches of ASCII are cut short."""
    if data.isascii():
        return data
    runs = (match[0] for match in islice(re.finditer(rb"[\0-\x7f]+|[^\0-\x7f]{1,999}", data), 4000))
    return b"".join(run[:150] + run[-150:] if len(run) > 300 and run.isascii() else run for run in runs)
