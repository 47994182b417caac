"""Words that a line's end breaks."""

import re

_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-\n(\w+)")


def join_broken_words(text: str) -> str:
    """Drop a hyphen at a line's end if it only breaks a word. The rest of the text is the dictionary."""
    if "-\n" not in text:
        return text
    # An option, such as --leak-check, may be broken after its dashes.
    text = re.sub(r"(?<!\S)--\n(?=[a-z]+[-=])", "--", text)
    words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).casefold()))

    def evidence(match: re.Match[str]) -> int:
        """1 for a word that was broken, -1 for one with a hyphen of its own, and 0 if nothing shows which."""
        head, tail = match[1].casefold(), match[2].casefold()
        if head + tail in words and (head + tail).isalpha():
            return 1
        is_compound = f"{head}-{tail}" in words or (head in words and tail in words)
        return -1 if is_compound or not (head.isalpha() and match[2].islower()) else 0

    # Many producers never break words, and then every hyphen is the author's.
    breaks_words = any(evidence(match) > 0 for match in _BROKEN_WORD.finditer(text))

    def joined(match: re.Match[str]) -> str:
        return match[1] + ("" if evidence(match) + breaks_words > 0 else "-") + match[2]

    return _BROKEN_WORD.sub(joined, text)
