"""Someone stands behind flagged sentences, which are then theirs by name."""

from agents.editorial.document.display.escaping import plain
from agents.editorial.model.audit import OwnStatement
from agents.editorial.model.finding import NOT_BACKED
from agents.llm.jobs.router.vouch import VOUCH, VouchInput
from agents.render.text import bullets, markdown, paragraphs
from agents.runtime.nodes import stage
from agents.stages.approval import gates, rights
from agents.stages.checking.audit import sentences_of
from agents.stages.drafting.review import audit_again
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing, versions
from agents.state import Phase

_VOUCHABLE = {*NOT_BACKED, "unchecked"}
"""A citation that leads nowhere is mended, not vouched for."""


@stage
async def vouch(turn: Turn) -> Change:
    if missing := showing.no_such_version(turn):
        return missing
    if turn.piece.phase is Phase.APPROVED:
        return turn.tell("notice.already_approved", privately=True, version=turn.piece.version)
    if rights.is_unlisted_guest(turn):
        return turn.tell("notice.guest", privately=True)
    if rights.by_timer(turn) or not gates.is_under(turn.request.seen_gate, turn.piece.version):
        return turn.tell("notice.vouch_too_late", privately=True, version=turn.piece.version)
    draft, author = await turn.draft(), turn.request.author.label
    doubted = [it.text for it in draft.audit.open_findings if it.rule in _VOUCHABLE]
    doubted += [it.text for it in draft.audit.to_vouch]
    flagged = dict(enumerate(dict.fromkeys(doubted), 1))
    if not flagged:
        return turn.tell("notice.nothing_flagged", version=draft.number)
    given = VouchInput(flagged=flagged, earlier=turn.state.recent, message=turn.request.text)
    meant = dict.fromkeys(flagged[n] for n in (await turn.steps.ask(VOUCH, given)).sentences)
    if not (own := [OwnStatement(text=text, by=author) for text in meant]):
        return turn.tell("notice.nothing_to_vouch")
    cited = any(it.cites_itself for it in await sentences_of(draft.text) if it.text in meant)
    body = paragraphs(
        markdown(turn.language, "notice.vouched", author=author),
        bullets(map(plain, meant)),
        turn.text("notice.vouched_against_source") if cited else "",
    )
    told = turn.reply("notice", body)
    audit = await audit_again(turn, draft, own)
    piece = await ledger.entered(turn, turn.piece, [ledger.as_applied(turn)])
    return turn.change(told).then(await versions.with_audit(turn, piece, audit))
