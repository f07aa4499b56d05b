"""Reads the links, files and earlier discussion that a message brings, as sources."""

from collections.abc import Awaitable, Callable
from functools import partial

from agents import intents
from agents.concurrency import together
from agents.contract import Reply
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.research import Scope
from agents.editorial.model.value import Ref
from agents.render.text import unreadable_notice
from agents.sources.files.readers import UnreadableError
from agents.sources.web.links import links_in
from agents.stages.intake.attachments import named_apart
from agents.stages.intake.images import read_images
from agents.stages.intake.text_limit import TextRoom
from agents.stages.turn import Change, Turn

MOST_AT_ONCE = 20
LONG_DISCUSSION = 1500
"""In characters. A longer discussion is read as a source, and a shorter one is background."""
_BRINGS_SOURCES = intents.NewTopic | intents.FanOut | intents.Revise | intents.AddSources


async def take_sources(turn: Turn, *, only_images: bool = False) -> Change:
    sources, notices = await read_sources(turn, only_images=only_images)
    return turn.with_scope(turn.state.scope | sources).change(*notices)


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
    """Keeps sources that come before any topic, and asks for the topic."""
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


def long_discussion(turn: Turn) -> Page | None:
    """What was said before the mention as a source, with its speakers, if there is much of it."""
    said, title = turn.request.discussion, turn.text("source.discussion")
    if sum(len(remark.text) for remark in said) <= LONG_DISCUSSION:
        return None
    text = "\n\n".join(f"{remark.author}: {remark.text}" for remark in said)
    return Page(source=Source(address=title, title=title), text=text)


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
