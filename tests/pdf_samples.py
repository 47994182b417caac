"""Prose for PDFs, and ways to draw it and read it back."""

from sample_files import blocks, lines_at, write_pdf
from swarmsum import read

VOWELLED = (
    "ذَهَبَ الطَّالِبُ إِلَى المَدْرَسَةِ فِي الصَّبَاحِ وَقَرَأَ كِتَابًا عَنْ تَارِيخِ المَدِينَةِ. "
    "وَلَمْ يَخْرُجِ السُّكَّانُ إِلَّا بَعْدَ ثَلَاثَةِ أَيَّامٍ، وَسَنُصْلِحُ الجِسْرَ قَرِيبًا إِنْ شَاءَ اللَّهُ."
)


def paragraphs(path):
    return read(path)[0].text.split("\n\n")


def font_of(letters, first="a"):
    """A font that draws `letters` for the codes from `first` on."""
    glyphs = "".join(f"/uni{ord(letter):04X}" for letter in letters)
    widths = "500 " * 224
    encoding = f"/Encoding<</Differences[{ord(first)}{glyphs}]>>"
    return f"/Subtype/Type1/BaseFont/Helvetica/FirstChar 32/Widths[{widths}]{encoding}"


PROSE = [
    "The river authority measured the depth of",
    "the channel at twelve stations between the",
    "mill and the sea. Silt had raised the bed by",
    "half a metre in the ten years since the last",
    "survey, and barges can no longer pass the",
    "mill at low water on any day of the year.",
]
WHOLE = " ".join(PROSE)


def typed(tmp_path, *pages, fields=("kind",)):
    return blocks(read(write_pdf(tmp_path / "a.pdf", pages))[0], *fields)


def across(*columns):
    """Columns that are drawn a row at a time, each as its left edge and its lines."""
    rows = range(max(len(lines) for _, lines in columns))
    return "".join(
        lines_at(600 - 14 * row, lines[row : row + 1], x=x) for row in rows for x, lines in columns
    )


def at(x, text, y=600, size=11):
    return lines_at(y, [text], size, x)
