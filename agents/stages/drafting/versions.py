"""Every way that a text becomes the next version: written, uploaded, or brought back."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.document import article
from agents.editorial.document.markdown import MARKER
from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.edition import Edition
from agents.editorial.model.notes import Ruling, statements
from agents.render.drafts import rulings_list
from agents.render.text import paragraphs, unreadable_notice
from agents.runtime.nodes import stage
from agents.sources.files.drafts import is_draft
from agents.sources.files.reading import UnreadableError
from agents.sources.files.uploads import read_edit
from agents.stages import ledger
from agents.stages.approval import gates
from agents.stages.drafting import showing
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.review import review
from agents.stages.turn import Change, Turn
from agents.state import Phase, note_in


def begin_progress(turn: Turn) -> None:
    title = turn.text("progress.draft", version=turn.piece.version + 1)
    turn.progress.begin(title, [turn.text("progress.write"), turn.text("progress.review")])
    turn.progress.mark(0, "running")


async def reviewed(turn: Turn, proposal: Proposal) -> Draft:
    """The text after its checks and review. One that has not changed needs neither."""
    turn.progress.mark(0, "done")
    if proposal.before and proposal.text == proposal.before.text:
        return proposal.before
    turn.progress.mark(1, "running")
    draft = await review(turn, proposal)
    turn.progress.mark(1, "done")
    return draft


async def add_version(
    turn: Turn, draft: Draft, rulings: Sequence[Ruling], asked_by: Action = Action.REVISE
) -> Change:
    followed = (it.note.text for it in rulings if it.applied or it.partly or not turn.piece.draft)
    draft = draft.model_copy(
        update={
            "number": turn.piece.version + 1,
            "previous": turn.piece.draft,
            "made_at": turn.request.sent_at,
            "wishes": (*draft.wishes, *(() if draft.restores else followed))[-WISHES_KEPT:],
        }
    )
    piece = replace(
        turn.piece,
        draft=await turn.artifacts.put(draft),
        version=draft.number,
        research=draft.research,
        title=MARKER.sub("", article.title(draft.text))[:200],
    )
    piece = await ledger.entered(turn, piece, rulings)
    shown = await showing.present(turn, piece, draft, rulings, since=showing.last_shown(turn))
    return gates.used(turn, asked_by).then(shown)


async def let_stand(turn: Turn, rulings: Sequence[Ruling]) -> Change:
    """Ends a round that changed nothing, and asks again about the version that there is."""
    piece = await ledger.entered(turn, turn.piece, rulings)
    unchanged = turn.text("notice.unchanged", version=piece.version)
    reply = turn.reply("notice", paragraphs(unchanged, rulings_list(turn.language, rulings)))
    if piece.phase is Phase.APPROVED:
        return turn.change(reply, piece=piece)
    if showing.last_shown(turn) < piece.version:
        return turn.change(reply).then(await showing.present(turn, piece, await turn.draft()))
    return gates.used(turn, Action.REVISE).then(await gates.ask(turn, piece, reply))


async def take_upload(turn: Turn, upload: intents.UploadEdit) -> Change:
    """An editor's file is the next version as it is. Their message may be a note on it."""
    change = await _version_from_file(turn)
    if not upload.also_a_note:
        return change
    note = turn.request.model_copy(update={"attachments": ()})
    return change.followed_by(note.meaning(intents.Revise()))


@stage
async def _version_from_file(turn: Turn) -> Change:
    files = [file for file in turn.request.attachments if is_draft(file.name)]
    if len(files) != 1:
        return turn.tell("notice.one_upload")

    before = base = await turn.draft()

    async def edition_of(number: int | None) -> Edition:
        nonlocal base
        base = await turn.draft(number if showing.has_version(turn, number) else None)
        return await showing.edition_of(turn, base)

    try:
        text = await read_edit(files[0].name, await turn.download(files[0]), edition_of)
    except UnreadableError as error:
        return turn.change(unreadable_notice(turn.language, {files[0].name: error.cause}))
    if text == before.text:
        return turn.tell("notice.same_upload", version=before.number)
    begin_progress(turn)
    written = await asyncio.to_thread(lambda: set(statements(text)) - set(statements(base.text)))
    own_words = (*base.own_words, *sorted(written))
    proposal = Proposal(text, await turn.research(), before, own_words, by_people=True)
    facts = {"uploaded_by": turn.request.author.label, "based_on": base.number}
    return await add_version(turn, (await reviewed(turn, proposal)).model_copy(update=facts), ())


async def restore(turn: Turn, wanted: intents.Restore) -> Change:
    """Going back makes a new version, so that the ones in between are kept."""
    number = turn.piece.version - 1 if wanted.version is None else wanted.version
    if missing := showing.no_such_version(turn, number):
        return missing
    before, old = await turn.draft(), await turn.draft(number)
    if old.text == before.text:
        return turn.tell("notice.no_difference", old=number, new=before.number)
    changes = {
        "restores": number,
        "uploaded_by": None,
        "based_on": None,
        "research": turn.piece.research,
    }
    ruling = Ruling(note=note_in(turn.request), applied=True)
    return await add_version(turn, old.model_copy(update=changes), [ruling])
