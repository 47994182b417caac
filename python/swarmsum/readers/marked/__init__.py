"""Marked-up text. Each format becomes HTML, and one walker turns HTML into blocks."""
