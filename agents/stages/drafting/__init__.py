"""From research to a reviewed version: writing, editing, checking and fixing."""
