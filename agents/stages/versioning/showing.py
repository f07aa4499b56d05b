"""Loads what it takes to show a version: in full, as changes, or at its gate."""

import asyncio
from collections.abc import Sequence

from agents.contract import Reply
from agents.editorial.diff import mostly_changed
from agents.editorial.document.images import addresses_in
from agents.editorial.export.prepared import plain_title
from agents.editorial.model.details import Image, slug_for_title
from agents.editorial.model.draft import Draft
from agents.editorial.model.edition import Edition
from agents.editorial.model.merge import Merge
from agents.editorial.model.notes import Ruling
from agents.messages import known_language
from agents.render import drafts
from agents.render.clashes import clashes_text
from agents.render.details import details_list
from agents.render.reviews import review_reply
from agents.render.text import paragraphs
from agents.stages.approval import gates
from agents.stages.turn import Change, Turn
from agents.state import MAIN, Piece


async def present(
    turn: Turn, piece: Piece, draft: Draft, rulings: Sequence[Ruling] = (), *, since: int = 0
) -> Change:
    """Shows the piece's newest version, in full or as what changed `since` a version, and asks."""
    if since:
        before = await turn.draft(since)
        if not draft.origin and await asyncio.to_thread(mostly_changed, before.text, draft.text):
            text = await _cited_text(turn, draft)
            shown = drafts.rewritten_reply(turn.language, before, draft, text, rulings)
        else:
            changes = await difference(turn, before, draft)
            shown = drafts.changes_reply(turn.language, before, draft, changes, rulings)
    elif draft.origin and draft.uploaded_by and draft.number == 1 and not draft.origin.converted:
        shown = drafts.as_given_reply(turn.language, draft, draft.origin)
    else:
        shown = await in_full(turn, draft, rulings if draft.number > 1 else ())
    return turn.change(shown).then(await gates.ask(turn, piece, review_reply(turn.language, draft)))


def last_shown(turn: Turn) -> int:
    """The newest version that people will have seen before this turn's next reply."""
    return turn.piece.version if turn.asked_here else turn.piece.shown


async def in_full(turn: Turn, draft: Draft, rulings: Sequence[Ruling] = ()) -> Reply:
    return drafts.draft_reply(turn.language, draft, await _cited_text(turn, draft), rulings)


async def _cited_text(turn: Turn, draft: Draft) -> str:
    research, passages = await turn.research(behind=draft), await turn.passages_of(draft)
    return await asyncio.to_thread(
        drafts.cited_text,
        turn.language,
        draft.text,
        research,
        passages,
        links=draft.links,
        own=bool(draft.origin),
    )


async def unsettled(turn: Turn) -> list[Merge]:
    return [await turn.artifacts.get(Merge, ref) for ref in turn.piece.unsettled]


async def which_wording(turn: Turn) -> Reply:
    """The question about every clash of two edits that is still to be settled."""
    clashes = [clash for each in await unsettled(turn) for clash in each.clashes]
    passages = await turn.passages_of(await turn.draft())
    return turn.reply("notice", clashes_text(turn.language, clashes, passages))


async def difference(turn: Turn, old: Draft, new: Draft) -> str:
    passages = await turn.passages_of(old) | await turn.passages_of(new)
    of_text = await asyncio.to_thread(
        drafts.difference, old.text, new.text, passages, bool(new.origin)
    )
    return paragraphs(of_text, details_list(turn.language, new, old))


async def edition_of(turn: Turn, draft: Draft) -> Edition:
    research = await turn.research(behind=draft)
    slug = draft.details.slug or slug_for_title(plain_title(draft.text))
    return Edition(
        number=draft.number,
        text=draft.text,
        passages=await turn.passages_of(draft),
        links=tuple(draft.links),
        uploaded=await _uploaded_addresses(turn, draft),
        language=known_language(turn.piece.language or turn.language),
        companion=turn.piece_name if turn.piece.companion else "",
        text_language=turn.piece.language or "",
        from_memory=research.from_memory,
        origin=draft.origin,
        details=draft.details.model_copy(update={"slug": slug}),
        images=tuple([await turn.artifacts.get(Image, it.ref) for it in draft.images.values()]),
        citations=turn.piece.citations,
        for_the_public=turn.piece.for_the_public,
    )


async def _uploaded_addresses(turn: Turn, draft: Draft) -> tuple[str, ...]:
    """The web addresses in the draft that first appeared in a version which someone uploaded."""
    wanted = await asyncio.to_thread(addresses_in, draft.text)
    is_uploaded: dict[str, bool] = {}
    if wanted and not draft.origin:
        async for each in turn.drafts():
            found = wanted & await asyncio.to_thread(addresses_in, each.text)
            is_uploaded |= dict.fromkeys(found, bool(each.uploaded_by))
        if draft.made_from:
            main = turn.on(MAIN)
            inherited = await _uploaded_addresses(main, await main.draft(draft.made_from))
            is_uploaded |= dict.fromkeys(inherited, True)
    return tuple(sorted(filter(is_uploaded.get, wanted)))


def has_version(turn: Turn, number: int | None) -> bool:
    return number is None or 1 <= number <= turn.piece.version


def no_such_version(turn: Turn, *numbers: int | None) -> Change | None:
    """The answer to a request for versions that the piece lacks, or None if it has them all."""
    if not turn.piece.draft:
        return turn.tell("notice.no_draft")
    if missing := [number for number in numbers if not has_version(turn, number)]:
        return turn.tell("notice.no_version", version=missing[0], newest=turn.piece.version)
    return None
