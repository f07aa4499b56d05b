"""Reads one format file, and says where a mistake in it is."""

from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from agents.editorial.model.formats import Format
from agents.messages import in_english

LARGEST_KB = 64
_Field = tuple[str | int, ...]
_PROBLEMS = {
    "missing": "missing",
    "string_type": "text",
    "tuple_type": "list",
    "model_type": "fields",
    "int_type": "number",
    "int_parsing": "number",
    "bool_type": "switch",
    "bool_parsing": "switch",
}


class FormatMistake(Exception):
    """A mistake in a format file. Editors read the message, so it never names the folder."""


def wording(key: str, /, **values: object) -> str:
    return in_english(f"format_file.{key}", **values)


def format_name(file: str) -> str:
    return Path(file).stem.casefold()


def read_format(path: Path) -> Format:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_KB * 1024 + 1)
    except OSError as error:
        raise mistake_in(path.name, wording("unreadable", cause=error.strerror)) from error
    if len(content) > LARGEST_KB * 1024:
        raise mistake_in(path.name, wording("too_large", limit=LARGEST_KB))
    return _parsed(path.name, content)


@lru_cache(maxsize=256)
def _parsed(file: str, content: bytes) -> Format:
    document = _YamlFile(file, content)
    fields, name = document.value, format_name(file)
    if isinstance(fields, dict) and str(fields.setdefault("name", name)).casefold() != name:
        raise document.mistake(("name",), wording("other_name"))
    try:
        return Format.model_validate(fields, extra="forbid").model_copy(update={"name": name})
    except ValidationError as error:
        # A misspelt field is also a missing one, and the spelling is what needs the fix.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise document.mistake(first["loc"], _problem(first)) from error


class _YamlFile:
    """YAML with the line of each field. Values stay text, so a banned `no` is not False."""

    def __init__(self, file: str, content: bytes) -> None:
        self._file = file
        self._lines: dict[_Field, int] = {}
        self._seen: set[yaml.Node] = set()
        try:
            root = yaml.compose(content, yaml.BaseLoader)
            self.value = self._read(root, ()) if root else {}
        except yaml.MarkedYAMLError as error:
            # An unclosed quote or bracket is noticed far below the line that needs the fix.
            unclosed = any(word in (error.context or "") for word in ("scanning", "flow"))
            mark = (error.context_mark if unclosed else None) or error.problem_mark
            problem = wording("yaml", cause=error.problem)
            raise mistake_in(file, problem, mark.line + 1 if mark else 1) from error
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            raise mistake_in(file, wording("encoding")) from error
        except RecursionError as error:
            raise mistake_in(file, wording("too_deep")) from error

    def mistake(self, field: _Field, problem: str) -> FormatMistake:
        outer = (field[:depth] for depth in range(len(field), 0, -1))
        line = next((self._lines[each] for each in outer if each in self._lines), 1)
        name = ".".join(part for part in field if isinstance(part, str))
        return mistake_in(self._file, problem, line, name)

    def _read(self, node: yaml.Node, field: _Field) -> object:
        if node in self._seen:
            raise self.mistake(field, wording("alias"))
        self._seen.add(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._entry(item, item, (*field, n)) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            if not all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
                raise self.mistake(field, wording("text"))
            return {k.value: self._entry(k, value, (*field, k.value)) for k, value in node.value}
        return node.value

    def _entry(self, start: yaml.Node, value: yaml.Node, field: _Field) -> object:
        earlier = self._lines.get(field)
        self._lines[field] = start.start_mark.line + 1
        if earlier:
            raise self.mistake(field, wording("duplicate", line=earlier))
        return self._read(value, field)


def mistake_in(file: str, problem: str, line: int = 0, field: str = "") -> FormatMistake:
    key = "at_field" if field else "at_line" if line else "whole_file"
    return FormatMistake(wording(key, file=file, line=line, field=field, problem=problem))


def _problem(error: ErrorDetails) -> str:
    field = error["loc"]
    if error["type"] == "extra_forbidden":
        known = _fields_in(field[:-1])
        if close := get_close_matches(str(field[-1]).lower(), known, n=1):
            return wording("misspelt", suggestion=close[0])
        return wording("unknown", known=", ".join(known))
    if error["input"] == "":
        return wording("empty")
    if key := _PROBLEMS.get(error["type"]):
        return wording(key, known=", ".join(_fields_in(field)))
    return error["msg"].removeprefix("Value error, ") + "."


def _fields_in(field: _Field) -> list[str]:
    model: type[BaseModel] = Format
    for name in (part for part in field if isinstance(part, str)):
        kind = model.model_fields[name].annotation
        inner = next(iter(get_args(kind)), kind)
        if not (isinstance(inner, type) and issubclass(inner, BaseModel)):
            return []
        model = inner
    return list(model.model_fields)
