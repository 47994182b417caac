"""An extract chosen with the references in view: a mark of how much room the methods have left."""

from collections.abc import Callable, Sequence


def oracle_summary(
    lines: Sequence[str], size: Callable[[str], int], limit: float, value: Callable[[str], float]
) -> str:
    """The better of two greedy extracts within the limit: one by gain, and one by gain for its size."""
    sizes = {line: size(line) for line in lines}

    def greedy(per_size: bool) -> str:
        text, left = "", list(sizes)
        while True:
            base, room = value(text), limit - size(text) if text else limit
            gains = {line: value(text + line) - base for line in left if sizes[line] <= room}
            ranks = {line: gain / max(sizes[line] * per_size, 1) for line, gain in gains.items() if gain > 0}
            # Tokens do not add up across a join, so the whole is counted.
            ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
            if (best := next((line for line in ranked if size(text + line) <= limit), None)) is None:
                return text.removesuffix("\n")
            text += best + "\n"
            left = [line for line in gains if line != best]

    return max(greedy(False), greedy(True), key=value)
