"""A version's details, as front matter states them."""

import json

from agents.editorial.document.front_matter.fields import entries_of, fields_in, with_field
from agents.editorial.document.tree import parse
from agents.editorial.model.details import DetailName, Details, DetailValues

_KEYS: dict[DetailName, tuple[str, ...]] = {
    "slug": ("slug",),
    "description": ("description", "summary", "excerpt"),
    "tags": ("tags",),
    "author": ("author", "authors"),
}


def details_in(text: str) -> Details:
    fields, values = fields_in(text), dict[DetailName, str | tuple[str, ...]]()
    for name, keys in _KEYS.items():
        value = next((fields[key] for key in keys if key in fields), "")
        words = entries_of(value)
        if name == "tags":
            values[name] = tuple(words if isinstance(value, list) else "".join(words).split(","))
        else:
            values[name] = ", ".join(words)
    return Details().with_values(values)


def with_details(text: str, values: DetailValues) -> str:
    """The text with these values in its front matter, less any that cannot be safely written."""
    for name, value in values.items():
        was = fields_in(text)
        key = next((it for it in _KEYS[name] if it in was), name)
        wanted = list(value) if isinstance(value, tuple) else value
        if isinstance(was.get(key), list) and isinstance(wanted, str):
            wanted = [wanted] if wanted else []
        new = (with_field if key in was else _with_new_field)(text, key, wanted)
        text = new if fields_in(new) == was | {key: wanted} else text
    return text


def _with_new_field(text: str, name: str, value: str | list[str]) -> str:
    quoted = json.dumps(value, ensure_ascii=False)
    if not fields_in(text):
        return text if parse(text).front_matter else f"---\n{name}: {quoted}\n---\n\n{text}"
    # In TOML, a field at the end could fall under a table.
    opening, _, rest = text.lstrip().partition("\n")
    forms = {"-": f"{name}: {quoted}", "+": f"{name} = {quoted}", "{": f'  "{name}": {quoted},'}
    return f"{opening}\n{forms[opening[0]]}\n{rest}"
