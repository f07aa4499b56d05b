"""The list of all jobs, for the A2A server and the stand-in model."""

from agents.llm.jobs.planner.plan import PLAN
from agents.llm.jobs.planner.split import SPLIT
from agents.llm.jobs.researcher.read import READ
from agents.llm.jobs.researcher.research import RESEARCH
from agents.llm.jobs.reviewer.edit import EDIT
from agents.llm.jobs.reviewer.judge import JUDGE
from agents.llm.jobs.reviewer.review import REVIEW
from agents.llm.jobs.router.bounds import BOUNDS
from agents.llm.jobs.router.brief import BRIEF
from agents.llm.jobs.router.handover import HANDOVER
from agents.llm.jobs.router.locate import LOCATE
from agents.llm.jobs.router.route import ROUTE
from agents.llm.jobs.router.settle import SETTLE
from agents.llm.jobs.router.skim import SKIM
from agents.llm.jobs.router.style import STYLE
from agents.llm.jobs.router.vouch import VOUCH
from agents.llm.jobs.writer.adapt import ADAPT
from agents.llm.jobs.writer.aggregate import AGGREGATE
from agents.llm.jobs.writer.amend import AMEND
from agents.llm.jobs.writer.answer import ANSWER
from agents.llm.jobs.writer.fix import FIX
from agents.llm.jobs.writer.revise import REVISE
from agents.llm.jobs.writer.translate import TRANSLATE
from agents.llm.jobs.writer.write import WRITE

JOBS = (
    *(ROUTE, BOUNDS, BRIEF, HANDOVER, LOCATE, SETTLE, SKIM, STYLE, VOUCH),
    *(PLAN, SPLIT),
    *(READ, RESEARCH),
    *(WRITE, FIX, REVISE, AMEND, ANSWER, AGGREGATE, TRANSLATE, ADAPT),
    *(EDIT, JUDGE, REVIEW),
)
