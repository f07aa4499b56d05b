"""The images and addresses in a text."""

from collections.abc import Container, Mapping

from agents.editorial.document.spans import Span
from agents.editorial.document.tree import parse
from agents.editorial.model.details import image_name


def images_in(text: str) -> list[Span]:
    return [span for span in parse(text).spans() if span.kind == "image"] if "![" in text else []


def shown_images(text: str, attached: Container[str]) -> dict[str, Span]:
    """The attached images that the text shows, by name."""
    return {name: it for it in images_in(text) if (name := image_name(it.target)) in attached}


def with_images_kept(
    old: Mapping[int, str], edits: Mapping[int, str], names: Container[str]
) -> dict[int, str]:
    """The edits of these sections, with each named image that they lose at its section's end."""
    left = shown_images("\n\n".join({**old, **edits}.values()), names)
    kept = dict(edits)
    for number, new in edits.items():
        had = shown_images(old.get(number, ""), names)
        if lost := [image.text for name, image in had.items() if name not in left]:
            kept[number] = "\n\n".join([new.rstrip(), *lost]).lstrip("\n")
    return kept


def addresses_in(text: str) -> set[str]:
    return {span.target for span in parse(text).spans() if span.target}
