"""The syntax of site generators. The parser reads it in people's drafts and in sources."""
