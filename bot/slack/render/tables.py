"""Tables that have more columns than Slack will show."""

import re

from agents.editorial.document.tree import parse

MOST_COLUMNS = 20

_MARKS = re.compile(r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]) )*")


def wide_tables_as_code(markdown: str) -> str:
    if markdown.count("|") < MOST_COLUMNS:
        return markdown
    document = parse(markdown)
    lines = list(document.lines)
    for table in document.of_kind("table"):
        if len(table.children[0].children) > MOST_COLUMNS:
            first, last = table.lines[0], table.lines[-1]
            header = _MARKS.sub("", lines[first], count=1)
            marks = lines[first].removesuffix(header)
            indent = re.sub(r"[^>]", " ", marks)
            lines[first] = f"{marks}```\n{indent}{header}"
            lines[last] = f"{lines[last].rstrip()}\n{indent}```\n"
    return "".join(lines)
