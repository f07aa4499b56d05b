"""An edition for a static site: its Markdown, front matter and files."""
