"""Where the bot is installed, and the address of a thread there."""

from dataclasses import dataclass
from typing import Self

CLOCK_SKEW_SECONDS = 300
"""How far our clock may be from Slack's. Beyond that, its signatures fail too."""


@dataclass(frozen=True)
class Identity:
    """The bot, as Slack knows it."""

    workspace: str
    user_id: str
    bot_id: str
    url: str
    """The workspace's own address."""
    enterprise: str | None = None
    """The organisation, on Enterprise Grid."""

    def rules_out(self, team: str | None) -> bool:
        """Whether the team that a payload gives for a person shows that they are no member.

        On Enterprise Grid it can be the organisation or any of their workspaces, so only their
        profile can tell.
        """
        if not team or team in (self.workspace, self.enterprise):
            return False
        return not self.enterprise or team.startswith("E")

    def link_to(self, thread: "Thread") -> str:
        message = (
            f"{self.url.rstrip('/')}/archives/{thread.channel}/p{thread.root.replace('.', '')}"
        )
        return f"{message}?thread_ts={thread.root}&cid={thread.channel}"


@dataclass(frozen=True)
class Thread:
    workspace: str
    channel: str
    root: str

    @property
    def id(self) -> str:
        return f"{self.workspace}-{self.channel}-{self.root}"

    @property
    def is_direct(self) -> bool:
        """Whether it is in one person's direct messages with the bot."""
        return self.channel.startswith("D")

    @classmethod
    def named(cls, thread_id: str) -> Self:
        return cls(*thread_id.split("-"))
