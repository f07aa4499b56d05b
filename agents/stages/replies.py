"""Replies that change nothing: an answer to a question, or something shown again."""

from agents.editorial.research import Research
from agents.llm.jobs import ANSWER, Question, Routing, TopicFacts
from agents.stages import pages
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
        review_points=draft.review.points if draft else (),
        earlier=turn.desk.recent,
        question=turn.request.text,
    )
    reply = await turn.ask(ANSWER, question)
    turn.post("answer", body=pages.cited_text(turn, reply.markdown, research))


async def show(turn: Turn, wanted: Routing) -> None:
    desk = turn.desk
    if wanted.show == "research" or not (desk.draft or wanted.show):
        pages.post_research(turn, await turn.research())
    elif not desk.draft:
        turn.tell("notice.no_draft")
    elif wanted.version is not None and not 1 <= wanted.version <= desk.version:
        turn.tell("notice.no_version", version=wanted.version, newest=desk.version)
    else:
        draft = await turn.draft(wanted.version)
        research = await turn.shelf.get(Research, draft.research)
        if wanted.show == "file":
            title = turn.text("title.file", version=draft.number)
            turn.post("answer", title=title, file=pages.markdown_file(turn, draft, research))
        else:
            pages.post_draft(turn, draft, research)
