"""Cutting pages into passages, and choosing the best for a query."""
