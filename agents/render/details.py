"""A version's details and images, as a list under its text."""

from collections.abc import Iterator

from agents.editorial.document.display.escaping import plain
from agents.editorial.model.details import DETAIL_NAMES
from agents.editorial.model.draft import Draft
from agents.messages import say


def details_list(language: str, draft: Draft, before: Draft | None = None) -> str:
    """A list of the details that are set or, with `before`, of those that have changed since."""
    old = dict(_shown(before)) if before else {}
    lines = []
    for name, value in _shown(draft):
        if value != (was := old.get(name, "")):
            words = f"{was and f'~~{was}~~'} {f'**{value}**' if value and before else value}"
            lines.append(f"- {say(language, f'details.{name}')}: {words.strip()}")
    # Without a paragraph first, the list would run on from one before it.
    return f"**{say(language, 'details.heading')}**\n\n" + "\n".join(lines) if lines else ""


def _shown(draft: Draft) -> Iterator[tuple[str, str]]:
    for name in DETAIL_NAMES:
        value = getattr(draft.details, name)
        yield name, plain(value if isinstance(value, str) else ", ".join(value))
    yield "images", plain(", ".join(draft.images))
