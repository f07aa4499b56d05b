"""Writes front matter in YAML or TOML."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Literal

import yaml

Syntax = Literal["yaml", "toml"]


def front_matter(fields: Mapping[str, object], syntax: Syntax) -> str:
    """The block with its fences. A name such as `taxonomies.tags` is a field within a table."""
    nested: dict[str, Any] = {}
    for name, value in fields.items():
        *tables, last = name.split(".")
        within = nested
        for table in tables:
            known = within.get(table)
            within[table] = dict(known) if isinstance(known, dict) else {}
            within = within[table]
        within[last] = value
    if syntax == "toml":
        return "".join(["+++\n", *(f"{pair}\n" for pair in _pairs(nested)), "+++\n"])
    block = yaml.safe_dump(nested, sort_keys=False, allow_unicode=True, width=float("inf"))
    return f"---\n{block}---\n"


def _pairs(table: dict[str, Any]) -> Iterator[str]:
    for name, value in table.items():
        if value is not None:  # TOML has no null.
            key = name if re.fullmatch("[A-Za-z0-9_-]+", name) else _toml(name)
            yield f"{key} = {_toml(value)}"


def _toml(value: object) -> str:
    match value:
        case dict():
            return "{ " + ", ".join(_pairs(value)) + " }"
        case list():
            return f"[{', '.join(map(_toml, value))}]"
        case date():
            return value.isoformat()
    # Hugo ends the block at the first `+++`, even within a string.
    return json.dumps(value, ensure_ascii=False).replace("+++", r"++\u002B")
