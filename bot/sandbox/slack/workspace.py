"""What the stand-in Slack holds in memory, and a way to wait for it to change."""

import asyncio
import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

Json = dict[str, Any]
Found = TypeVar("Found")
ChannelKind = Literal["channel", "group", "im", "mpim"]

TEAM = "T0HOME"
OTHER_TEAM = "T0OTHER"
SIBLING_TEAM = "T0SIBLING"
ENTERPRISE = "E0HOME"
APP = "A0COPYDESK"
FAMILIES = {"channel": "channels", "group": "groups", "im": "im", "mpim": "mpim"}
"""Each kind of channel as scopes and events name it: `groups:read`, `message.groups`."""


@dataclass(frozen=True)
class User:
    id: str
    name: str
    team: str = TEAM
    bot_id: str | None = None
    locale: str = "en-US"
    time_zone: str = "UTC"
    grid_teams: tuple[str, ...] = ()
    """Their workspaces on our Enterprise Grid. `team` is then just one of them."""

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"


BOT = User("U0COPYDESK", "Copydesk", bot_id="B0COPYDESK")


@dataclass
class HostedFile:
    id: str
    name: str
    url: str
    content: bytes | None = None
    """The file's bytes, or None until it has been uploaded."""
    title: str = ""
    shared: bool = False
    is_canvas: bool = False

    @property
    def text(self) -> str:
        return (self.content or b"").decode()


@dataclass(eq=False)
class Channel:
    id: str
    name: str
    kind: ChannelKind
    members: set[User]
    shared: bool = False
    archived: bool = False
    invited_outsiders: bool = False
    """Another organisation has been asked to share it, and has not yet accepted."""
    messages: dict[str, "ChatMessage"] = field(default_factory=dict, repr=False)
    """Roots and replies by timestamp, oldest first."""
    ephemerals: list["ChatMessage"] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class ChatMessage:
    channel: Channel = field(repr=False)
    ts: str
    author: User
    text: str
    thread_ts: str | None = None
    blocks: list[Json] = field(default_factory=list)
    metadata: Json | None = None
    subtype: str | None = None
    files: list[HostedFile] = field(default_factory=list)
    attachments: list[Json] = field(default_factory=list)
    """Forwarded messages, pasted tables and previews of links."""
    only_for: User | None = None
    unfurls: bool = False
    """Whether Slack would fetch the addresses in the message."""
    edited: str | None = None
    reactions: set[str] = field(default_factory=set)
    replies: list["ChatMessage"] = field(default_factory=list, repr=False)

    @property
    def buttons(self) -> dict[str, Json]:
        return buttons_in(self.blocks)

    @property
    def shown(self) -> str:
        """The text that a reader sees, still in Slack's markup."""
        return "\n".join(texts_in(self.blocks)) if self.blocks else self.text


@dataclass(eq=False)
class View:
    """A modal or an App Home tab."""

    id: str
    user: User
    body: Json

    @property
    def buttons(self) -> dict[str, Json]:
        return buttons_in(self.body["blocks"])

    @property
    def shown(self) -> str:
        return "\n".join(texts_in(self.body))


def texts_in(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from texts_in(child)
    elif isinstance(node, dict):
        yield from (node[key] for key in ("title", "text") if isinstance(node.get(key), str))
        yield from texts_in(list(node.values()))


def buttons_in(blocks: list[Json]) -> dict[str, Json]:
    """Each button by action id, with the id of its block."""
    return {
        element.get("action_id", ""): {**element, "block_id": block["block_id"]}
        for block in blocks
        for element in [*block.get("elements", []), block.get("accessory", {})]
        if element.get("type") == "button"
    }


class Workspace:
    def __init__(self) -> None:
        self.url = ""
        self.users = {BOT.id: BOT}
        self.guests: set[User] = set()
        self.enterprise: str | None = None
        self.channels: dict[str, Channel] = {}
        self.files: dict[str, HostedFile] = {}
        self.modals: dict[User, View] = {}
        self.homes: dict[User, View] = {}
        self.triggers: dict[str, tuple[User, float] | None] = {}
        """Who each trigger was issued for and when, or None once it has opened a form."""
        self.response_urls: dict[str, ResponseUrl] = {}
        self._numbers = itertools.count(1)
        self._microseconds = 0
        self._change = asyncio.Event()

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers):08d}"

    def new_ts(self) -> str:
        self._microseconds = max(self._microseconds + 1, time.time_ns() // 1000)
        return "{}.{:06d}".format(*divmod(self._microseconds, 1_000_000))

    def add_person(
        self,
        name: str,
        *,
        outsider: bool = False,
        guest: bool = False,
        bot: bool = False,
        locale: str = "en-US",
        time_zone: str = "UTC",
    ) -> User:
        """Adds a user. An outsider belongs to another organisation."""
        team = OTHER_TEAM if outsider else TEAM
        user = User(
            self.new_id("U"), name, team, self.new_id("B") if bot else None, locale, time_zone
        )
        self.users[user.id] = user
        if guest:
            self.guests.add(user)
        return user

    def add_grid_person(self, name: str, *, member: bool = True) -> User:
        """Puts the workspace on Enterprise Grid, and adds someone from a sibling workspace."""
        self.enterprise = ENTERPRISE
        teams = (SIBLING_TEAM, TEAM) if member else (SIBLING_TEAM,)
        user = User(self.new_id("U"), name, SIBLING_TEAM, grid_teams=teams)
        return self.users.setdefault(user.id, user)

    def add_channel(
        self, name: str, *members: User, private: bool = False, shared: bool = False
    ) -> Channel:
        """Adds a channel, with the bot as a member."""
        kind: ChannelKind = "group" if private else "channel"
        channel = Channel(self.new_id("C"), name, kind, {BOT, *members}, shared)
        self.channels[channel.id] = channel
        return channel

    def group_direct(self, *people: User) -> Channel:
        """Direct messages among several people and the bot."""
        shared = any(each.team == OTHER_TEAM for each in people)
        channel = Channel(self.new_id("C"), "mpdm", "mpim", {BOT, *people}, shared)
        return self.channels.setdefault(channel.id, channel)

    def direct(self, user: User) -> Channel:
        """A person's direct messages with the bot."""
        channel = Channel(f"D{user.id[1:]}", user.name, "im", {BOT, user}, user.team == OTHER_TEAM)
        return self.channels.setdefault(channel.id, channel)

    def add_file(self, name: str, content: bytes | None = None) -> HostedFile:
        file_id = self.new_id("F")
        file = HostedFile(file_id, name, f"{self.url}/files/{file_id}", content, name)
        return self.files.setdefault(file_id, file)

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    async def next_change(self) -> None:
        await self._change.wait()

    async def until(self, find: Callable[[], Found | None]) -> Found:
        """Looks after each change, and returns the first result that is not empty or false."""
        while not (found := find()):
            await self.next_change()
        return found


@dataclass
class ResponseUrl:
    user: User
    channel: Channel
    issued: float = field(default_factory=time.monotonic)
    uses: int = 0
