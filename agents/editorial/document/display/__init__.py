"""Writes a text as Markdown that is safe to show, with its citations filled in."""
