"""Calls to the sites' APIs. What a publication does with them is in `kinds`."""
