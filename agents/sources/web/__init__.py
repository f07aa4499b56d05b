"""Fetching a page from its address."""
