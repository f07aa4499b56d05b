"""An edit of an older version is merged with the newest. A clash waits for someone to settle it."""

import asyncio
from dataclasses import replace

from agents.editorial.diff.three_way import Region, three_way
from agents.editorial.model.draft import Draft
from agents.editorial.model.merge import Clash, Merge, Wording
from agents.llm.jobs.router.settle import SETTLE, Choice, SettleInput
from agents.runtime.nodes import stage
from agents.stages import notes
from agents.stages.routing.memory import remark_in
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing, versions
from agents.state import DESK


async def merge(turn: Turn, base: Draft, edited: str) -> Merge:
    """The request's edit of `base`, together with all that has changed since."""
    author, newest = turn.request.author.label, await turn.draft()
    parts: list[str | Clash] = []
    for region in await asyncio.to_thread(three_way, base.text, newest.text, edited):
        if region.ours == region.theirs:
            parts.append(region.ours)
            continue
        origin = await _version_that_wrote(turn, base, region)
        if (origin.uploaded_by, origin.based_on) == (author, base.number):
            parts.append(region.theirs)  # They went on working in the same file.
        else:
            first = Wording(by=await _author_of(turn, origin), text=region.ours)
            second = Wording(by=author, text=region.theirs)
            parts.append(Clash(before=region.base, first=first, second=second))
    return Merge(parts=tuple(parts), at=turn.request.sent_at)


async def ask(turn: Turn, merged: Merge) -> Change:
    """Keeps the merge's clashes, on the piece and in its record, and asks about all that wait."""
    piece = await ledger.entered(turn, turn.piece, clashes=merged.clashes)
    piece = replace(piece, unsettled=(*piece.unsettled, await turn.artifacts.put(merged)))
    return turn.change(await showing.which_wording(turn.with_piece(piece)), piece=piece)


@stage
async def settle(turn: Turn) -> Change:
    """Puts in the wordings that a reply chooses. One that chooses none is a note like any other."""
    request, merges = turn.request, await showing.unsettled(turn)
    if request.commenter or not request.text.strip() or request.sent_at < merges[0].at:
        return await notes.take_note(turn)
    clashes = dict(enumerate((clash for each in merges for clash in each.clashes), 1))
    answer = await turn.steps.ask(SETTLE, SettleInput(clashes=clashes, message=remark_in(request)))
    if not answer.choices:
        return await notes.take_note(turn)
    chosen = {clashes[it.clash]: _wording(turn, clashes[it.clash], it) for it in answer.choices}
    newest = await turn.draft()
    text, left = newest.text, []
    for each in merges:
        parts = (
            chosen[it].text if isinstance(it, Clash) and it in chosen else it for it in each.parts
        )
        settled = each.model_copy(update={"parts": tuple(parts)})
        regions = await asyncio.to_thread(three_way, each.text, text, settled.text)
        text = "".join(region.theirs for region in regions)
        left += [await turn.artifacts.put(settled)] if settled.clashes else []
    turn = turn.with_piece(replace(turn.piece, unsettled=tuple(left)))
    rulings = [ledger.as_applied(turn)]
    if text == newest.text or not text.strip():
        change = await versions.let_stand(turn, rulings)
    else:
        edits = [(it.before + "\n" + it.first.text, wording) for it, wording in chosen.items()]
        draft = await versions.written_by_people(turn, text, edits)
        change = await versions.add_version(turn, draft, rulings, as_wishes=False)
    if left:
        change = change.then(
            turn.after(change).change(await showing.which_wording(turn.after(change)))
        )
    return change.then(await notes.take_note(turn.after(change))) if answer.also_a_note else change


def _wording(turn: Turn, clash: Clash, choice: Choice) -> Wording:
    first, second, author = clash.first, clash.second, turn.request.author.label
    match choice.keep:
        case "first":
            return first
        case "second":
            return second
        case "before":
            return Wording(by=author, text=clash.before)
        case "both":
            space = " " * (second.text[:1].isascii() and bool(first.text[-1:].strip()))
            rest = second.text.lstrip(" ") if first.text else second.text
            return Wording(by=second.by, text=first.text + space * bool(rest) + rest)
        case "dictated":
            old = first.text if first.text.strip() else second.text
            return Wording(by=author, text=old.replace(old.strip(), choice.words.strip()))


async def _version_that_wrote(turn: Turn, base: Draft, region: Region) -> Draft:
    """The version since which the draft has had its side of a clash."""
    found, ours, was = await turn.draft(), region.ours.strip(), region.base.strip()
    async for draft in turn.drafts():
        if draft.number == base.number or ours not in draft.text:
            break
        if was not in ours and was in draft.text and was not in found.text:
            break
        found = draft
    return found


async def _author_of(turn: Turn, draft: Draft) -> str:
    if draft.uploaded_by:
        return draft.uploaded_by
    entry = next(it for it in await ledger.entries(turn) if it.version == draft.number)
    names = ", ".join(dict.fromkeys(ruling.note.author for ruling in entry.rulings))
    return turn.text("clash.for", desk=DESK, names=names) if names else DESK
