"""The article and its evidence, and all that code can do with them. Nothing here does I/O.

`model` has the stored values, and `document` parses a text. `checks` and `figures` hold it to its
sources, `diff` compares versions, `export` writes files, and `read_back` takes in edits to those.
"""
