"""Watches a signed piece's sources, and says when one no longer backs it."""
