"""Compares Copydesk's articles with those of the same model with the sources pasted in."""
