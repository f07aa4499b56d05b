"""The images, links and raised text that an export spells out, and the way back to them."""

import re

from agents.editorial.document.display.escaping import destination, plain
from agents.editorial.document.display.markdown import safe
from agents.editorial.document.images import addresses_in, images_in, shown_images
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.model.edition import Edition

PICTURE_PREFIX = "copydesk:"
"""Opens the name of an attached image in a Word file, which is read back spelt out."""
_LINK_OR_MARK = re.compile(r"(?<![!\\])\[[^\[\]]++\]\([^()]++\)|<(su[bp])>[^<>]*+</\1>")
_OTHER_SCHEME = re.compile(r"(?!https?:)[^/]*:", re.IGNORECASE)
_SPELT_IMAGE = re.compile(r"🖼 ?(?P<alt>[^🖼`\n]*?) ?\(`(?P<address>[^`\n]+)`[^()\n]*\)")


class InlineRestorer:
    def __init__(self, prepared: PreparedEdition) -> None:
        text = prepared.edition.text
        self._images = {image.target: image for image in images_in(text)}
        self._images |= shown_images(text, prepared.images)
        written = [image.text for image in images_in(text)]
        written += (
            found[0]
            for found in _LINK_OR_MARK.finditer(text)
            # A model's link must not come back as the editor's, since theirs are fetched.
            if "[^" not in found[0] and addresses_in(found[0]) <= set(prepared.edition.uploaded)
        )
        forms = ((spelt_out(each), each) for each in written)
        self._written = {form: each for form, each in forms if form and form not in text}
        longest_first = sorted(self._written, key=len, reverse=True)
        self._forms = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def restored(self, text: str) -> str:
        text = self._forms.sub(lambda found: self._written[found[0]], text)
        return _SPELT_IMAGE.sub(self._image, text)

    def _image(self, found: re.Match[str]) -> str:
        """An image whose alt text or address the editor has changed."""
        address = found["address"]
        if old := self._images.get(address):
            return f"![{found['alt']}]({old.text.rpartition('](')[2] or address + ')'}"
        return f"![{found['alt']}]({address.replace(' ', '%20')})"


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
    return safe(markdown, cite=lambda _: "")
