"""How an export writes images: embedded, as Markdown, or spelt out as text."""

import re

from agents.editorial.document.display.escaping import destination, plain
from agents.editorial.document.display.markdown import safe
from agents.editorial.document.images import images_in
from agents.editorial.model.edition import Edition

PICTURE_PREFIX = "copydesk:"
"""Opens the name of an attached image in a Word file, which is read back spelt out."""
_OTHER_SCHEME = re.compile(r"(?!https?:)[^/]*:", re.IGNORECASE)


def own_images(edition: Edition) -> dict[str, str]:
    """For each image that people uploaded, its spelt-out form and its Markdown."""
    images = {}
    for image in images_in(edition.text) if edition.uploaded else ():
        if image.target in edition.uploaded and not _OTHER_SCHEME.match(image.target):
            alt = plain("".join(span.text for span in image.inside if span.kind != "emphasis"))
            title = image.title and ' "{}"'.format(plain(image.title).replace('"', "&quot;"))
            images[spelt_out(image.text)] = f"![{alt}]({destination(image.target)}{title})"
    return images


def spelt_out(markdown: str) -> str:
    """An image, link or tag as the inert text that an export has in its place."""
    return safe(markdown, cite=lambda _: "")
