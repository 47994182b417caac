"""Summaries, stories and points as text, Markdown, JSON, CSV and HTML."""
