"""Reads a message for its intent."""

from typing import Literal

from agents.contract import Remark
from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.value import Value
from agents.intents import Ability, FileKind, Wanted
from agents.llm.job import Job, Role

ARTICLE = "article"
"""What the router calls the main piece."""


class RouteInput(Value):
    phase: str
    subject: str
    newest_version: int
    retry_offered: bool
    asked_which_note: bool
    asked_for_topic: bool = False
    open_elsewhere: bool = False
    searches_offered: bool = False
    correction_offered: bool = False
    formats: dict[str, str]
    companion_kinds: dict[str, str] = {}
    companions: dict[str, str] = {}
    destinations: tuple[str, ...] = ()
    earlier: tuple[Remark, ...]
    addressed: bool
    message: Remark
    attachments: tuple[str, ...]


class Routing(Value):
    intent: Literal[
        "topic",
        "fanout",
        "approve",
        "straight",
        "revise",
        "edit",
        "companion",
        "restore",
        "compare",
        "source",
        "check",
        "own_draft",
        "question",
        "help",
        "cannot",
        "put_away",
        "show",
        "publish",
        "retry",
        "search",
        "vouch",
        "style",
        "watch",
        "stop_watching",
        "correct",
        "stop",
        "chatter",
    ]
    format: str | None = None
    show: Literal["research", "draft", "md", "html", "docx", "record"] | None = None
    more_files: tuple[FileKind, ...] = ()
    readers: Literal["public", "team"] | None = None
    nearest: Ability | None = None
    also_cannot: Ability | None = None
    version: int | None = None
    other_version: int | None = None
    every_days: int | None = None
    also_a_note: bool = False
    companions: tuple[Wanted, ...] = ()
    piece: str | None = None
    destination: str | None = None
    live: bool = False
    when: str | None = None
    citations: CitationStyle | None = None


ROUTE = Job("route", Role.ROUTER, RouteInput, Routing, thinking="low", most_tokens=4096)
