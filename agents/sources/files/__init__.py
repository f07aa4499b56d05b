"""Reading a file's bytes as a source or a draft."""
