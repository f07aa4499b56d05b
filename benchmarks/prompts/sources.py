"""The sources that cases share. A case names a passage by its label, and a model sees its id."""

import re
from collections.abc import Iterable
from pathlib import Path

import yaml

from agents.editorial.model.evidence import Page, Passage, Source

_WRITTEN = yaml.safe_load(Path(__file__).with_name("sources.yml").read_text(encoding="utf-8"))
_LABELLED = {
    label: Passage(source=Source(address=name, title=it["title"], date=it["date"]), text=text)
    for name, it in _WRITTEN.items()
    for label, text in it["passages"].items()
}
_LABELS = {passage.id: label for label, passage in _LABELLED.items()}


def runs(names: Iterable[str]) -> list[list[Passage]]:
    return [[_LABELLED[label] for label in _WRITTEN[name]["passages"]] for name in names]


def pages_behind(text: str) -> dict[str, Page]:
    """The whole page of each passage whose id is in the text."""
    return {
        passage.id: Page(source=passage.source, text="\n\n".join(it.text for it in run))
        for run in runs(_WRITTEN)
        for passage in run
        if passage.id in text
    }


def with_ids(text: str) -> str:
    """The text with ids for labels: `[^label]` stays a marker, and `^label` is the bare id."""
    return re.sub(r"(?:(?<=\[\^)|(?<!\[)\^)([a-z-]+)", lambda it: _LABELLED[it[1]].id, text)


def with_labels(text: str) -> str:
    return re.sub("|".join(_LABELS), lambda it: _LABELS[it[0]], text)
