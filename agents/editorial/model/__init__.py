"""The values that are stored: sources, research, drafts, notes and the record."""
