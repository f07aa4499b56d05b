"""What a site needs besides a version's text. The sign-off covers all of it."""

import re
import unicodedata
from urllib.parse import unquote

from agents.editorial.model.value import Value, fingerprint

LONGEST_SLUG = 60


class Details(Value):
    slug: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    author: str = ""


class Image(Value):
    """A picture that someone attached."""

    name: str
    """A plain file name, by which the text refers to it."""
    media_type: str
    content: bytes


def slug_of(words: str) -> str:
    """Lower-case ASCII letters, digits and hyphens. Empty if the words have none of them."""
    bare = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", words.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", bare))
    return f"{slug}-"[: LONGEST_SLUG + 1].rsplit("-", 1)[0][:LONGEST_SLUG]


def slug_for_title(title: str) -> str:
    """Never empty. A title in another script gets a suffix that tells it from others."""
    slug, letters = slug_of(title), unicodedata.normalize("NFKD", title.casefold())
    if slug and not re.search(r"[^\W\x00-\u024f]", letters):
        return slug
    return f"{slug[:40].strip('-') or 'post'}-{fingerprint(title, length=8)}"


def image_name(address: str) -> str:
    """The plain file name in an attachment's name, or in a path within a site. Else nothing."""
    if re.match(r"//|[A-Za-z][\w+.-]*:/", address):
        return ""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", unquote(address)))[-1]
    return re.sub(r"[^\w.-]+", "-", last).strip(".-")[-100:]
