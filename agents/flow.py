"""The whole editorial process: what each intent does in each phase."""

from typing import assert_never

from agents import intents
from agents.concurrency import both
from agents.stages import house_style, notes, questions, retry, standing, starting
from agents.stages.approval import refusals, signoff, straight, vouch
from agents.stages.companions import making
from agents.stages.drafting import edit, write
from agents.stages.intake import bounds, briefing, new_sources
from agents.stages.own_draft import handover
from agents.stages.publishing import orders, results
from agents.stages.research import topics
from agents.stages.routing import abilities, open_questions
from agents.stages.turn import Change, Turn
from agents.stages.versioning import clashes, uploads, versions
from agents.stages.watch import requests as watch
from agents.state import Phase


async def act(turn: Turn) -> Change:
    assert turn.request.intent
    phase, intent = turn.piece.phase, turn.request.intent
    match intent:
        # Starting, and the research
        case intents.NewTopic() if phase in (Phase.NEW, Phase.RESEARCHED):
            return await starting.from_topic(turn, intent, apply_notes)
        case intents.NewTopic():
            return turn.tell("notice.one_piece")
        case intents.FanOut():
            return await starting.from_tasks(turn, intent)
        case intents.OwnDraft() | intents.Check():
            return await handover.take(turn)
        case intents.AddSources() if not turn.piece.brief and not turn.state.parked:
            return await new_sources.keep_sources(turn)
        case intents.Search():
            return await topics.send_queries(turn, intent)

        # The two gates: research to draft, and draft to sign-off
        case intents.Approve():
            other = await open_questions.yes_to_another(turn, intent)
            go_on = write.write if phase is Phase.RESEARCHED else signoff.sign_off
            return other or await refusals.refusal_of(turn, intent) or await go_on(turn)
        case intents.StraightToDraft():
            told = turn.tell("notice.straight", author=turn.request.author.label)
            return await straight.not_now(turn) or told.then(await write.write(turn))

        # Editing
        case intents.Revise() if turn.piece.unsettled:
            return await clashes.settle(turn)
        case intents.Revise() | intents.AddSources():
            return await notes.take_note(turn)
        case intents.UploadEdit():
            return await uploads.take_upload(turn, intent)
        case intents.Restore():
            return await versions.restore(turn, intent)
        case intents.Vouch():
            return await vouch.vouch(turn)
        case intents.Style():
            return await house_style.attend(turn)

        # Putting the piece to use
        case intents.MakeCompanions():
            return await making.make(turn, intent)
        case intents.Publish():
            return await orders.take(turn, intent)
        case intents.PublishResult():
            return await results.report(turn, intent)
        case intents.Watch() | intents.StopWatching() | intents.WatchDue() | intents.Correct():
            return await watch.attend(turn, intent)
        case intents.PutAway():
            return standing.put_away(turn)

        # At any time
        case intents.Question() | intents.ShowResearch() | intents.ShowDraft() | intents.Export():
            return await questions.attend(turn, intent)
        case intents.Compare():
            return await questions.compare(turn, intent)
        case intents.Help() | intents.Cannot() | intents.Chatter():
            return abilities.explain(turn, intent)
        case intents.Stop():
            return await retry.stop(turn)
        case intents.Retry():
            return await open_questions.retry_failed(turn, intent)
        case intents.Unread():
            return await retry.keep_unread(turn, intent)
        case _:
            assert_never(intent)


async def apply_notes(turn: Turn, some_unreadable: bool = False) -> Change:
    """One round of work on the piece, which takes in all the notes that wait for it."""
    if not turn.piece.brief:
        return await notes.find_topic(turn)
    turn = turn.with_scope(turn.scope_with_notes)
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
