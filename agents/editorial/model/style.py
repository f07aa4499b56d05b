"""House style: the rules, guides and voice samples that a team keeps for its later pieces."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from agents.editorial.model.formats import AvoidedWord, Format
from agents.editorial.model.value import Value

RuleKind = Literal["rule", "style_guide", "voice_sample"]


class RuleEntry(Value):
    """All that a list or a record may show of a rule. It never says where the rule was set."""

    id: str
    kind: RuleKind
    text: str
    """The rule in prose, or the name of the guide or sample."""
    whole_workspace: bool
    set_by: str
    set_at: datetime

    @property
    def label(self) -> str:
        """What people call it by. Unlike a number in a list, it stays when others are dropped."""
        return self.id[:5]

    @property
    def is_file(self) -> bool:
        return self.kind != "rule"


class HouseRule(RuleEntry):
    thread: str
    """The thread in which the rule was set. Forgetting that thread erases the rule."""
    avoid: tuple[AvoidedWord, ...] = ()
    overrules: tuple[str, ...] = ()
    """The ids of the workspace's rules that a channel's rule sets aside in that channel."""
    digest: str = ""
    """The fingerprint of a guide's or sample's text."""


class StyledFormat(Format):
    """A format with the house style laid over it."""

    held_to: tuple[RuleEntry, ...] = Field(default=(), exclude=True)


class HouseStyle(Value):
    """The rules of one channel and of its workspace."""

    rules: tuple[HouseRule, ...] = ()

    def changed(self, kept: tuple[HouseRule, ...] = (), dropped: tuple[str, ...] = ()) -> Self:
        """The result, with the rules in rising rank: the workspace's first, and each by age."""
        rules = {it.id: it for it in (*self.rules, *kept) if it.id not in dropped}.values()
        ranked = sorted(rules, key=lambda it: (not it.whole_workspace, it.set_at, it.text))
        return type(self)(rules=tuple(ranked))

    def without_files(self) -> Self:
        return self.changed(dropped=tuple(it.id for it in self.rules if it.is_file))

    @property
    def in_force(self) -> list[HouseRule]:
        overruled = {id_ for rule in self.rules for id_ in rule.overrules}
        return [rule for rule in self.rules if rule.id not in overruled]

    @property
    def prose(self) -> tuple[str, ...]:
        """The rules as models are told them."""
        rank = {True: "House style", False: "House style (this channel's, which prevails)"}
        rules = (it for it in self.in_force if not it.is_file)
        return tuple(f"{rank[it.whole_workspace]}: {it.text}" for it in rules)

    @property
    def entries(self) -> tuple[RuleEntry, ...]:
        return tuple(RuleEntry.model_validate(dict(rule)) for rule in self.in_force)

    def over(self, format_: Format) -> Format:
        if not self.rules:
            return format_
        avoid = {it.word.casefold(): it for it in format_.rules.words_to_avoid}
        for rule in self.in_force:
            # A word that a higher rule asks for is not also to be avoided.
            asked_for = {it.say.casefold() for it in rule.avoid}
            avoid = {word: it for word, it in avoid.items() if word not in asked_for}
            avoid |= {it.word.casefold(): it for it in rule.avoid}
        laid_over = {
            "rules": format_.rules.model_copy(update={"words_to_avoid": tuple(avoid.values())}),
            "policy": tuple(dict.fromkeys((*format_.policy, *self.prose))),
            "held_to": self.entries,
        }
        return StyledFormat.model_validate(dict(format_) | laid_over)
