"""Replies that change nothing: an answer to a question, or something shown again."""

from agents.llm.jobs import ANSWER, Question, Routing, TopicFacts
from agents.sources.drafts import is_draft, read_draft
from agents.sources.linked import read_linked
from agents.sources.reading import UnreadableError
from agents.stages import pages
from agents.stages.audit import Evidence, audit, sentences_of
from agents.stages.lookup import doubts_about
from agents.stages.nodes import stage
from agents.stages.turn import Turn


@stage
async def answer(turn: Turn) -> None:
    research = await turn.research()
    draft = await turn.draft() if turn.desk.draft else None
    question = Question(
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
    elif not desk.draft:
        turn.tell("notice.no_draft")
    elif wanted.version is not None and not 1 <= wanted.version <= desk.version:
        turn.tell("notice.no_version", version=wanted.version, newest=desk.version)
    else:
        draft = await turn.draft(wanted.version)
        research = await turn.research(behind=draft)
        if wanted.show == "file":
            title = turn.text("title.file", version=draft.number)
            turn.post("answer", title=title, file=pages.markdown_file(turn, draft, research))
        else:
            pages.post_draft(turn, draft, research)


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
