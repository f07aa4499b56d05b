"""Records what a destination answered, and tells the thread."""

import asyncio
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.model.ledger import Published
from agents.editorial.model.publication import Order
from agents.render import publications
from agents.render.text import paragraphs
from agents.stages.publishing import offers
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing


async def report(turn: Turn, result: intents.PublishResult) -> Change:
    piece, order, author = turn.piece, result.order, turn.request.author
    if result.edited_at is not None:
        reply = turn.reply("notice", publications.edited(turn.language, result))
        return offers.ask(turn, reply, order, Action.OVERWRITE)
    if not result.publication:
        reply = turn.reply("failure", publications.refused(turn.language, result))
        return offers.ask(turn, reply, order, Action.RETRY)

    earlier = {it.destination: it for it in piece.published}
    before = earlier.get(result.publication.destination)
    style = order.citations or (before.citations if before else None)
    made = result.publication.model_copy(update={"citations": style})
    piece = replace(piece, published=tuple((earlier | {made.destination: made}).values()))
    entry = Published(publication=made, publisher_id=author.id, publisher=author.name)
    piece = await ledger.entered(turn, piece, published=entry)
    edition = await showing.edition_of(turn, await turn.draft(made.version))
    withheld = (await asyncio.to_thread(PreparedEdition, edition)).withheld
    uncited = turn.text("publish.withheld", count=len(withheld)) if withheld else ""
    reply = turn.reply(
        "publication",
        paragraphs(publications.placed(turn.language, made, order), uncited),
        title=turn.text("publish.title", version=made.version, name=made.destination),
        people=(author,),
    )
    if made.version != piece.version:
        return turn.change(reply, piece=piece)
    return offers.offer(turn, piece, reply, Order(version=made.version))
