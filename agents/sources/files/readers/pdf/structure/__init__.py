"""Finds the margins, columns, tables, paragraphs and headings among the lines."""
