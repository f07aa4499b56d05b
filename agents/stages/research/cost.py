"""Whether a fan-out fits the budgets, before its first search."""

from collections.abc import Sequence

from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.llm.job import BYTES_PER_TOKEN
from agents.llm.jobs.researcher.research import RESEARCH, ResearchInput
from agents.stages.research.read import has_sources
from agents.stages.research.workers import FIRST_LOOK_BYTES
from agents.stages.turn import Turn

_USUALLY_READ = FIRST_LOOK_BYTES * 3 // 4


async def afford_tasks(turn: Turn, tasks: Sequence[Topic]) -> None:
    """Raises OverBudget if they do not fit. A fan-out that has begun is not estimated again,
    since only a task's search can tell whether it is paid for."""
    pages = _USUALLY_READ // BYTES_PER_TOKEN if has_sources(turn) else 0

    async def check() -> Value:
        calls = ((RESEARCH, ResearchInput(subject="", topic=it, passages=None)) for it in tasks)
        await turn.steps.afford(calls, lambda tokens: tokens + pages)
        return Value()

    await turn.steps.once(Value, ("fan-out fits", turn.request.id), check)
