"""Summaries as text, Markdown, JSON, CSV and HTML."""
