"""What a site needs besides a version's text. The sign-off covers all of it."""

from agents.editorial.model.value import Value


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
