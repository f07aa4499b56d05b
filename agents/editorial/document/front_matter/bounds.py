"""Finds where a text's front matter ends."""

import json
import re
from contextlib import suppress

# The lines must look like YAML or TOML, so that prose between two rules is not front matter.
_YAML_KEY = r"""(?:[\w.:-]+|[a-z]+(?:[ ][a-z]+){1,2}|(?:[A-Z][a-z]+[ ]?){2}|["'][^"'\n]+.):"""
_FRONT_MATTER = re.compile(
    rf"""\s*+ (?: ---[ \t]*\n (?=(?:\#.*\n)*+(?:\n++(?=[a-z]))?{_YAML_KEY})
                  (?>(?:{_YAML_KEY}.*|[ \t\#\]}}].*|-(?:[ ].*)?|)\n)*? (?:---|\.\.\.)
                | \+\+\+[ \t]*\n (?=\s*+(?:[\w."-]+[ ]*=|[\[\#])) (?:.*\n)*? \+\+\+
    ) [ \t]* (?=\n|\Z)""",
    re.VERBOSE,
)


def front_matter_of(text: str, *, or_json: bool) -> str:
    """The text up to the end of its front matter. Nothing if it has none."""
    if found := _FRONT_MATTER.match(text):
        return found[0]
    if or_json and (opening := re.match(r"\s*+(?=\{)", text)):
        with suppress(ValueError, RecursionError):
            _, end = json.JSONDecoder().raw_decode(text, opening.end())
            if re.compile(r"[ \t]*+\n\s*+\S").match(text, end):
                return text[:end]
    return ""
