"""Reads an edited export back into the stored text, with its passage markers restored."""
