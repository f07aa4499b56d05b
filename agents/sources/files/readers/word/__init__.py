"""Word files. `html` makes one pass over the XML, for both `source` and `markdown`."""

from agents.sources.files.readers.word.markdown import as_markdown
from agents.sources.files.readers.word.source import read_word

__all__ = ["as_markdown", "read_word"]
