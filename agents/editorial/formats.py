"""A format says what kind of piece to write, and the policy that it is reviewed against."""

from agents.editorial.value import Value


class Format(Value):
    audience: str
    voice: str
    outline: tuple[str, ...]
    length: str
    policy: tuple[str, ...]
