"""Makes a job's input from the short form in which a case gives it.

sources, passages  names from `sources.yml`, where each paragraph has a label
a passage's id     `[^label]` as a marker, or `^label` alone. The model sees the real id
format             its name. The default is `article`
brief              the request, or the fields of a brief
sections           the draft's Markdown or, for `amend`, a list of its paragraphs
matches            a `section` and its `markdown` for each
earlier, notes     "Name: what they said" for each
claims             each claim under its number
"""

from collections.abc import Callable
from typing import Any, get_origin

from agents.contract import Remark
from agents.editorial.checks.brief import length_of
from agents.editorial.model.brief import Brief
from agents.editorial.model.formats import Format
from agents.formats import CompanionKinds, Formats
from agents.llm.job import In
from agents.llm.jobs.parts import Excerpt, Part, SourceRun
from agents.llm.jobs.reviewer.judge import NumberedClaim
from agents.llm.jobs.writer.write import WriteInput
from agents.messages import DEFAULT_LANGUAGE, language_of
from benchmarks.prompts.sources import runs

_FORMATS = Formats(None, default="article", channels="")
_KINDS = CompanionKinds(None)
_EMPTY: dict[object, object] = {tuple: (), dict: {}, str: "", bool: False, Format: ""}


def build(kind: type[In], written: dict[str, Any]) -> In:
    """A required field that is left out is empty, and a short form is written out by its type."""
    if unknown := written.keys() - kind.model_fields.keys():
        raise ValueError(f"{kind.__name__} has no field {min(unknown)}")
    values: dict[str, Any] = {}
    for name, field in kind.model_fields.items():
        if name in written or field.is_required():
            type_ = field.annotation
            value = written.get(name, _EMPTY.get(get_origin(type_) or type_))
            short = value is not None and type_ in _SHORT_FORMS
            values[name] = _SHORT_FORMS[type_](value) if short else value
    if kind is WriteInput:
        values["format"] = values["brief"].terms.over(values["format"])
    if values.get("length") == "":
        text = "".join(part.markdown for part in values["sections"])
        asked = values["dossier"].brief.terms.length
        values["length"] = length_of(text, asked, language_of(text) or DEFAULT_LANGUAGE)
    return kind.model_validate(values)


def _parts(draft: str | list[Any]) -> tuple[Part, ...]:
    if not isinstance(draft, str) and all(isinstance(it, dict) for it in draft):
        return tuple(map(Part.model_validate, draft))
    return (
        Part.all_of(draft) if isinstance(draft, str) else Part.all_of("\n\n".join(draft), "block")
    )


def _remark(line: str) -> Remark:
    author, text = line.split(": ", 1)
    return Remark(author=author, text=text)


_SHORT_FORMS: dict[object, Callable[[Any], object]] = {
    Format: lambda name: (_KINDS if _KINDS.is_built_in(name) else _FORMATS).choose(name),
    Brief: lambda it: build(Brief, {"subject": it} if isinstance(it, str) else it),
    WriteInput: lambda it: build(WriteInput, it),
    tuple[SourceRun, ...]: lambda names: SourceRun.all_of(runs(names)),
    tuple[Excerpt, ...] | None: lambda names: Excerpt.all_of(runs(names)),
    tuple[Part, ...]: _parts,
    tuple[Remark, ...]: lambda lines: [*map(_remark, lines)],
    dict[int, Remark]: lambda lines: {number: _remark(line) for number, line in lines.items()},
    tuple[NumberedClaim, ...]: lambda claims: [
        build(NumberedClaim, {"number": number, **claim}) for number, claim in dict(claims).items()
    ],
}
