"""Replies that change nothing: an answer to a question, or something shown again."""

from agents.llm.jobs import ANSWER, AnswerInput, Routing, TopicFacts
from agents.runtime.nodes import stage
from agents.sources.files.drafts import is_draft, read_draft
from agents.sources.files.reading import UnreadableError
from agents.sources.linked import read_linked
from agents.stages import pages, signoff
from agents.stages.backing import doubts_about
from agents.stages.drafting.audit import Evidence, audit, sentences_of
from agents.stages.turn import Turn
from agents.stages.versions import exists


@stage
async def answer(turn: Turn) -> None:
    research = await turn.research()
    draft = await turn.draft() if turn.desk.draft else None
    question = AnswerInput(
        subject=research.brief.subject,
        research=TopicFacts.of(research),
        draft=draft.text if draft else "",
        review_points=draft.open_points if draft else (),
        earlier=turn.desk.recent,
        question=turn.request.text,
    )
    reply = await turn.ask(ANSWER, question)
    doubts = await doubts_about(turn, reply.markdown, research)
    turn.post("answer", body=pages.cited_text(turn, reply.markdown, research, doubts))


async def show(turn: Turn, wanted: Routing) -> None:
    desk = turn.desk
    if wanted.show == "research" and not desk.research:
        turn.tell("notice.no_research")
    elif wanted.show == "research" or not (desk.draft or wanted.show):
        pages.post_research(turn, await turn.research())
    elif not _has_versions(turn, wanted.version):
        return
    elif wanted.show == "record":
        await signoff.send_record(turn)
    elif wanted.show is None or wanted.show == "draft":
        # Whoever clicks gets their own copy, so that the thread does not fill with them.
        reader = turn.sender if turn.request.action else None
        page = await pages.full_text(turn, await turn.draft(wanted.version))
        turn.post("draft", **page, private_to=reader)
    else:
        await signoff.send_file(turn, await turn.draft(wanted.version), wanted.show)


async def compare(turn: Turn, wanted: Routing) -> None:
    newest = turn.desk.version
    named = {number for number in (wanted.version, wanted.other_version) if number is not None}
    if len(named) < 2:
        named |= {newest} if named - {newest} else {max(1, newest - 1), newest}
    old, new = min(named), max(named)
    if not _has_versions(turn, old, new):
        return
    if body := await pages.difference(turn, await turn.draft(old), await turn.draft(new)):
        title = turn.text("title.compare", old=old, new=new)
        turn.post("answer", title=title, body=body, full_text=new)
    else:
        turn.tell("notice.no_difference", old=old, new=new)


def _has_versions(turn: Turn, *numbers: int | None) -> bool:
    """If not, says so."""
    missing = [number for number in numbers if not exists(turn, number)]
    if not turn.desk.draft:
        turn.tell("notice.no_draft")
    elif missing:
        turn.tell("notice.no_version", version=missing[0], newest=turn.desk.version)
    return bool(turn.desk.draft) and not missing


@stage
async def check(turn: Turn) -> None:
    """Reviews a draft that people wrote. The thread's own piece is left as it is."""
    drafts = [file for file in turn.request.attachments if is_draft(file.name)]
    if not drafts:
        turn.tell("source.attach_draft")
    for file in drafts:
        turn.begin(turn.text("progress.check", name=file.name))
        try:
            text = await read_draft(file.name, await turn.download(file))
        except UnreadableError as error:
            turn.post("notice", body=pages.unreadable_text(turn, {file.name: error.cause}))
            continue
        targets = [target for sentence in await sentences_of(text) for target in sentence.cites]
        evidence = Evidence(*await read_linked(targets, turn.fetch, folder=None))
        result = await audit(text, evidence, language=turn.desk.language, ask=turn.ask)
        body = pages.audit_text(turn, result)
        if not targets:
            body = f"{turn.text('source.no_links')}\n\n{body}"
        turn.post("answer", title=turn.text("title.check", name=file.name), body=body)
