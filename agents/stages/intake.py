"""What a message brings with it: a brief, a format, and sources to use."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from agents import intents
from agents.concurrency import together
from agents.contract import Action, Reply
from agents.editorial.model.brief import Brief, Terms
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Scope
from agents.editorial.model.value import Ref
from agents.render.text import unreadable_notice
from agents.sources.files.reading import UnreadableError
from agents.sources.web.links import links_in
from agents.stages import bounds
from agents.stages.approval import gates
from agents.stages.attachments import named_apart
from agents.stages.images import read_images
from agents.stages.memory import by_people, latest
from agents.stages.text_limit import TextRoom
from agents.stages.turn import Change, Turn

MOST_AT_ONCE = 20
LONG_DISCUSSION = 1500
"""In characters. A longer discussion is read as a source, and a shorter one is background."""
_BRINGS_SOURCES = intents.NewTopic | intents.FanOut | intents.Revise | intents.AddSources
_NAMED_FORMAT = re.compile(
    r"(?:^|(?<=[\s、。(（]))(?:format|形式|フォーマット) ?[:=：] ?([\w-]+)", re.IGNORECASE
)


async def take_topic(turn: Turn, topic: intents.NewTopic) -> Change:
    """Starts the piece afresh, on the message's brief and format."""
    keeps_format = turn.piece.asked and not topic.format and not format_named(turn)
    format_ = await turn.own_format() if keeps_format else format_in(turn, topic.format)
    piece = replace(
        turn.piece,
        brief=brief_in(turn),
        format=await turn.artifacts.put(format_),
        research=None,
        gate=None,
    )
    return gates.used(turn, Action.REVISE).then(turn.change(piece=piece))


async def wait_for_source(turn: Turn, given: Change, topic: intents.NewTopic | None) -> Change:
    """Stops at a request none of whose sources could be read. A first topic is kept for them."""
    told = turn.tell("source.none_readable")
    if not topic or turn.piece.research:
        return told
    kept = turn.after(await take_topic(turn.after(given), topic))
    return told.then(kept.change(piece=replace(kept.piece, asked=True)))


def none_readable(given: Change) -> bool:
    """Whether the message's links and files all failed, with no earlier source to stand in."""
    return bool(given.effects) and not given.state.scope.given


async def take_sources(turn: Turn, *, only_images: bool = False) -> Change:
    sources, notices = await read_sources(turn, only_images=only_images)
    return turn.with_scope(turn.state.scope | sources).change(*notices)


async def clear_old_topic(turn: Turn) -> Change:
    """Sets aside the files and talk of an earlier topic, unless the new one only rewords it."""
    scope = turn.state.scope
    if not turn.piece.research or (await bounds.wish_in(turn, turn.request)).same_files:
        return turn.change()
    state = replace(turn.state, scope=Scope().within(scope.bounds), recent=())
    again = {file.name for file in turn.request.attachments} | set(links_in(turn.request.text))
    pages = await turn.pages(scope.given.values())
    names = [page.source.address for page in pages if page.source.address not in again]
    cleared = replace(turn, state=state)
    return cleared.tell("source.set_aside", names=", ".join(names)) if names else cleared.change()


async def with_discussion(turn: Turn) -> Turn:
    """The turn with a long discussion among its sources. Only the first mention brings one."""
    if not (discussion := long_discussion(turn)):
        return turn
    given = {discussion.source.identity: await turn.steps.put(discussion)}
    return turn.with_scope(turn.state.scope | Scope(given=given))


async def take_discussion_attachments(turn: Turn) -> Change:
    """Keeps the latest of what was posted before the mention. Then the request goes on."""
    posted = turn.request.discussion_attachments
    latest_only = {"text": "", "attachments": posted[-MOST_AT_ONCE:]}
    sources, notices = await read_sources(turn.about(turn.request.model_copy(update=latest_only)))
    kept = turn.with_scope(turn.state.scope | sources).change(*notices)
    if len(posted) > MOST_AT_ONCE:
        kept = kept.then(turn.after(kept).tell("source.too_many_earlier", limit=MOST_AT_ONCE))
    return kept.followed_by(turn.request.model_copy(update={"discussion_attachments": ()}))


async def keep_sources(turn: Turn) -> Change:
    """Sources that come before any topic are kept for it."""
    given = await take_sources(turn)
    if given.effects and given.state.scope == turn.state.scope:
        return given
    return given.then(turn.after(given).tell("source.kept"))


