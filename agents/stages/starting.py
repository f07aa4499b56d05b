"""Starts work on a topic or on a fan-out's tasks, once the message's sources have been read."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from agents import intents
from agents.stages.intake import bounds, new_sources, new_topic
from agents.stages.research import fan_out
from agents.stages.turn import Change, Turn


async def from_topic(
    turn: Turn, topic: intents.NewTopic, first_round: Callable[[Turn, bool], Awaitable[Change]]
) -> Change:
    """`first_round` is told whether some of the sources could not be read."""
    turn = await bounds.heeded(turn)
    cleared = await new_topic.clear_old_topic(turn)
    given = await new_sources.take_sources(turn.after(cleared))
    if _none_readable(given):
        return given.then(await _wait_for_source(turn, given, topic))
    briefed = cleared.then(given).then(await new_topic.take_topic(turn.after(given), topic))
    return briefed.then(await first_round(turn.after(briefed), bool(given.effects)))


async def from_tasks(turn: Turn, tasks: intents.FanOut) -> Change:
    fan_out.split_early(turn, tasks.subject)
    turn = await bounds.heeded(turn)
    given = await new_sources.take_sources(turn)
    if _none_readable(given):
        return given.then(turn.tell("source.none_readable"))
    return given.then(await fan_out.fanout(turn.after(given), tasks.subject))


def _none_readable(given: Change) -> bool:
    """Whether the message's links and files all failed, with no earlier source to stand in."""
    return bool(given.effects) and not given.state.scope.given


async def _wait_for_source(turn: Turn, given: Change, topic: intents.NewTopic) -> Change:
    """Stops at a request none of whose sources could be read. A first topic is kept for them."""
    told = turn.tell("source.none_readable")
    if turn.piece.research:
        return told
    kept = turn.after(await new_topic.take_topic(turn.after(given), topic))
    return told.then(kept.change(piece=replace(kept.piece, asked=True)))
