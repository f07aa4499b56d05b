"""How a text becomes the next version, and how an old one is brought back."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.checks.details import with_details_checked
from agents.editorial.document import article
from agents.editorial.document.images import shown_images
from agents.editorial.document.parser import MARKER
from agents.editorial.model.audit import Audit
from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.merge import Wording
from agents.editorial.model.notes import Note, Ruling
from agents.editorial.model.value import fingerprint
from agents.editorial.notes import statements
from agents.render.reviews import review_reply
from agents.render.text import paragraphs, rulings_list
from agents.stages.approval import gates
from agents.stages.companions import review as companion
from agents.stages.drafting.backing.evidence import cited_passages, sources_have_changed
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.review import audit_again, review
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing
from agents.state import Phase, Piece

_OF_ONE_VERSION = {
    "uploaded_by": None,
    "based_on": None,
    "merged": False,
    "restores": None,
    "reasons": (),
}
"""The fields that say how a version came about, which one with the same text does not inherit."""


def begin_progress(turn: Turn, *, with_edit: bool = False) -> None:
    title = turn.text("progress.draft", version=turn.piece.version + 1)
    title = f"{turn.label} · {title}" if turn.piece.companion else title
    steps = ("write", "edit", "review") if with_edit else ("write", "review")
    turn.progress.begin(title, (turn.text(f"progress.{step}") for step in steps))
    turn.progress.advance()


async def reviewed(turn: Turn, proposal: Proposal) -> Draft:
    """The text after its checks and review. One that has not changed needs neither."""
    if proposal.before and proposal.text == proposal.before.text:
        turn.progress.end_early()
        return proposal.before.model_copy(update=_OF_ONE_VERSION)
    turn.progress.advance()
    draft = await (companion.review if turn.piece.companion else review)(turn, proposal)
    turn.progress.advance()
    return draft


async def written_by_people(turn: Turn, text: str, edits: Sequence[tuple[str, Wording]]) -> Draft:
    """The text, reviewed but not fixed. Each edit is what someone found, and what they left."""

    def written() -> Iterator[Note]:
        for old, new in edits:
            for words in sorted(set(statements(new.text)) - set(statements(old))):
                yield Note(id=fingerprint(words, length=7), author=new.by, text=words)

    begin_progress(turn)
    before, stated = await turn.draft(), await asyncio.to_thread(lambda: tuple(written()))
    own_words = (*before.own_words, *(note.text for note in stated))
    research = await turn.research()
    return await reviewed(
        turn, Proposal(text, research, before, own_words, by_people=True, stated=stated)
    )


def with_images(turn: Turn, draft: Draft) -> Draft:
    """The draft with those of the thread's images that its text refers to."""
    attached = turn.state.scope.images
    images = {name: attached[name] for name in shown_images(draft.text, attached)}
    return draft.model_copy(update={"images": images})


async def add_version(
    turn: Turn,
    draft: Draft,
    rulings: Sequence[Ruling],
    asked_by: Action = Action.REVISE,
    *,
    as_wishes: bool = True,
) -> Change:
    piece = await with_version(turn, draft, rulings, as_wishes=as_wishes)
    draft = await turn.with_piece(piece).draft()
    shown = await showing.present(turn, piece, draft, rulings, since=showing.last_shown(turn))
    return gates.used(turn, asked_by).then(shown)


async def with_version(
    turn: Turn, draft: Draft, rulings: Sequence[Ruling], *, as_wishes: bool = True
) -> Piece:
    """The piece with the draft as its newest version, which has yet to be shown."""
    followed = (it.note.text for it in rulings if it.applied or it.partly or not turn.piece.draft)
    draft = with_images(turn, draft)
    audit = await asyncio.to_thread(with_details_checked, draft.audit, draft, turn.language)
    draft = draft.model_copy(
        update={
            "audit": audit,
            "number": turn.piece.version + 1,
            "previous": turn.piece.draft,
            "made_at": turn.request.sent_at,
            "wishes": (*draft.wishes, *(followed if as_wishes else ()))[-WISHES_KEPT:],
        }
    )
    piece = replace(
        turn.piece,
        draft=await turn.artifacts.put(draft),
        brief=turn.brief.model_copy(update={"terms": draft.terms}),
        straight=None,
        version=draft.number,
        research=draft.research,
        companion=(made := turn.piece.companion) and replace(made, made_from=draft.made_from or 0),
        title=MARKER.sub("", article.unheaded_title(draft.text) or article.title(draft.text))[:200],
    )
    return await ledger.entered(turn, piece, rulings)


async def let_stand(turn: Turn, rulings: Sequence[Ruling], audit: Audit | None = None) -> Change:
    """Ends a round that changed no text, and asks again about the version that there is.

    `audit` is how that version stands now, if the round has changed its sources or its length.
    """
    piece = await ledger.entered(turn, turn.piece, rulings)
    unchanged = turn.text("notice.unchanged", version=piece.version)
    reply = turn.reply("notice", paragraphs(unchanged, rulings_list(turn.language, rulings)))
    if piece.phase is Phase.APPROVED:
        return turn.change(reply, piece=piece)
    known = (await turn.draft()).audit
    has_review = gates.is_under(piece.gate, piece.version)
    if showing.last_shown(turn) < piece.version or not has_review or audit not in (None, known):
        asked = turn.change(reply).then(await with_audit(turn, piece, audit or known))
    else:
        asked = await gates.ask(turn, piece, reply)
    return gates.used(turn, Action.REVISE).then(asked)


async def with_audit(turn: Turn, piece: Piece, audit: Audit) -> Change:
    """Gives the newest version another audit, and asks again under its review."""
    draft = (await turn.draft()).model_copy(update={"audit": audit})
    piece = replace(piece, draft=await turn.artifacts.put(draft))
    if showing.last_shown(turn) < piece.version:
        return await showing.present(turn, piece, draft)
    return await gates.ask(turn, piece, review_reply(turn.language, draft))


async def restore(turn: Turn, wanted: intents.Restore) -> Change:
    """Brings an old version back as a new one, so that those in between are kept."""
    number = turn.piece.version - 1 if wanted.version is None else wanted.version
    if missing := showing.no_such_version(turn, number):
        return missing
    before, old = await turn.draft(), await turn.draft(number)
    if with_images(turn, old).reads_as(before):
        return turn.tell("notice.no_difference", old=number, new=before.number)
    changes: dict[str, object] = {
        **_OF_ONE_VERSION,
        "restores": number,
        "origin": before.origin,
        "research": turn.piece.research,
        "passages": cited_passages(old.text, await turn.passages_of(old)),
        "passed_over": before.passed_over,
    }
    flagged = {finding.text for finding in old.audit.open_findings}
    vouched = [each for each in before.audit.own if each.text in flagged]
    restyled = old.audit.house_style != turn.style.entries or old.origin != before.origin
    if vouched or restyled or (not old.made_from and await sources_have_changed(turn, old)):
        turn.progress.begin(turn.text("progress.review"))
        changes["audit"] = await audit_again(
            turn, old.model_copy(update={"origin": before.origin}), vouched
        )
    ruling = ledger.as_applied(turn)
    return await add_version(turn, old.model_copy(update=changes), [ruling], as_wishes=False)
