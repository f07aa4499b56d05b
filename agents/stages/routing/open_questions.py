"""Finds which of a thread's open questions a "yes" or a "retry" answers."""

from agents import intents
from agents.stages import retry
from agents.stages.publishing import offers
from agents.stages.research import topics
from agents.stages.turn import Change, Turn
from agents.stages.watch import requests as watch


async def yes_to_another(turn: Turn, approval: intents.Approve) -> Change | None:
    """What an approval does if it is not of the research or the draft, or None if it is."""
    if await topics.asks_only_to_search(turn):
        return await topics.send_queries(turn, approval)
    if watch.is_yes_to_offer(turn, approval):
        return await watch.attend(turn, intents.Correct())
    if offers.is_yes_to_one(turn, approval):
        return turn.tell("publish.needs_click", privately=True)
    return None


async def retry_failed(turn: Turn, asked: intents.Retry) -> Change:
    """Tries again parked work, or else a refused publication, or else failed topics."""
    if parked := retry.meant(turn, asked):
        return await retry.resume(turn, parked)
    if offer := offers.to_retry(turn, asked.gate):
        return turn.change().followed_by(turn.request.meaning(intents.Publish(gate=offer.gate)))
    if await topics.can_retry(turn, asked):
        return await topics.retry_topics(turn)
    return turn.tell("notice.nothing_to_retry", privately=True)
