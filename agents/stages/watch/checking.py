"""One check of a watched piece. While the cited passages stand, it is silent and asks no model."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.contract import Action, Gate
from agents.editorial.model.audit import OwnStatement
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page
from agents.editorial.model.research import Scope
from agents.editorial.model.value import Ref, fingerprint
from agents.editorial.model.watch import Offer, Watch
from agents.errors import Setback
from agents.render.watch import Broken, broken_text
from agents.sources.files.readers import UnreadableError
from agents.sources.linked import address_of, pages_and_causes, read_each
from agents.stages.drafting.review import checked_again
from agents.stages.turn import Change, Turn
from agents.stages.watch.claims import Cited, Claims, bare, claims_of, not_backed

log = logging.getLogger(__name__)

MISSES_TO_TELL = 2


async def check(turn: Turn, watch: Watch) -> Change:
    """Reads the sources again. A failure is only logged, since the next check tries again."""
    try:
        return await _check(turn, watch)
    except Setback as setback:
        setback.log(log)
        return turn.change()


async def with_pages(
    turn: Turn, draft: Draft, pages: Mapping[str, Ref[Page]]
) -> tuple[Turn, Draft]:
    """The turn and the draft with these sources as they now are."""
    read = await turn.pages(pages.values())
    given = {page.source.identity: ref for page, ref in zip(read, pages.values(), strict=True)}
    old = await turn.pages_by_name(draft.links)
    links = {
        url: pages.get(page.source.url or address_of(url), draft.links[url])
        for url, page in old.items()
    }
    scope = turn.state.scope | Scope(given=given)
    return turn.with_scope(scope), draft.model_copy(update={"links": links})


async def _check(turn: Turn, watch: Watch) -> Change:
    draft = await turn.draft(turn.piece.signed)
    claims = await claims_of(turn, draft)
    addresses = dict.fromkeys(each.address for each in claims.watched)
    pages, gone = pages_and_causes(await read_each(addresses, lambda it: _read(turn, it)))
    misses = {it: min(watch.misses.get(it, 0), MISSES_TO_TELL) + 1 for it in gone}
    changed = await asyncio.to_thread(_changed, claims.watched, pages)
    new = {mark: each for mark, each in changed.items() if mark not in watch.settled}

    refs = {each.address: await turn.steps.put(pages[each.address]) for each in new.values()}
    doubted, unjudged = await _judged(turn, draft, claims, list(new.values()), refs)
    broken = [
        Broken(each.claim, each.passage, each.now_in(pages[each.address]))
        for each in new.values()
        if each.claim in doubted
    ]
    lost = (each for each in claims.watched if misses.get(each.address) == MISSES_TO_TELL)
    broken += (Broken(each.claim, each.passage, None, is_gone=True) for each in lost)
    settled = frozenset(mark for mark, each in changed.items() if each.claim not in unjudged)
    watch = watch.model_copy(update={"settled": settled, "misses": misses})
    if not broken:
        return Change(replace(turn.state, watch=watch))

    earlier = watch.offer or Offer(gate="", claims=(), pages={})
    offer = Offer(
        gate=f"watch-{fingerprint(turn.request.id, length=12)}",
        claims=tuple(dict.fromkeys((*earlier.claims, *(each.claim for each in broken)))),
        pages=earlier.pages | refs,
    )
    gate = Gate(id=offer.gate, question=turn.text("watch.offer"), actions=(Action.CORRECT,))
    title = turn.text("watch.title", version=draft.number)
    reply = turn.reply("notice", broken_text(turn.language, broken), title=title, gate=gate)
    watch = watch.model_copy(update={"offer": offer})
    return Change(replace(turn.state, watch=watch, in_front=offer.gate), (reply,))


async def _read(turn: Turn, address: str) -> Page:
    library = turn.services.library
    if "://" in address or not library:
        return await turn.services.fetcher.fetch(address)
    if not (page := await library.page(address)):
        raise UnreadableError("gone")
    return page.model_copy(update={"from_library": True})


def _changed(watched: Sequence[Cited], pages: Mapping[str, Page]) -> dict[str, Cited]:
    """The claims whose passages do not stand, by a fingerprint of what the source says now."""
    texts = {address: bare(page.text) for address, page in pages.items()}
    return {
        fingerprint(each.claim, *each.wording(each.now_in(pages[each.address])), length=12): each
        for each in watched
        if each.address in pages and not each.stands_in(texts[each.address])
    }


async def _judged(
    turn: Turn, draft: Draft, claims: Claims, new: Sequence[Cited], refs: Mapping[str, Ref[Page]]
) -> tuple[set[str], set[str]]:
    """Of these claims, those that are no longer backed, and those that got no verdict."""
    if not (suspects := {each.claim for each in new}):
        return set(), set()
    others = [OwnStatement(text=text, by="") for text in claims.every if text not in suspects]
    audit = (await checked_again(*await with_pages(turn, draft, refs), others)).audit
    doubted = not_backed(audit)
    return doubted & suspects, {it.text for it in audit.unchecked} - doubted
