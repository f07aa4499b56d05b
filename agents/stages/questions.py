"""Requests that change no text: a question, something to show again, or a file."""

from agents import intents
from agents.llm.jobs.parts import SourceRun, TopicFacts
from agents.llm.jobs.writer.answer import ANSWER, AnswerInput
from agents.render.drafts import cited_text
from agents.render.research import full_reply
from agents.render.reviews import review_reply
from agents.runtime.nodes import stage
from agents.stages.approval import files, gates
from agents.stages.drafting.backing.evidence import doubts_about
from agents.stages.drafting.backing.pages import sources_for
from agents.stages.turn import Change, Turn
from agents.stages.versioning import showing
from agents.state import Phase


async def attend(
    turn: Turn, intent: intents.Question | intents.ShowResearch | intents.ShowDraft | intents.Export
) -> Change:
    if turn.piece.phase is Phase.NEW:
        return turn.tell("notice.nothing_yet")
    match intent:
        case intents.Question():
            return await answer(turn)
        case intents.ShowResearch():
            return await _show_research(turn, intent)
        case intents.ShowDraft():
            return await _show_draft(turn, intent)
        case intents.Export():
            return await files.send_file(turn, intent)


@stage
async def answer(turn: Turn) -> Change:
    research = await turn.research()
    draft = await turn.draft() if turn.piece.draft else None
    read = await sources_for(turn, research, turn.services.settings.source_room, draft)
    question = AnswerInput(
        sources=SourceRun.all_of(read.runs),
        subject=research.brief.title,
        research=TopicFacts.of(research),
        draft=draft.text if draft else "",
        review_points=draft.open_points if draft else (),
        earlier=turn.state.recent,
        question=turn.request.text,
    )
    text = (await turn.steps.ask(ANSWER, question)).markdown
    passages = (await turn.passages_of(draft) if draft else {}) | research.passages | read.passages
    doubts = await doubts_about(turn, text, research, draft)
    body = cited_text(turn.language, text, research, passages, doubts)
    return turn.change(turn.reply("answer", body))


async def _show_research(turn: Turn, wanted: intents.ShowResearch) -> Change:
    if not turn.piece.research:
        return turn.tell("notice.no_research")
    reply = full_reply(turn.language, await turn.research())
    reader = turn.sent.author if wanted.privately else None
    return turn.change(reply.model_copy(update={"private_to": reader}))


async def _show_draft(turn: Turn, wanted: intents.ShowDraft) -> Change:
    if missing := showing.no_such_version(turn, wanted.version):
        return missing
    reply = await showing.in_full(turn, await turn.draft(wanted.version))
    reader = turn.sent.author if wanted.privately else None
    shown = turn.change(reply.model_copy(update={"private_to": reader}))
    if reader:
        return shown
    if turn.piece.phase is Phase.APPROVED:
        return gates.in_front(shown, turn.piece_name)
    if wanted.version not in (None, turn.piece.version) or not gates.is_buried(turn):
        return shown
    # A bare "approve" goes to the last gate, which must be that of the text above it.
    review = review_reply(turn.language, await turn.draft())
    return shown.then(await gates.ask(turn, turn.piece, review))


async def compare(turn: Turn, wanted: intents.Compare) -> Change:
    newest, named = turn.piece.version, set(wanted.versions)
    if len(named) < 2:
        named |= {newest} if named - {newest} else {max(1, newest - 1), newest}
    old, new = min(named), max(named)
    if missing := showing.no_such_version(turn, old, new):
        return missing
    body = await showing.difference(turn, await turn.draft(old), await turn.draft(new))
    if not body:
        return turn.tell("notice.no_difference", old=old, new=new)
    title = turn.text("title.compare", old=old, new=new)
    return turn.change(turn.reply("answer", body, title=title, full_text=new))
