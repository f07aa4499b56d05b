"""The team's own draft becomes version 1 as it is, and their request its first note."""

from dataclasses import replace

from agents import intents
from agents.contract import Action, Request
from agents.editorial.export.prepared import plain_title
from agents.editorial.model.brief import Brief, Terms
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.formats import Format, Length, Rules
from agents.editorial.model.origin import Origin
from agents.editorial.model.research import Scope
from agents.render.text import unreadable_notice
from agents.runtime.nodes import stage
from agents.sources.files.readers import UnreadableError
from agents.stages.approval import gates
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.review import review
from agents.stages.intake import new_sources, new_topic
from agents.stages.own_draft.checks import check_apart, check_piece
from agents.stages.own_draft.finding import FoundDrafts, GivenDraft, find
from agents.stages.turn import Change, Turn
from agents.stages.versioning import showing, versions
from agents.stages.versioning.comments import comment_notes


@stage
async def take(turn: Turn) -> Change:
    """Makes the given draft version 1. Several, or one beside another piece, are only checked."""
    request, only_checks = turn.request, isinstance(turn.request.intent, intents.Check)
    # The links of a pasted draft are no sources, so the message is read once that is out of it.
    files = await new_sources.take_sources(turn.about(request.model_copy(update={"text": ""})))
    try:
        found = await find(turn.after(files))
        file = found.drafts[0].file if found.drafts else None
        comments = await comment_notes(turn, file) if file and not only_checks else ()
    except UnreadableError as error:
        return turn.change(unreadable_notice(turn.language, {turn.text("own.draft"): error.cause}))
    rest = {"text": found.request, "attachments": (), "discussion": (), "open_elsewhere": ()}
    note = request.model_copy(update=rest).meaning(intents.Revise())
    if refusal := new_sources.too_many_sources(turn.about(note)):
        return refusal
    given = files.then(await new_sources.take_sources(turn.after(files).about(note)))
    asked = found.asked.model_copy(update={"change": False}) if only_checks else found.asked
    if not (asked.change or asked.companion or asked.opinion or comments):
        asked = asked.model_copy(update={"check": True})
    ready = await _with_drafts(turn.after(given), found.drafts)
    wants_report = asked.check or asked.opinion

    if not found.drafts and not turn.piece.draft:
        return given.then(ready.tell("own.missing"))
    if not found.drafts:
        change = await check_piece(ready, asked) if wants_report else ready.change()
    elif turn.piece.draft or len(found.drafts) > 1:
        replies = await check_apart(ready, found.drafts) if wants_report else []
        told = turn.tell("own.one_draft") if asked.change else turn.change()
        return turn.change(*given.effects, *replies).then(told)
    else:
        change = await _first_version(ready, replace(found, asked=asked), note)
        change = replace(change, next_requests=comments)
        if asked.companion and not asked.change:
            # Now that there is a version, the router reads the same words as a request for one.
            again = note.model_copy(update={"id": f"{note.id}-companion", "intent": None})
            change = change.followed_by(again)
    return given.then(change.followed_by(note) if asked.change else change)


async def _with_drafts(turn: Turn, drafts: list[GivenDraft]) -> Turn:
    """The turn with the drafts in that role, so that none of them backs a claim."""
    scope = turn.state.scope
    for draft in drafts:
        pages = (await turn.pages_by_name(scope.given)).items()
        # The discussion that a draft was posted in is no source for it.
        others = {
            key: scope.given[key] for key, it in pages if draft.markdown.strip() not in it.text
        }
        key = draft.address or draft.name
        page = Page(source=Source(address=draft.name, title=draft.name), text=draft.markdown)
        own = Scope(given={key: await turn.steps.put(page)}, roles={key: "draft"})
        scope = scope.model_copy(update={"given": others}) | own
    return turn.with_scope(scope)


async def _first_version(turn: Turn, found: FoundDrafts, note: Request) -> Change:
    [draft], asked, author = found.drafts, found.asked, turn.request.author.label
    terms = Terms(about=plain_title(draft.markdown) or draft.name)
    piece = replace(
        turn.piece,
        brief=Brief(subject=note.text, authors=(author,), terms=terms),
        format=await turn.artifacts.put(_format(turn.about(note))),
        asked=False,
    )
    turn = turn.with_piece(piece)
    origin = Origin(
        name=draft.name,
        author=author,
        converted=draft.converted,
        crlf=draft.crlf,
        checked=asked.check,
        reviewed=asked.opinion,
    )
    turn.progress.begin(turn.text("progress.check", name=draft.name))
    proposal = Proposal(draft.markdown, await turn.research(), by_people=True, first_of=origin)
    first = (await review(turn, proposal)).model_copy(update={"uploaded_by": author})
    if not asked.change:
        return await versions.add_version(turn, first, ())
    piece = replace(await versions.with_version(turn, first, ()), shown=1, gate=None)
    shown = [await showing.in_full(turn, first)] if draft.converted else []
    return gates.used(turn, Action.REVISE).then(turn.change(*shown, piece=piece))


def _format(turn: Turn) -> Format:
    """The format that the request names. Otherwise the draft's shape and voice are its author's."""
    usual = new_topic.format_in(turn).model_copy(update={"research": True})
    if new_topic.format_named(turn):
        return usual
    return Format(
        name="draft",
        description="The team's own text.",
        audience="Those whom its author wrote for.",
        voice="The author's.",
        outline=("As the author has it.",),
        length=Length(),
        rules=Rules(banned_phrases=usual.rules.banned_phrases),
    )
