"""People talking to the flow directly, with no Slack in between."""

import asyncio
import itertools
import json

from agents.contract import Action, Attachment, CloseGate, Controls, Person, Publish, Request
from agents.intents import Export

TOPIC = "How do small harbours schedule pilots?"
JAPANESE_TOPIC = "小さな港は水先人をどう手配しているか"
EDITOR = Person(id="UEDITOR", name="editor")
COLLEAGUE = Person(id="UCOLLEAGUE", name="colleague")


class Conversation:
    def __init__(self, runner, sessions, artifacts):
        self.runner, self.sessions, self.artifacts = runner, sessions, artifacts
        self.id = "thread"
        self.requests = []
        self.replies = []
        self.decisions = []
        self.publications = []
        self.progress = []
        self.files = {}
        self._numbers = itertools.count(1)

    def last(self, kind):
        return [reply for reply in self.replies if reply.kind == kind][-1]

    @property
    def gate(self):
        gates = [reply.gate for reply in self.replies if reply.gate]
        return next((gate.id for gate in reversed(gates) if gate.asks_approval), None)

    def request(self, text="", *, by=EDITOR, **fields):
        """With `action`, it is a click on that button of the newest gate, or of `gate`."""
        gate, action = fields.pop("gate", self.gate), fields.pop("action", None)
        fields |= {"intent": Action(action).intent(gate)} if action else {"seen_gate": gate}
        return Request(id=f"r{next(self._numbers)}", author=by, text=text, **fields)

    def controls(self):
        return Controls(self.progress.append)

    async def send(self, request, controls=None):
        outcome = await self.runner.take_turn(self.id, request, controls or self.controls())
        self.requests.append(request)
        self.replies += outcome.replies
        self.decisions += [it for it in outcome.effects if isinstance(it, CloseGate)]
        self.publications += [it for it in outcome.effects if isinstance(it, Publish)]
        return outcome.replies

    async def say(self, text, **fields):
        return await self.send(self.request(text, **fields))

    async def mention(self, text=TOPIC, **fields):
        return await self.say(text, addressed=True, **fields)

    async def upload(self, name, text, **fields):
        async def download(_):
            return text.encode() if isinstance(text, str) else text

        request = self.request(attachments=(Attachment(id=name, name=name),), **fields)
        return await self.send(request, Controls(download=download))

    async def attach(self, text, files, **fields):
        """Mentions the desk with these files, given as text or bytes by name."""

        async def download(file):
            content = self.files[file.name]
            return content.encode() if isinstance(content, str) else content

        self.files |= files
        attached = tuple(Attachment(id=f"{len(self.requests)}{name}", name=name) for name in files)
        request = self.request(text, attachments=attached, addressed=True, **fields)
        return await self.send(request, Controls(self.progress.append, download=download))

    async def record(self):
        [answer] = await self.say("", intent=Export(file="record"))
        return json.loads(answer.file.content)

    async def text(self):
        return (await self.say("show the draft"))[0].body

    async def click(self, reply, action, text="", **fields):
        assert action in reply.gate.actions
        return await self.say(text, action=action, gate=reply.gate.id, **fields)

    async def reach_draft(self, topic=TOPIC):
        await self.mention(topic)
        await self.click(self.last("research"), "approve")
        return self.last("review")

    async def state(self):
        listed = await self.sessions.list_sessions(app_name="copydesk")
        return next(session.state for session in listed.sessions if session.id == self.id)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
