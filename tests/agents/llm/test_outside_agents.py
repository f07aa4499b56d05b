import pytest
from aiohttp import web

from agents.editorial.model.draft import Opinion
from agents.errors import StepError
from agents.llm.a2a.client import LONGEST_OPINION
from bot.sandbox.serving import serving
from tests.agents.llm.roles import TOKEN, roles_served


def said(text):
    return {"messageId": "1", "role": "ROLE_AGENT", "parts": [{"text": text}]}


def task(state, text=""):
    return {"id": "1", "status": {"state": f"TASK_STATE_{state}", "message": said(text)}}


class Lawyer:
    def __init__(self):
        self.results = []
        self.tokens = []
        self.named = None

    async def start(self, stack):
        app = web.Application()
        app.router.add_get("/agent/.well-known/agent-card.json", self._card)
        app.router.add_post("/agent", self._answer)
        self.address = await stack.enter_async_context(serving(app)) + "/agent"
        return self

    async def _card(self, request):
        self.tokens.append(request.headers.get("Authorization"))
        url = self.named or self.address
        interface = {"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        return web.json_response({"name": "Legal", "supportedInterfaces": [interface]})

    async def _answer(self, request):
        self.tokens.append(request.headers.get("Authorization"))
        call = await request.json()
        return web.json_response(
            {"jsonrpc": "2.0", "id": call["id"], "result": self.results.pop(0)}
        )


@pytest.fixture
async def lawyer(stack):
    return await Lawyer().start(stack)


@pytest.fixture
def consult(open_models, lawyer):
    async def consult(**settings):
        roles = f"reviewer={lawyer.address}"
        models = open_models(copydesk_a2a_roles=roles, copydesk_a2a_token=TOKEN, **settings)
        [address] = models.outside_reviewers
        return await models.opinion(address, "# Pilots")

    return consult


async def test_an_outside_reviewer_answers_under_its_name_and_never_sees_our_token(consult, lawyer):
    lawyer.results = [{"message": said("Name no ship.")}]

    assert await consult() == Opinion(reviewer="Legal", text="Name no ship.")
    assert lawyer.tokens == [None, None]


async def test_its_own_token_stays_at_its_own_origin(consult, lawyer, stack):
    elsewhere = await Lawyer().start(stack)
    lawyer.named = elsewhere.address
    elsewhere.results = [{"message": said("Fine.")}]

    await consult(copydesk_a2a_outside_tokens=f"{lawyer.address}=theirs==")

    assert (lawyer.tokens, elsewhere.tokens) == (["Bearer theirs=="], [None])


async def test_a_slow_task_is_waited_for_and_a_long_answer_is_cut(consult, lawyer):
    lawyer.results = [{"task": task("WORKING")}, task("COMPLETED", "No. " * 50_000)]

    assert len((await consult()).text) == LONGEST_OPINION


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        ({"task": task("FAILED", "Out of order")}, "refused"),
        ({"message": said(" ")}, "malformed"),
        ({"message": 7}, "refused"),
    ],
)
async def test_what_is_not_an_opinion_is_a_failure(consult, lawyer, result, reason):
    lawyer.results = [result]

    with pytest.raises(StepError, match=reason):
        await consult()


async def test_another_copydesk_can_be_the_outside_reviewer(open_models):
    async with roles_served() as url:
        address = f"{url}/reviewer"
        models = open_models(
            copydesk_a2a_roles=f"reviewer={address}",
            copydesk_a2a_outside_tokens=f"{address}={TOKEN}",
        )

        opinion = await models.opinion(address, "# Pilots\n\nThey board at sea.")

    assert opinion.reviewer == "Copydesk reviewer"
    assert opinion.text.startswith("works:")
