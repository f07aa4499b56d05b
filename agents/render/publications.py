"""What is said before and after a publication."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from urllib.parse import quote
from zoneinfo import ZoneInfo

from agents.contract import Action
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.audit import Audit
from agents.editorial.model.edition import Edition
from agents.editorial.model.publication import Order, Publication
from agents.intents import PublishResult
from agents.messages import say
from agents.render.text import markdown, paragraphs


def question(
    language: str,
    order: Order,
    names: Sequence[str],
    published: Iterable[Publication],
    action: Action,
) -> str:
    """All that a click will do, as plain text."""
    asked = "publish.which" if len(names) > 1 else f"publish.ask_{action}"
    parts = [say(language, asked, version=order.version, name=names[0])]
    # Even a draft may have been made live there since.
    posts = (it.destination for it in published if it.state != "pull_request")
    updated = [name for name in posts if name in names]
    if order.at:
        parts.append(say(language, "publish.goes_at", moment=moment(order.at, order.time_zone)))
    elif order.live:
        parts.append(say(language, "publish.goes_now"))
    elif updated:
        parts.append(say(language, "publish.updates", names=", ".join(updated)))
    if order.citations:
        parts.append(say(language, f"publish.cites_{order.citations}"))
    return " ".join(parts)


def placed(language: str, made: Publication, order: Order) -> str:
    when = moment(made.goes_live_at, order.time_zone) if made.goes_live_at else ""
    state = markdown(language, f"publish.{made.state}", name=made.destination, moment=when)
    author = made.missing_author
    no_author = author and markdown(language, "publish.no_author", author=author)
    return paragraphs(state, _link(made.url), no_author)


def refused(language: str, result: PublishResult) -> str:
    order, what = result.order, "in_doubt" if result.cause == "unreachable" else "refused"
    return paragraphs(
        markdown(language, f"publish.{what}", version=order.version, name=order.destination),
        say(language, f"publish_refused.{result.cause}"),
        result.detail and f"> {plain(result.detail)}",
    )


def edited(language: str, result: PublishResult) -> str:
    said = markdown(language, "publish.edited", name=result.order.destination)
    return paragraphs(said, _link(result.edited_at or ""))


def summary(edition: Edition, audit: Audit) -> str:
    """The sign-off and the score. No finding is given, since it may quote a private source."""
    signed = {"version": edition.number, "name": edition.approved_by, "digest": edition.digest[:12]}
    return paragraphs(
        markdown(edition.language, "publish.summary", **signed), audit.score(edition.language)
    )


def moment(at: datetime, zone: str) -> str:
    return f"{at.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M} ({zone})"


def _link(url: str) -> str:
    """A link, or plain text if the destination has given something other than a web address."""
    address = quote(url, safe=":/?#&=%+,;@")
    return f"[{plain(url)}]({address})" if url.startswith(("https://", "http://")) else plain(url)
