"""Research, drafts and reviews as the replies that people read. Nothing here does I/O."""
