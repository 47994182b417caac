"""Helpers for marked-up files."""

from sample_files import blocks
from swarmsum import read


def load(path, content=None):
    if content is not None:
        path.write_bytes(content.encode())
    [document] = read(path)
    return document


def paragraphs(path, content=None):
    return blocks(load(path, content))


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"
