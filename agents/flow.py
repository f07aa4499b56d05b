"""The whole editorial process: what each intent does in each phase."""

from functools import partial
from typing import assert_never

from agents import intents
from agents.concurrency import both
from agents.errors import Setback
from agents.stages import house_style, notes, questions, retry, standing
from agents.stages.approval import refusals, signoff, straight, vouch
from agents.stages.companions import addressing, making
from agents.stages.companions.labels import labelled
from agents.stages.drafting import edit, write
from agents.stages.intake import bounds, briefing, new_sources, new_topic, text_limit
from agents.stages.own_draft import handover
from agents.stages.publishing import offers, orders, results
from agents.stages.research import fan_out, plan, topics
from agents.stages.routing import memory, router
from agents.stages.turn import Change, Turn
from agents.stages.versioning import clashes, uploads, versions
from agents.stages.watch import requests as watch
from agents.state import Phase

_ABOUT_THE_PIECE = intents.Question | intents.ShowResearch | intents.ShowDraft | intents.Export
_AFTER_THE_NOTES = (
    intents.FanOut | intents.Restore | intents.MakeCompanions | intents.Check | intents.Publish
)


async def take_turn(turn: Turn) -> Turn:
    """Acts on the request, then on what it brings back from a Retry, then on the waiting notes.

    Each change is applied only once it has succeeded. A failure or a Stop parks all that is left.
    """
    todo, before = [turn.request], turn.state
    plan.plan_early(turn)
    try:
        while todo or notes.due(turn):
            if todo:
                todo[0] = await router.read(turn.about(todo[0]))
                turn = turn.about(todo[0])
                work = bounds.keeping_wish(turn, partial(text_limit.within_limit, act))
                # No Stop can take a publication back, so none may hide it.
                is_done = isinstance(turn.request.intent, intents.PublishResult)
                acted = await (work if is_done else turn.unless_halted(work))
                change = memory.remember(turn, labelled(turn, acted))
            else:
                turn = turn.about(notes.due(turn)[-1])
                change = labelled(turn, await turn.unless_halted(apply_notes(turn)))
            turn = turn.after(change)
            todo[:1] = change.next_requests
    except Setback as setback:
        parked = await retry.park(turn, setback, todo)
        turn = turn.after(labelled(turn, parked) if turn.about_one_piece else parked)
    return standing.after_work(turn, before)


