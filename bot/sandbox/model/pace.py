"""How fast the stand-in model reads and writes."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Pace:
    first_token: float = 0
    per_character_read: float = 0
    per_character_written: float = 0
    spread: float = 0
    """Each call's times are multiplied by a log-normal factor with this sigma and a mean of 1."""

    def times(self, factor: float) -> "Pace":
        read, written = self.per_character_read, self.per_character_written
        return Pace(self.first_token * factor, read * factor, written * factor, self.spread)

    def for_one_call(self, chance: Random) -> "Pace":
        return self.times(chance.lognormvariate(-(self.spread**2) / 2, self.spread))

    def to_read(self, prompt: str) -> float:
        return self.first_token + self.per_character_read * len(prompt)

    def to_write(self, text: str) -> float:
        return self.per_character_written * len(text)


SIMULATED = Pace(0.5, 1 / 80_000, 1 / 800)
