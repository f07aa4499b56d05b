"""Two edits of one version, merged but for the places where they clash."""

from datetime import datetime

from agents.editorial.model.value import Value


class Wording(Value):
    by: str
    text: str
    """The passage as this person wrote it. Empty if they cut it."""


class Clash(Value):
    before: str
    first: Wording
    """What the draft has until the clash is settled."""
    second: Wording


class Merge(Value):
    parts: tuple[str | Clash, ...]
    at: datetime

    @property
    def text(self) -> str:
        return "".join(it.first.text if isinstance(it, Clash) else it for it in self.parts)

    @property
    def clashes(self) -> list[Clash]:
        return [each for each in self.parts if isinstance(each, Clash)]