async def act(turn: Turn) -> Change:
    assert turn.request.intent
    phase, intent = turn.piece.phase, turn.request.intent
    if refusal := new_sources.too_many_sources(turn) or addressing.no_such_piece(turn):
        return refusal
    if turn.request.also_cannot:
        return router.decline_part(turn)
    if turn.request.discussion_attachments:
        return await new_sources.take_discussion_attachments(turn)
    turn = await new_sources.with_discussion(turn)
    match intent:
        case intents.NewTopic() if phase in (Phase.NEW, Phase.RESEARCHED):
            turn = await bounds.heeded(turn)
            cleared = await new_topic.clear_old_topic(turn)
            given = await new_sources.take_sources(turn.after(cleared))
            if new_sources.none_readable(given):
                return given.then(await new_topic.wait_for_source(turn, given, intent))
            briefed = cleared.then(given).then(
                await new_topic.take_topic(turn.after(given), intent)
            )
            return briefed.then(await apply_notes(turn.after(briefed), bool(given.effects)))
        case intents.NewTopic():
            return turn.tell("notice.one_piece")
        case _ if isinstance(intent, _AFTER_THE_NOTES) and turn.piece.waiting:
            applied = await apply_notes(turn.about(turn.piece.waiting[-1].request))
            return applied.followed_by(turn.request)
        case intents.FanOut():
            fan_out.split_early(turn, intent.subject)
            turn = await bounds.heeded(turn)
            given = await new_sources.take_sources(turn)
            if new_sources.none_readable(given):
                return given.then(await new_topic.wait_for_source(turn, given, None))
            return given.then(await fan_out.fanout(turn.after(given), intent.subject))
        case intents.OwnDraft() | intents.Check():
            return await handover.take(turn)

        case intents.Approve() | intents.Revise() if turn.request.open_elsewhere:
            return refusals.wrong_thread(turn)
        case intents.Approve() if await topics.asks_only_to_search(turn):
            return await topics.send_queries(turn, intent)
        case intents.Approve() if watch.is_yes_to_offer(turn, intent):
            return await watch.correct(turn, None)
        case intents.Approve() if offers.is_yes_to_one(turn, intent):
            return turn.tell("publish.needs_click", privately=True)
        case intents.Approve():
            if refusal := await refusals.refusal_of(turn, intent):
                return refusal
            return await (write.write if phase is Phase.RESEARCHED else signoff.sign_off)(turn)
        case intents.StraightToDraft():
            if answer := await straight.not_now(turn):
                return answer
            told = turn.tell("notice.straight", author=turn.request.author.label)
            return told.then(await write.write(turn))
        case intents.Search():
            return await topics.send_queries(turn, intent)
        case intents.Vouch():
            return await vouch.vouch(turn)
        case intents.Publish():
            return await orders.take(turn, intent)
        case intents.PublishResult():
            return await results.report(turn, intent)
        case intents.Style():
            return await house_style.attend(turn)

        case intents.AddSources() if not turn.piece.brief and not turn.state.parked:
            return await new_sources.keep_sources(turn)
        case intents.Revise() if turn.piece.unsettled:
            return await clashes.settle(turn)
        case intents.Revise() | intents.AddSources():
            return await notes.take_note(turn)
        case intents.UploadEdit():
            return await uploads.take_upload(turn, intent)
        case intents.Restore():
            return await versions.restore(turn, intent)
        case intents.MakeCompanions():
            return await making.make(turn, intent)

        case intents.Watch():
            return await watch.start(turn, intent)
        case intents.StopWatching():
            return watch.stop(turn)
        case intents.WatchDue():
            return await watch.on_timer(turn, intent)
        case intents.Correct():
            return await watch.correct(turn, intent.gate)

        case _ if phase is Phase.NEW and isinstance(intent, _ABOUT_THE_PIECE):
            return turn.tell("notice.nothing_yet")
        case intents.Question():
            return await questions.answer(turn)
        case intents.ShowResearch():
            return await questions.show_research(turn, intent)
        case intents.ShowDraft():
            return await questions.show_draft(turn, intent)
        case intents.Export():
            return await signoff.send_file(turn, intent)
        case intents.Compare():
            return await questions.compare(turn, intent)
        case intents.Help():
            return router.help_text(turn)
        case intents.Cannot():
            return turn.change(turn.reply("notice", router.why_not(turn, intent.nearest)))
        case intents.PutAway():
            return standing.put_away(turn)
        case intents.Chatter() if turn.request.addressed:
            return turn.tell("notice.nothing_to_do", privately=True)
        case intents.Chatter():
            return turn.change()

        case intents.Retry() if parked := retry.meant(turn, intent):
            return await retry.resume(turn, parked)
        case intents.Retry() if offer := offers.to_retry(turn, intent.gate):
            return turn.change().followed_by(turn.request.meaning(intents.Publish(gate=offer.gate)))
        case intents.Retry() if await topics.can_retry(turn, intent):
            return await topics.retry_topics(turn)
        case intents.Retry():
            return turn.tell("notice.nothing_to_retry", privately=True)
        case intents.Unread():
            return await retry.keep_unread(turn, intent)
        case intents.Stop():
            return await retry.stop(turn)
        case _:
            assert_never(intent)


async def apply_notes(turn: Turn, some_unreadable: bool = False) -> Change:
    """One round of work on the piece, which takes in all the notes that wait for it."""
    if not turn.piece.brief:
        return await notes.find_topic(turn)
    turn = notes.with_their_sources(turn)
    if turn.piece.draft:
        return await edit.revise(turn)
    turn.progress.begin(turn.text("progress.plan"))
    understood, turn = await both(briefing.understand(turn, turn.brief), bounds.heeded(turn))
    if held_up := briefing.hold_up(turn, understood, some_unreadable=some_unreadable):
        return held_up
    turn = briefing.adopted(turn, understood)
    if (await turn.format()).research:
        return await topics.research(turn, understood)
    return await write.write(turn)