def too_many_sources(turn: Turn) -> Change | None:
    request = turn.request
    links = set(links_in(request.text)) if isinstance(request.intent, _BRINGS_SOURCES) else ()
    reads_files = isinstance(request.intent, _BRINGS_SOURCES | intents.Check | intents.OwnDraft)
    if reads_files and max(len(links), len(request.attachments)) > MOST_AT_ONCE:
        return turn.tell("source.too_many", limit=MOST_AT_ONCE)
    return None


async def read_sources(turn: Turn, *, only_images: bool = False) -> tuple[Scope, list[Reply]]:
    """What the message's links and files add to the scope, and a notice of what was not read."""
    request, room = turn.request, TextRoom(turn)
    readers = [(url, partial(turn.fetch, url)) for url in dict.fromkeys(links_in(request.text))]
    files = (file for file in request.attachments if not file.is_image)
    readers += [(file.name, partial(room.read, file)) for file in files]
    readers = [] if only_images else readers
    if readers:
        turn.progress.begin(turn.text("progress.sources"), (name for name, _ in readers))
    given: dict[str, Ref[Page]] = {}
    images, unreadable = await read_images(turn)
    results = await together(_try(turn, n, reader) for n, (_, reader) in enumerate(readers))
    await room.admit([result for result in results if isinstance(result, Page)])
    numbered = {file.name for file in request.attachments if file.source_only}
    for (name, _), result in zip(readers, results, strict=True):
        if isinstance(result, Page) and name in numbered:
            page = await named_apart(turn, result, given)
            given[page.source.identity] = await turn.steps.put(page)
        elif isinstance(result, Page):
            # Two files of one message may share a name. A later message's replaces the earlier.
            twin = result.source.identity in given and not result.source.url
            given[result.source.identity + twin * f"#{len(given)}"] = await turn.steps.put(result)
        else:
            unreadable[name] = result
    pages = (result for result in results if isinstance(result, Page))
    notice = unreadable_notice(turn.language, unreadable, pages)
    notices = [notice] if notice.body else []
    return Scope(given=given, images=images), notices


def format_in(turn: Turn, suggested: str | None = None) -> Format:
    """The format that the message names, or else the channel's."""
    request, formats = turn.request, turn.services.formats
    named = format_named(turn)
    known = suggested if suggested in formats.names() else None
    return formats.choose(named[1] if named else known, request.channel)


def brief_in(turn: Turn) -> Brief:
    request, earlier = turn.request, turn.piece.brief
    said = () if turn.piece.research else request.discussion or turn.state.recent
    if long_discussion(turn):
        said = latest(*said)[-3:]
    known = {request.text, *(note.text for note in turn.piece.notes)}
    background = [it for it in by_people(said) if it.text not in known]
    named = format_named(turn)
    subject = (request.text.replace(named[0], "") if named else request.text).strip(" ,;\n")
    if earlier and earlier.subject == subject:
        return earlier
    return Brief(
        subject=subject,
        background=tuple(remark.text for remark in background),
        authors=(request.author.label, *(remark.author for remark in background)),
        # An answer to the desk's question leaves the rest of the request standing.
        terms=earlier.terms if earlier and turn.piece.asked else Terms(),
    )


def long_discussion(turn: Turn) -> Page | None:
    """What was said before the mention as a source, with its speakers, if there is much of it."""
    said, title = turn.request.discussion, turn.text("source.discussion")
    if sum(len(remark.text) for remark in said) <= LONG_DISCUSSION:
        return None
    text = "\n\n".join(f"{remark.author}: {remark.text}" for remark in said)
    return Page(source=Source(address=title, title=title), text=text)


def format_named(turn: Turn) -> re.Match[str] | None:
    """Where the message names a format. In "image format: WebP", the words are the subject's."""
    text, names = turn.request.text, turn.services.formats.names()
    for named in _NAMED_FORMAT.finditer(text):
        if named[1].lower() in names or not re.search(r"\w $", text[: named.start()]):
            return named
    return None


async def _try(turn: Turn, index: int, reader: Callable[[], Awaitable[Page]]) -> Page | str:
    """The page, or the cause of its being unreadable."""
    turn.progress.mark(index, "running")
    try:
        page = await reader()
    except UnreadableError as error:
        turn.progress.mark(index, "failed")
        return error.cause
    turn.progress.mark(index, "done")
    return page
