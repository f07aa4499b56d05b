"""A piece's versions: adding, showing and restoring them, and merging people's edits."""
