"""From a brief to the research gate, and round again on notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents import intents
from agents.contract import Action
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research
from agents.errors import StepError
from agents.llm.jobs.router.brief import Understanding
from agents.render.research import summary_reply, update_reply
from agents.runtime.nodes import stage
from agents.stages.approval import gates, straight
from agents.stages.intake import bounds
from agents.stages.research.gathering import (
    Gathered,
    can_be_redone,
    completed,
    gather,
    with_findings,
)
from agents.stages.research.workers import look_into
from agents.stages.retry import resume
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger
from agents.state import Phase


@stage
async def research(turn: Turn, understood: Understanding) -> Change:
    """Reads the team's sources and looks into the topics, or into those that the notes change."""
    before = await turn.research()
    gathered = await gather(turn, before, understood)
    report = gathered.research.model_copy(update={"notes": (*before.notes, *turn.piece.notes)})
    if not report.findings and not report.can_be_written:
        raise StepError("no_topics")
    rulings = await bounds.with_wishes_applied(turn, _rulings(turn, before, gathered, understood))
    piece = await ledger.entered(turn, replace(turn.piece, brief=report.brief), rulings)
    after = turn.with_scope(report.scope).with_piece(piece)
    return await _present(after, before, report, Action.REVISE, rulings)


async def can_retry(turn: Turn, retry: intents.Retry) -> bool:
    """Whether this Retry is for research at the gate in which a topic failed or found nothing."""
    if turn.piece.phase is not Phase.RESEARCHED or retry.gate not in (None, turn.piece.gate):
        return False
    report = await turn.research()
    return report.summary is None and any(map(can_be_redone, report.findings))


@stage
async def retry_topics(turn: Turn) -> Change:
    turn.progress.begin(turn.text("progress.research"))
    turn, before = await bounds.heeded(turn), await turn.research()
    report = await with_findings(turn, before, await completed(turn, before.findings))
    return await _present(turn, before, report, Action.RETRY)


async def asks_only_to_search(turn: Turn) -> bool:
    """Whether the open gate asks only about the waiting searches, with nothing to write from."""
    report = await gates.offered_searches(turn)
    return bool(report and (turn.piece.draft or not report.can_be_written))


@stage
async def send_queries(turn: Turn, approval: intents.Search | intents.Approve) -> Change:
    """Runs the web searches that were waiting at the gate which this person had before them."""
    before = await gates.offered_searches(turn)
    if not before or approval.gate != turn.piece.gate or turn.request.by_timer:
        return turn.tell("notice.nothing_to_search", privately=True)
    turn = await bounds.heeded(turn)
    turn.progress.begin(turn.text("progress.research"))
    results = iter(await look_into(turn, turn.brief, [it for it in before.findings if it.unsent]))
    findings = [next(results) if found.unsent else found for found in before.findings]
    report = await with_findings(turn, before, findings)
    if not (parked := turn.state.waiting_for_search):
        return await _present(turn, before, report, Action.SEARCH)
    piece = replace(turn.piece, research=await turn.artifacts.put(report))
    return gates.used(turn, Action.SEARCH).then(await resume(turn.with_piece(piece), parked))


def _rulings(
    turn: Turn, before: Research, gathered: Gathered, understood: Understanding
) -> Iterator[Ruling]:
    """A note counts as applied only if it changed the findings, the brief or the sources."""
    after, waiting = gathered.research, turn.piece.waiting
    only_cause = len(waiting) == 1 and bool(before.findings)
    new_findings = _gist(before) != _gist(after)
    new_terms = before.brief.terms != turn.brief.terms or before.scope.roles != after.scope.roles
    new_terms |= understood.straight_to_draft
    for number, note in enumerate(turn.piece.notes):
        applied = (
            before.scope | waiting[number].sources != before.scope
            or (new_findings and (only_cause or number in gathered.notes_followed))
            or (new_terms and (only_cause or number in understood.notes_followed))
        )
        why = "" if applied else turn.text("ruling.for_the_writer")
        yield Ruling(note=note, applied=applied, why=why)


def _gist(research: Research) -> object:
    return [(found.topic, found.facts if found.from_given else ()) for found in research.findings]


async def _present(
    turn: Turn, before: Research, report: Research, asked_by: Action, rulings: Sequence[Ruling] = ()
) -> Change:
    """Shows the research in brief or, if people have seen an earlier form, what has changed."""
    if before.findings and before.summary is None and await gates.was_shown(turn):
        reply = update_reply(turn.language, before, report, rulings)
    else:
        reply = summary_reply(turn.language, report, rulings)
    piece = replace(turn.piece, research=await turn.artifacts.put(report))
    asked = gates.used(turn, asked_by).then(await gates.ask(turn, piece, reply))
    return straight.taken_up(turn, asked) if report.can_be_written else asked
