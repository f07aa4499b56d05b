"""The fields of a text's front matter, in YAML, TOML or JSON."""

import json
import re
import tomllib

import yaml

_YAML = re.compile(r"\s*---[ \t]*\n(.{0,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(.{0,10000}?)\n\+\+\+[ \t]*(?:\n|\Z)", re.DOTALL)
_JSON = re.compile(r"\s*(\{[ \t]*\n.{0,10000}?\n\})[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE = re.compile(r"""(?im)^((?:title|[ \t]+"title") *[:=] *).*?(,?)$(?:\n[ \t]+(?![\s"]).*)*""")


def split_fields(text: str) -> tuple[dict[str, object], str]:
    """The fields, and the text after them."""
    for pattern, read in ((_YAML, _yaml_fields), (_TOML, _toml_fields), (_JSON, _json_fields)):
        if (block := pattern.match(text)) and (fields := read(block[1])):
            return fields, text[block.end() :]
    return {}, text


def stated_title(text: str) -> str:
    fields, _ = split_fields(text.replace("\r\n", "\n"))
    title = fields.get("title") or fields.get("Title")
    return " ".join(title.split()) if isinstance(title, str) else ""


def retitled(text: str, title: str) -> str:
    """The text with another title in its front matter, which must state one."""
    quoted = json.dumps(title, ensure_ascii=False)
    return _TITLE.sub(lambda found: found[1] + quoted + found[2], text, count=1)


def _yaml_fields(block: str) -> dict[str, object]:
    """The fields, or none if the block is only prose between two rules."""
    try:
        fields = yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # A colon in an unquoted title is a common slip, and the block is still front matter.
        fields = dict(re.findall(r"^([a-z_]+): *(.*)", block, re.MULTILINE))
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
