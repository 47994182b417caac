"""Line ends that stand for no space."""

import math
import re
from collections import Counter

from ..blocks import UNSPACED

# After a range's dash, within an address, or in Chinese, Japanese and Thai.
_NO_SPACE = re.compile(rf"\n(?:(?<=\S[–—/\xad]\n)|(?<=[{UNSPACED}]\n)|(?=[{UNSPACED}ก-ฮเ-ไ]))")
# The rest of an address has a sign or a figure in it, unlike the word after one.
_ENDED_ADDRESS = re.compile(
    r"((?:://|\bwww\.)\S{1,200}/)\n(?=[(\"]|[^\0-~]|([A-Za-z'’]+|\d+|\W)[.,:;!?]?(\s|\0|$))"
)
_PARTED_SIGN = re.compile(r"-\n(?=\.?\d)(?:((?<=[(\[=]-\n)|(?<== -\n))|(?<=[^\d%] -\n))")
_KOREAN_WRAP = re.compile(r"\n(?<=[가-힣]\n)(?=[가-힣])")
_KOREAN_PAIR = re.compile(r"(?s)(?=(.)([가-힣])( ?)([가-힣])(.))")
# A counter or a particle follows a figure, a foreign word or a closing mark without a space.
_KOREAN_SUFFIX = re.compile(
    r"\n(?:(?<=\d\n)(?=[년월일명개세화회위차시분초만억천원번대기])|(?<=[(‘“·]\n)(?=[가-힣])"
    r"|(?<=[\dA-Za-z’”)>」』]\n)(?=[은는을를의와과가로]\b|에[서는게도]?\b|으로|이[라다며었]))"
)
# Model-written: syllables by where they stand in a word, and those that are words by themselves.
_OFTEN_LAST = "한할고서로도가이인될등수그후때중큰온운든데록터럼큼"
_LAST = "은는을를의에와과며된던른게께및면"
_NOT_FIRST = "는를을은의에며었았였습니으로들던께럼른게써랑려러르라리록론력료류률릭린림립터트스드크즈과와"
_OFTEN_FIRST = "있없것않그같위때"
_WORDS = "수그등및후때중것더또첫큰될할한두세"


def without_wraps(text: str) -> str:
    """With only those line ends that are spaces."""
    text = _ENDED_ADDRESS.sub(r"\1 ", text) if "/\n" in text else text
    text = _with_signs(text) if "-\n" in text else text
    if _KOREAN_WRAP.search(text):
        text = _korean_words(_KOREAN_SUFFIX.sub("", text))
    # An option, such as --leak-check, may be broken after its dashes.
    return _NO_SPACE.sub("", re.sub(r"--\n(?<!\S--\n)(?=[a-z]+[-=])", "--", text))


def _with_signs(text: str) -> str:
    """A hyphen that a line's end parts from a figure is a minus or a dash, as such hyphens are elsewhere."""
    if not _PARTED_SIGN.search(text):
        return text
    is_usual = len(re.findall(r"[\s(]-\d", text)) > len(re.findall(r"\D - \d", text))
    return _PARTED_SIGN.sub(lambda each: "-" if is_usual or each[1] is not None else each[0], text)


def _korean_words(text: str) -> str:
    """Korean has spaces, but may wrap anywhere. How the text spaces the same syllables elsewhere decides."""
    seen = Counter(
        (key, bool(space))
        for before, last, space, first, after in _KOREAN_PAIR.findall(text)
        for key in _contexts(before + last + first + after)
    )

    def odds_of_space(at: int) -> float:
        around = text[max(at - 2, 0) : at].rjust(2) + text[at + 1 : at + 3].ljust(2)
        last, first, after = around[1], around[2], around[3]
        is_alone = not "가" <= after <= "힣" and first not in _WORDS
        usual = 1.5 * (last in _OFTEN_LAST) + 2.6 * (last in _LAST) - 0.7
        usual += 2 * ((first in _OFTEN_FIRST) - (first in _NOT_FIRST) - is_alone)
        here = (
            math.log((seen[key, True] / 0.3 + 1) / (seen[key, False] / 0.6 + 1)) for key in _contexts(around)
        )
        return usual + 1.2 * sum(here)

    odds = {match.start(): odds_of_space(match.start()) for match in _KOREAN_WRAP.finditer(text)}
    # Where lines may end anywhere, most end within a word.
    if sum(each < 0 for each in odds.values()) < 0.35 * len(odds):
        return text
    return _KOREAN_WRAP.sub(lambda match: " " * (odds[match.start()] >= 0), text)


def _contexts(around: str) -> list[tuple[int, str]]:
    """Of the two characters on each side of a place, those before it, across it and after it."""
    return [(start, around[start : start + 2]) for start in range(3)]
