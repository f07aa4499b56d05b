"""The values that the desk stores: sources, research, drafts, notes and the record."""
