"""A mailbox of 10 MB and one of 100 MB, in threads whose replies quote all that went before."""

import textwrap

import generated
import swarmsum
from timing import seconds


def write_mailbox(path, texts, size=0):
    """Each text once, or as often as `size` bytes need."""
    with path.open("w", encoding="utf-8") as file:
        number, body = 0, ""
        while number < len(texts) or file.tell() < size:
            sender = f"Desk {number % 7} <desk{number % 7}@example.org>"
            quoted = f"On 2 March 2026 at 09:00, {sender} wrote:\n{textwrap.indent(body, '> ', bool)}"
            body = f"Note {number}.\n{textwrap.fill(texts[number % len(texts)])}\n\n"
            body += quoted if number % 6 else ""
            file.write(
                f"From - Mon Mar  2 09:00:00 2026\nFrom: {sender}\nSubject: Thread {number // 6}\n"
                f"Date: Mon, 02 Mar 2026 09:00:00 +0000\n\n{body}\n"
            )
            number += 1
    return path


def test_mailbox(benchmark, row, tmp_path):
    texts = generated.paragraphs(1000, "en")
    paths = [write_mailbox(tmp_path / f"{size}.mbox", texts, size * 10**6) for size in (10, 100)]
    taken = benchmark.pedantic(lambda: [seconds(swarmsum.read, path) for path in paths])
    row("Seconds | 10 MB | 100 MB", "Read mbox", *(f"{each:.1f}" for each in taken))
