"""What a site needs besides a version's text. The sign-off covers all of it."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Literal, Self, get_args
from urllib.parse import unquote

from agents.editorial.characters import without_tags
from agents.editorial.model.value import Ref, Value, fingerprint

LONGEST_SLUG = 60
LONGEST_FIELD = 500
MOST_TAGS = 20
IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}

DetailName = Literal["slug", "description", "tags", "author"]
DETAIL_NAMES: tuple[DetailName, ...] = get_args(DetailName)
DetailValues = Mapping[DetailName, str | tuple[str, ...]]
"""Values for some of the details."""


class Details(Value):
    slug: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    author: str = ""

    @property
    def stated(self) -> DetailValues:
        """The details that are not empty."""
        return self.changed_since(Details())

    def changed_since(self, earlier: "Details") -> DetailValues:
        values = {name: getattr(self, name) for name in DETAIL_NAMES}
        return {name: it for name, it in values.items() if it != getattr(earlier, name)}

    def with_values(self, values: DetailValues) -> Self:
        """The details with these values, each made one plain line. The slug is made safe."""
        new = self.model_copy(update={str(name): it for name, it in values.items()})
        tags = {it.casefold(): it for tag in new.tags if (it := _line(tag.removeprefix("#")))}
        return type(self)(
            slug=slug_of(new.slug),
            description=_line(new.description),
            tags=tuple(tags.values())[:MOST_TAGS],
            author=_line(new.author),
        )


class Image(Value):
    """A picture that someone attached."""

    name: str
    """A plain file name, by which the text refers to it."""
    media_type: str
    content: bytes


class StoredImage(Value):
    ref: Ref[Image]
    sha256: str
    said: str = ""
    """The start of the message that it came with."""


def slug_of(words: str) -> str:
    """Lower-case ASCII letters, digits and hyphens. Empty if the words have none of them."""
    bare = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", words.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", bare))
    return f"{slug}-"[: LONGEST_SLUG + 1].rsplit("-", 1)[0][:LONGEST_SLUG]


def slug_for_title(title: str) -> str:
    """A slug that is never empty. A title in another script gets a suffix to keep it unique."""
    slug, letters = slug_of(title), unicodedata.normalize("NFKD", title.casefold())
    if slug and not re.search(r"[^\W\x00-\u024f]", letters):
        return slug
    return f"{slug[:40].strip('-') or 'post'}-{fingerprint(title, length=8)}"


def image_name(address: str) -> str:
    """The plain file name in an attachment's name, or in a path within a site. Else nothing."""
    if re.match(r"//|[A-Za-z][\w+.-]*:/", address):
        return ""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", unquote(address)))[-1]
    return re.sub(r"[^\w.-]+", "-", last)[-100:].strip(".-")


def image_type(name: str) -> str | None:
    """The media type, if the file's name is that of an image."""
    return IMAGE_TYPES.get(PurePosixPath(name).suffix.lower())


def _line(text: str) -> str:
    """The text as one line that opens no tag or template, since themes print it as it is."""
    shown = "".join(it for it in " ".join(text.split()) if it.isprintable())
    return re.sub(r"\{(?=[{%])", "｛", without_tags(shown))[:LONGEST_FIELD].strip()
