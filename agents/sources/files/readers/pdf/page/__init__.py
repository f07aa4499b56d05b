"""Reads one page from PDFium into lines of text."""
