"""The fields of a text's front matter, in YAML, TOML or JSON."""

import json
import re
import tomllib

import yaml

from agents.editorial.document.front_matter.bounds import front_matter_of

LONGEST_PARSED = 10_000

_FENCED = re.compile(
    rf"\s*---[ \t]*\n(.{{0,{LONGEST_PARSED}}}?)\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL
)
_VALUE = (
    r"\[[^\]]*\](?=[ \t,]*(?:#|\r?$))"  # A list in brackets, on one line or several.
    r"""|[^\r\n]*?(?=,?\r?$)(?:,?\r?\n(?:[ \t]+(?![\s"])|[ \t]*- )[^\r\n]*)*"""
)
_TELLING = {"title", "date", "author", "authors", "slug", "description", "layout"}
_FOR_READERS = ("title", "subtitle", "description", "summary", "excerpt")


def split_fields(text: str) -> tuple[dict[str, object], str]:
    """The fields, and the text after them."""
    found = front_matter_of(text, or_json=True) or _unusual_yaml(text)
    block = found.strip()
    if not block or len(block) > LONGEST_PARSED:
        return {}, text
    read = {"-": _yaml_fields, "+": _toml_fields, "{": _json_fields}[block[0]]
    return read(block if block[0] == "{" else block[3:-3]), text[len(found) + 1 :]


def fields_in(text: str) -> dict[str, object]:
    """The fields, by their names in lower case."""
    return {name.lower(): it for name, it in split_fields(text.replace("\r\n", "\n"))[0].items()}


def entries_of(value: object) -> list[str]:
    """A field's distinct entries, each as one line. An entry with fields gives its name."""
    # Going no deeper keeps YAML's aliases from multiplying.
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name") if isinstance(entry, dict) else entry for entry in entries)
    words = dict.fromkeys(str(it) for it in names if not isinstance(it, list | dict | bool | None))
    return [line for it in words if (line := " ".join(it.split()))]


def stated_title(text: str) -> str:
    return _stated(text).get("title", "")


def worded_fields(text: str) -> dict[str, str]:
    """The fields that a site shows its readers, less any that cannot be safely rewritten."""
    stated = _stated(text)
    return {
        name: stated[name]
        for name in _FOR_READERS
        if stated.get(name) and _stated(with_field(text, name, "?")) == stated | {name: "?"}
    }


def with_field(text: str, name: str, value: str | list[str]) -> str:
    """The text with another value for a field, which its front matter must state."""

    def written(field: re.Match[str]) -> str:
        key, gap, comma = field.groups()
        is_json = '"' in key
        quoted = json.dumps(value, ensure_ascii=False)
        return key + (gap or " " * key.endswith(":")) + quoted + comma * is_json

    field = rf"""(?im)^((?:{name}|[ \t]+"{name}") *[:=])( *)(?:{_VALUE})(,?)"""
    return re.sub(field, written, text, count=1)


def _stated(text: str) -> dict[str, str]:
    """The fields whose values are text, each as one line."""
    return {
        name: " ".join(it.split()) for name, it in fields_in(text).items() if isinstance(it, str)
    }


def _unusual_yaml(text: str) -> str:
    """A block at the top that is laid out in any way, if it has a field that prose would not."""
    if not (block := _FENCED.match(text)):
        return ""
    # A block with a blank line may never have been closed, and end at a rule in the text.
    fields = _yaml_fields(block[1], must_parse="\n\n" in block[1])
    return "" if _TELLING.isdisjoint(map(str.lower, fields)) else block[0]


def _yaml_fields(block: str, *, must_parse: bool = False) -> dict[str, object]:
    try:
        fields = yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # A colon in an unquoted title is a common slip, and the block is still front matter.
        fields = {} if must_parse else dict(re.findall(r"^([a-z_]+): *(.*)", block, re.MULTILINE))
    return fields if isinstance(fields, dict) else {}


def _json_fields(block: str) -> dict[str, object]:
    try:
        return dict(json.loads(block))
    except (ValueError, RecursionError):
        return {}


def _toml_fields(block: str) -> dict[str, object]:
    try:
        return tomllib.loads(block)
    except (ValueError, RecursionError):
        slipped = re.findall(r"^([a-z_]+) *= *(.*)", block, re.MULTILINE)
        return {name: value.strip("[]\"' ") for name, value in slipped}
