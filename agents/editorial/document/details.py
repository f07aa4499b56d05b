"""A version's details, as front matter states them."""

import json
import re

from agents.editorial.document.fields import split_fields
from agents.editorial.document.tree import parse
from agents.editorial.model.details import DetailName, Details, DetailValues

_KEYS: dict[DetailName, tuple[str, ...]] = {
    "slug": ("slug",),
    "description": ("description", "summary", "excerpt"),
    "tags": ("tags",),
    "author": ("author", "authors"),
}
_VALUE = r"""(?:\[[^\]]*\]|[^\n]*?(?=,?$)(?:,?\n(?:[ \t]+(?![\s"])|[ \t]*- ).*)*)"""


def details_in(text: str) -> Details:
    fields, values = _fields(text), dict[DetailName, str | tuple[str, ...]]()
    for name, keys in _KEYS.items():
        value = next((fields[key] for key in keys if key in fields), "")
        listed = value if isinstance(value, list) else [value]
        words = [it for it in listed if isinstance(it, str)]
        if name == "tags":
            values[name] = tuple(words if listed is value else "".join(words).split(","))
        else:
            values[name] = ", ".join(words)
    return Details().with_values(values)


def with_details(text: str, values: DetailValues) -> str:
    """The text with these values in its front matter, less any that cannot be safely written."""
    for name, value in values.items():
        was = _fields(text)
        key = next((it for it in _KEYS[name] if it in was), name)
        wanted = list(value) if isinstance(value, tuple) else value
        if isinstance(was.get(key), list) and isinstance(wanted, str):
            wanted = [wanted] if wanted else []
        new = _with_field(text, key, json.dumps(wanted, ensure_ascii=False), key in was)
        text = new if _fields(new) == was | {key: wanted} else text
    return text


def _with_field(text: str, key: str, value: str, is_there: bool) -> str:
    if not _fields(text):
        return text if parse(text).front_matter else f"---\n{key}: {value}\n---\n\n{text}"
    if is_there:
        field = rf"""(?im)^({key}|[ \t]+"{key}")( *[:=]) *{_VALUE}"""
        return re.sub(field, lambda it: f"{it[1]}{it[2]} {value}", text, count=1)
    # In TOML, a field at the end could fall under a table.
    opening, _, rest = text.lstrip().partition("\n")
    forms = {"-": f"{key}: {value}", "+": f"{key} = {value}", "{": f'  "{key}": {value},'}
    return f"{opening}\n{forms[opening[0]]}\n{rest}"


def _fields(text: str) -> dict[str, object]:
    return {key.lower(): it for key, it in split_fields(text.replace("\r\n", "\n"))[0].items()}
