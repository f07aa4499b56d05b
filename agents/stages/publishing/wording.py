"""Reads a typed request to publish. Only a wording that code reads whole needs no confirming."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from agents.contract import Request
from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.publication import Order
from agents.intents import Publish
from agents.llm.jobs.router.route import Routing

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = rf"today|tomorrow|{'|'.join(_WEEKDAYS)}|(?:\d{{4}}-)?\d\d-\d\d"
_HOUR = r"(?:1[0-2]|0?[1-9])(?::\d\d)? ?[ap]m|\d\d?:\d\d"
_ZONE = r"utc|[a-z]+(?:/[\w-]+)+"
_MOMENT = re.compile(rf"(?:({_DAY})(?: at | |t))?({_HOUR})(?: ({_ZONE}))?")
_STYLES: dict[str, CitationStyle] = {
    "footnotes": "footnotes",
    "links": "links",
    "no citations": "none",
}
_PLAIN = (
    r"(?:please,? )?publish(?: it| this| (?P<piece>the article)| v(?P<version>\d{1,4}))?"
    r"(?P<live_first> live| now)?(?: (?:to|on) (?:the |our )?(?P<name>[\w.-]+))?"
    r"(?:,? (?:as a draft|(?P<live>(?:and (?:go|make it) )?live(?: now)?|now)"
    rf"|(?:live )?(?:at |on |for )?(?P<when>{_MOMENT.pattern})))?"
    rf"(?:,? with (?:inline )?(?P<style>{'|'.join(_STYLES)}))?(?:,? please)?",
    r"(?:v(?P<version>\d{1,4}) ?を ?)?(?:(?P<name>[\w.-]+?) ?[にへで])?(?P<live>今すぐ)?"
    r"公開して(?:ください)?",
)


def intent_in(request: Request, routing: Routing) -> Publish:
    """What the message orders. Where code cannot tell, it is what the router made of it."""
    said = plain_wording(request)
    if said is None:
        name, live, when = routing.destination, routing.live, routing.when
        version, style = routing.version, routing.citations
    else:
        name, when = said["name"], said.get("when")
        live = bool(said["live"] or said.get("live_first"))
        version = int(said["version"]) if said["version"] else None
        style = _STYLES.get(said.get("style") or "")
    known_zone = _zone_named(request.time_zone)
    at = _moment(when, request.sent_at, known_zone or "UTC") if when else None
    order = Order(
        version=version,
        destination=name,
        live=live and not when,
        at=at,
        time_zone=str(at.tzinfo) if at else "UTC",
        citations=style,
    )
    is_plain = said is not None and not (when and not known_zone)
    return Publish(order=order, plainly=is_plain, unclear_time=bool(when and not at))


def plain_wording(request: Request) -> dict[str, str | None] | None:
    """The parts of the message, if all of it is a plain request to publish."""
    text = normalised(request.text)
    found = next(filter(None, (re.fullmatch(form, text) for form in _PLAIN)), None)
    return found.groupdict() if found and not request.attachments else None


def normalised(text: str) -> str:
    """A message as code compares it: in lower case, with no emphasis or full stop around it."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip(" *_.!。")


def _moment(words: str, now: datetime, own_zone: str) -> datetime | None:
    if not (found := _MOMENT.fullmatch(words.lower().strip())):
        return None
    day, clock, named_zone = found.groups()
    if not (zone := _zone_named(named_zone) if named_zone else own_zone):
        return None
    hour, minute = map(int, (*re.findall(r"\d+", clock), "0")[:2])
    if clock.endswith("m"):
        hour = hour % 12 + (12 if clock.endswith("pm") else 0)
    with suppress(ValueError):
        today = now.astimezone(ZoneInfo(zone)).date()
        return datetime.combine(_date(day or "today", today), time(hour, minute), ZoneInfo(zone))
    return None


def _date(day: str, today: date) -> date:
    if day in _WEEKDAYS:
        return today + timedelta((_WEEKDAYS.index(day) - today.weekday()) % 7 or 7)
    if day in ("today", "tomorrow"):
        return today + timedelta(day == "tomorrow")
    if day.count("-") == 2:
        return date.fromisoformat(day)
    return date.fromisoformat(f"{today.year + (day < f'{today:%m-%d}')}-{day}")


@cache
def _zone_named(name: str) -> str | None:
    return next((it for it in available_timezones() if it.lower() == name.lower()), None)
