"""Where the house style is kept. It outlives any thread, so it is in no thread's session."""

from collections import defaultdict
from typing import Protocol

from agents.contract import ChangeStyle, Outcome
from agents.editorial.model.style import HouseRule, HouseStyle


class StyleStore(Protocol):
    async def read(self, channel: str) -> HouseStyle: ...

    async def text(self, rule: str) -> str:
        """The text of a guide or sample. It is empty if that has been dropped."""

    async def apply(self, change: ChangeStyle) -> None:
        """Makes the whole change at once, and only the first time that it is given."""


async def keep_style(store: StyleStore, outcome: Outcome) -> None:
    """Makes a stored turn's changes to the house style."""
    for effect in outcome.effects:
        if isinstance(effect, ChangeStyle):
            await store.apply(effect)


class MemoryStyleStore:
    """A store for front ends that keep nothing."""

    def __init__(self) -> None:
        self._rules: defaultdict[str | None, dict[str, HouseRule]] = defaultdict(dict)
        self._texts: dict[str, str] = {}
        self._applied: set[tuple[str, str]] = set()

    async def read(self, channel: str) -> HouseStyle:
        return HouseStyle().changed((*self._rules[None].values(), *self._rules[channel].values()))

    async def text(self, rule: str) -> str:
        return self._texts.get(rule, "")

    async def apply(self, change: ChangeStyle) -> None:
        if (change.thread, change.request) in self._applied:
            return
        self._applied.add((change.thread, change.request))
        for rule in change.kept:
            self._rules[None if rule.whole_workspace else change.channel][rule.id] = rule
        self._texts |= change.texts
        for id_ in change.dropped:
            for kept in (self._rules[None], self._rules[change.channel], self._texts):
                kept.pop(id_, None)
