"""Brings back the images, links and raised text that an export spelt out."""

import re

from agents.editorial.document.images import addresses_in, images_in, shown_images
from agents.editorial.export.images import spelt_out
from agents.editorial.export.prepared import PreparedEdition

_LINK_OR_MARK = re.compile(r"(?<![!\\])\[[^\[\]]++\]\([^()]++\)|<(su[bp])>[^<>]*+</\1>")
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
