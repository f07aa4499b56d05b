"""Keeps the judge's answers from one version to the next, while the sources stay the same."""

from collections.abc import Mapping

from agents.editorial.model.evidence import Page
from agents.editorial.model.value import Ref, Value, fingerprint
from agents.llm.jobs.reviewer.judge import JUDGE
from agents.stages.checking.answers import Answer
from agents.stages.drafting.proposal import Proposal
from agents.stages.turn import Turn

Links = Mapping[str, Ref[Page]]


class _Judged(Value):
    answers: dict[str, Answer]


async def on_the_version_before(turn: Turn, proposal: Proposal, links: Links) -> dict[str, Answer]:
    if not proposal.before:
        return {}
    found = await turn.artifacts.find(_Judged, _name(turn, proposal, links, proposal.before.text))
    return dict(found.answers) if found else {}


async def keep(
    turn: Turn, proposal: Proposal, links: Links, text: str, answers: Mapping[str, Answer]
) -> None:
    if answers:
        name = _name(turn, proposal, links, text)
        await turn.artifacts.save(name, _Judged(answers=dict(answers)))


def _name(turn: Turn, proposal: Proposal, links: Links, text: str) -> str:
    judge = JUDGE.prompt, turn.services.models.identity(JUDGE.role)
    sources = (
        *turn.state.scope.sources,
        *links.values(),
        proposal.research.model_dump_json(include={"findings"}),
    )
    reading = str(proposal.origin), str(turn.reaches_outsiders)
    return f"step/{fingerprint(text, *judge, *sources, *reading)}"
