"""Every way that a text becomes the next version: written, uploaded, or brought back."""

import asyncio
from collections.abc import Callable

from agents.contract import Action
from agents.editorial.document import article
from agents.editorial.document.markdown import MARKER
from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.edition import Edition
from agents.editorial.model.notes import Ruling, statements
from agents.llm.jobs import Routing
from agents.runtime.nodes import stage
from agents.sources.files.drafts import is_draft
from agents.sources.files.reading import UnreadableError
from agents.sources.files.uploads import read_edit
from agents.stages import pages
from agents.stages.gates import open_gate
from agents.stages.proposal import Proposal
from agents.stages.review import review
from agents.stages.router import note_from
from agents.stages.turn import Turn
from agents.state import Phase


def begin(turn: Turn) -> None:
    title = turn.text("progress.draft", version=turn.desk.version + 1)
    turn.begin(title, [turn.text("progress.write"), turn.text("progress.review")])
    turn.mark(0, "running")


async def propose(
    turn: Turn, proposal: Proposal, rulings: Callable[[str], tuple[Ruling, ...]], **facts: object
) -> None:
    """Reviews a text and presents it, unless it turns out to be the version before.

    `rulings` says what became of the notes, given the text as the checks have left it.
    """
    before = proposal.before
    turn.mark(0, "done")
    if not before or proposal.text != before.text:
        turn.mark(1, "running")
        draft = await review(turn, proposal)
        turn.mark(1, "done")
        if not before or draft.text != before.text:
            return await _present(turn, draft.model_copy(update=facts), before, rulings(draft.text))
    why = turn.text("ruling.failed_checks")
    undone = (
        Ruling(note=each.note, applied=False, why=each.why or why) for each in rulings(before.text)
    )
    return await _let_stand(turn, tuple(undone))


@stage
async def take_upload(turn: Turn) -> None:
    """An editor's file is the next version as it is. It is reviewed, and never mended."""
    files = [file for file in turn.request.attachments if is_draft(file.name)]
    if len(files) != 1:
        return turn.tell("notice.one_upload")

    before = base = await turn.draft()

    async def piece_of(number: int | None) -> Edition:
        nonlocal base
        base = await turn.draft(number if exists(turn, number) else None)
        return await turn.piece(base)

    try:
        text = await read_edit(files[0].name, await turn.download(files[0]), piece_of)
    except UnreadableError as error:
        return turn.post("notice", body=pages.unreadable_text(turn, {files[0].name: error.cause}))
    if text == before.text:
        return turn.tell("notice.same_upload", version=before.number)
    turn.decide(turn.desk.gate, Action.REVISE)
    begin(turn)
    written = await asyncio.to_thread(lambda: set(statements(text)) - set(statements(base.text)))
    own_words = (*base.own_words, *sorted(written))
    proposal = Proposal(text, await turn.research(), before, own_words, by_people=True)
    author = note_from(turn.request).author
    return await propose(turn, proposal, lambda _: (), uploaded_by=author, based_on=base.number)


async def restore(turn: Turn, routing: Routing) -> None:
    """Going back makes a new version, so that the ones in between are kept."""
    number = turn.desk.version - 1 if routing.version is None else routing.version
    if not exists(turn, number):
        return turn.tell("notice.no_version", version=number, newest=turn.desk.version)
    before, old = await turn.draft(), await turn.draft(number)
    if old.text == before.text:
        return turn.tell("notice.no_difference", old=number, new=before.number)
    turn.decide(turn.desk.gate, Action.REVISE)
    changes = {
        "restores": number,
        "uploaded_by": None,
        "based_on": None,
        "research": turn.desk.research,
    }
    rulings = (Ruling(note=note_from(turn.request), applied=True),)
    return await _present(turn, old.model_copy(update=changes), before, rulings)


def exists(turn: Turn, number: int | None) -> bool:
    return number is None or 1 <= number <= turn.desk.version


async def _present(
    turn: Turn, draft: Draft, before: Draft | None, rulings: tuple[Ruling, ...]
) -> None:
    number = turn.desk.version + 1
    applied = (each.note.text for each in rulings if each.applied and not draft.restores)
    draft = draft.model_copy(
        update={
            "number": number,
            "previous": turn.desk.draft,
            "made_at": turn.request.sent_at,
            "wishes": (*draft.wishes, *applied)[-WISHES_KEPT:],
        }
    )
    page = await pages.new_version(turn, draft, before, rulings)
    place, ledger = await turn.shelf.put(draft), await turn.entry(number, rulings=rulings)
    # Nothing is awaited from here on, so Stop finds the version either whole or not begun.
    turn.settle(rulings, ledger)
    title = MARKER.sub("", article.title(draft.text))[:200]
    turn.update(
        phase=Phase.DRAFTED, draft=place, version=number, research=draft.research, title=title
    )
    turn.post("draft", **page)
    pages.post_review(turn, draft, open_gate(turn))


async def _let_stand(turn: Turn, rulings: tuple[Ruling, ...]) -> None:
    version = turn.desk.version
    turn.settle(rulings, await turn.entry(version, rulings=rulings))
    body = (
        f"{turn.text('notice.unchanged', version=version)}\n\n{pages.rulings_text(turn, rulings)}"
    )
    turn.post(
        "notice", body=body, gate=open_gate(turn) if turn.desk.phase is Phase.DRAFTED else None
    )
