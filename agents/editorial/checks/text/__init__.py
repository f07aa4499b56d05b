"""How the checks read drafts and sources: as words, quotations and excerpts."""
