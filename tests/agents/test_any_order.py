"""No order of clicks, notes, uploads and retries signs off an unseen text or loses a note."""

import json
import random

import pytest

from agents.contract import Action, Attachment, Controls, Halt
from agents.editorial.model.edition import digest
from bot.sandbox.model import Fault
from tests.agents.conversation import COLLEAGUE, EDITOR

STEPS = 14


class Crowd:
    """People act on what they saw some time ago, and their requests queue up."""

    def __init__(self, thread, model, seed):
        self.thread, self.model, self.random = thread, model, random.Random(seed)
        self.queue, self.notes, self.uploads = [], [], {}
        self.signed = []

    def act(self, step):
        thread, choose = self.thread, self.random.choice
        by = choose([EDITOR, COLLEAGUE])
        gates = [section.gate for section in thread.sections if section.gate]
        recent = choose([gates[-1], gates[-1], choose(gates)])
        match choose(["click", "click", "yes", "note", "note", "upload", "back", "retry", "stop"]):
            case "click":
                action = choose(recent.actions)
                text = f"end with: Note {step}x." if action is Action.REVISE else ""
                request = thread.request(text, by=by, action=action, gate=recent.id)
            case "note":
                request = thread.request(f"end with: Note {step}x.", by=by)
            case "upload":
                file = Attachment(id=str(step), name="mine-v1.md")
                self.uploads[file.id] = f"# Mine\n\nUpload {step}x.\n".encode()
                request = thread.request(by=by, attachments=(file,))
            case word:
                request = thread.request({"back": "go back to v1"}.get(word, word), by=by)
        if request.text.startswith("end with") or request.attachments:
            self.notes.append(f"{step}x")
        self.queue.append(request)

    async def serve(self, *, faults=True):
        request = self.queue.pop(0).model_copy(update={"more_waiting": bool(self.queue)})
        controls = Controls(download=self.download)
        fault = self.random.choice([None] * 5 + ["route", "revise", "review", "halt", "twice"])
        if faults and fault == "halt":
            controls.halt.set_result(Halt(by=EDITOR))
        elif faults and fault in ("route", "revise", "review"):
            self.model.script(fault, Fault(400))
        sections = await self.thread.send(request, controls)
        if fault == "twice":
            assert (
                list((await self.thread.newsroom.take_turn("thread", request, controls)).sections)
                == sections
            )
        self.model._scripts.clear()
        self.watch(request, sections)

    def watch(self, request, sections):
        for section in sections:
            if section.kind == "signoff":
                self.signed.append((request, section))

    async def download(self, file):
        return self.uploads[file.id]


def version_before(thread, gate):
    """The newest version that had been put before people when this gate was posted."""
    version = None
    for section in thread.sections:
        if section.kind == "review":
            version = int(section.title.removeprefix("Review of v"))
        if section.gate and section.gate.id == gate:
            return version
    return None


async def record_of(thread):
    [answer] = await thread.say("record", action=Action.EXPORT)
    return json.loads(answer.file.content)


@pytest.mark.parametrize("seed", range(12))
async def test_any_order(thread, model, seed):
    await thread.reach_draft()
    crowd = Crowd(thread, model, seed)
    for step in range(STEPS):
        crowd.act(step)
        while crowd.queue and crowd.random.random() < 0.6:
            await crowd.serve()
    while crowd.queue:
        await crowd.serve()
    while (await thread.state())["desk"]["retries"]:
        crowd.queue.append(thread.request("retry"))
        await crowd.serve(faults=False)

    record = await record_of(thread)

    texts = {version["number"]: version["text"] for version in record["versions"]}
    assert len(crowd.signed) == len(record["signoffs"])
    for (request, section), signoff in zip(crowd.signed, record["signoffs"], strict=True):
        assert signoff["approver_id"] == request.author.id
        assert signoff["text_sha256"] == digest(texts[signoff["version"]])
        assert signoff["text_sha256"] in section.file.content.decode()
        # A Retry repeats the same person's own earlier approval.
        own = [each for each in thread.requests if each.author == request.author]
        approvals = [each for each in own if each.action == "approve" or each.text == "yes"]
        seen = [request] if request in approvals else approvals
        assert signoff["version"] in [version_before(thread, each.gate) for each in seen]
    for note in crowd.notes:
        assert any(f" {note}." in text for text in texts.values())
    assert record["notes_not_yet_applied"] == []
