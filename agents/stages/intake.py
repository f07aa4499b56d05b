"""What a message brings with it: a brief, a format, and sources to use."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from agents.concurrency import together
from agents.contract import Action, Attachment
from agents.editorial.model.evidence import Page
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Brief, Scope
from agents.llm.jobs import Routing
from agents.sources.files.reading import UnreadableError, read
from agents.sources.web.links import links_in
from agents.stages import pages
from agents.stages.turn import Turn
from agents.state import Phase

MOST_AT_ONCE = 20
_NAMED_FORMAT = re.compile(
    r"(?:^|(?<=[\s、。(（]))(?:format|形式|フォーマット) ?[:=：] ?([\w-]+)", re.IGNORECASE
)
# The planner is asked too, but the usual wording must not depend on a model.
_ONLY_THESE = re.compile(
    r"\b(use only|only use) (these|this|those)( (links?|files?|sources?|pages?))?\b(?! (?!http)\w)"
    r"|(^|[.,;:!?] )(please )?(don.t|do not) search( the web)?\b(?! \w)"
    r"|(これ|これら|この資料|添付)(の資料)?(だけ|のみ)を?使|検索(しないで|は不要)",
    re.IGNORECASE | re.MULTILINE,
)


def _format_named(turn: Turn) -> re.Match[str] | None:
    """In "image format: WebP", the words are the subject's own."""
    text, names = turn.request.text, turn.services.formats.names()
    for named in _NAMED_FORMAT.finditer(text):
        if named[1].lower() in names or not re.search(r"\w $", text[: named.start()]):
            return named
    return None


def format_in(turn: Turn, suggested: str | None = None) -> Format:
    """The format that the message names, or else the channel's."""
    request, formats = turn.request, turn.services.formats
    named = _format_named(turn)
    known = suggested if suggested in formats.names() else None
    return formats.choose(named[1] if named else known, request.channel)


def brief_in(turn: Turn) -> Brief:
    request, earlier = turn.request, turn.desk.brief
    said = () if turn.desk.research else request.discussion or turn.desk.recent
    background = tuple(remark.text for remark in said)
    named = _format_named(turn)
    text = request.text.replace(named[0], "") if named else request.text
    subject = text.strip(" ,;\n") or "".join(background[:1])
    if earlier and earlier.subject == subject:
        return earlier
    return Brief(subject=subject, background=background)


async def take_brief(turn: Turn, routing: Routing) -> None:
    place, brief = await turn.shelf.put(format_in(turn, routing.format)), brief_in(turn)
    await turn.services.ahead.drop(turn.thread)
    turn.decide(turn.desk.gate, Action.REVISE)
    turn.update(phase=Phase.NEW, format=place, brief=brief, research=None, gate=None)


async def take_sources(turn: Turn, routing: Routing) -> bool:
    """Reads the links and files of a message that gives work. False if nothing is left to do."""
    request = turn.request
    links = list(dict.fromkeys(links_in(request.text)))
    gives_work = routing.intent in ("topic", "fanout", "revise", "source")
    if not gives_work and routing.intent != "check":
        return True
    if max(len(links), len(request.attachments)) > MOST_AT_ONCE:
        turn.tell("source.too_many", limit=MOST_AT_ONCE)
        return False
    if not gives_work:
        return True

    readers = [(url, partial(turn.fetch, url)) for url in links]
    readers += [(file.name, partial(_read, turn, file)) for file in request.attachments]
    if readers:
        turn.begin(turn.text("progress.sources"), (name for name, _ in readers))
    given: dict[str, str] = {}
    unreadable: dict[str, str] = {}
    results = await together(_try(turn, n, reader) for n, (_, reader) in enumerate(readers))
    for (name, _), result in zip(readers, results, strict=True):
        if isinstance(result, Page):
            # Two files of one message may share a name. A later message's replaces the earlier.
            twin = result.source.identity in given and not result.source.url
            given[result.source.identity + twin * f"#{len(given)}"] = await turn.steps.keep(result)
        else:
            unreadable[name] = result
    if unreadable:
        turn.post("notice", body=pages.unreadable_text(turn, unreadable))
    scope = turn.desk.scope
    starts_afresh = routing.intent in ("topic", "fanout") and turn.desk.phase is Phase.RESEARCHED
    only_given = (scope.only_given and not starts_afresh) or bool(_ONLY_THESE.search(request.text))
    turn.update(scope=Scope(given=scope.given | given, only_given=only_given))
    return routing.intent != "source" or bool(given) or not readers


async def _try(turn: Turn, index: int, reader: Callable[[], Awaitable[Page]]) -> Page | str:
    turn.mark(index, "running")
    try:
        page = await reader()
    except UnreadableError as error:
        turn.mark(index, "failed")
        return error.cause
    turn.mark(index, "done")
    return page


async def _read(turn: Turn, file: Attachment) -> Page:
    async def step() -> Page:
        return await read(file.name, await turn.download(file))

    return await turn.steps.once(Page, ("file", file.id), step)
