"""Which part of the stand-in does which job."""

from collections.abc import Callable
from typing import Any

from agents.editorial.model.value import Value
from bot.sandbox.model import (
    amending,
    briefing,
    companions,
    drafting,
    house_style,
    judging,
    researching,
    routing,
    writing,
)

ANSWERS: dict[str, Callable[[Any], Value]] = {
    "route": routing.route,
    "bounds": briefing.bounds,
    "brief": briefing.brief,
    "style": house_style.style,
    "settle": briefing.settle,
    "vouch": briefing.vouch,
    "read": researching.read,
    "edit": writing.edit,
    "plan": researching.plan,
    "split": researching.split,
    "aggregate": writing.aggregate,
    "research": researching.research,
    "write": drafting.write,
    "translate": companions.translate,
    "adapt": companions.adapt,
    "fix": writing.fix,
    "judge": judging.judge,
    "revise": writing.revise,
    "handover": amending.handover,
    "amend": amending.amend,
    "skim": writing.skim,
    "locate": writing.locate,
    "review": writing.review,
    "answer": writing.answer,
}
