"""No order of clicks, notes, uploads and faults signs off an unseen text or loses a note."""

import asyncio
import itertools
import json
import re

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from agents.contract import Action, Attachment, CloseGate, Controls, Halt
from agents.editorial.model.edition import digest
from agents.intents import Export
from bot.sandbox.model import Fault
from tests.agents.conversation import COLLEAGUE, EDITOR, Conversation

PAGE = "# Pilots\n\nSmall harbours schedule pilots on weekly rosters.\n"
PEOPLE = st.sampled_from([EDITOR, COLLEAGUE])
FAULTS = st.sampled_from([None] * 4 + ["route", "revise", "review", "halt", "twice", "unshown"])
WAITS = st.booleans()
PIECES = st.sampled_from(["article", "translation"])
_GATE = re.compile(r"(.+)/(v\d+)")


class Crowd(RuleBasedStateMachine):
    """People act on what they saw some time ago, and their requests may queue up."""

    def __init__(self, thread, model, run):
        super().__init__()
        self.thread, self.model, self.run = thread, model, run
        self.queue, self.notes, self.uploads, self.signed = [], [], {}, []
        self.versions, self.buttons = {}, set()
        """The version that each posted gate asked about, and the gates that still have buttons."""
        self.shown = 0
        self.send(thread.request("How do harbours schedule pilots?", addressed=True))
        self.send(thread.request(action="approve"))

    @rule(by=PEOPLE, back=st.sampled_from([0, 0, 0, 1, 2]), button=st.integers(0, 1), waits=WAITS)
    def click(self, by, back, button, waits):
        gates = [reply.gate for reply in self.thread.replies if reply.gate][::-1]
        gate = gates[back % len(gates)]
        action = gate.actions[button % len(gate.actions)]
        text = f"end with: Note {self.new_mark()}." if action is Action.REVISE else ""
        self.send(self.thread.request(text, by=by, action=action, gate=gate.id), waits)

    @rule(by=PEOPLE, waits=WAITS, fault=FAULTS)
    def note(self, by, waits, fault):
        self.send(self.thread.request(f"end with: Note {self.new_mark()}.", by=by), waits, fault)

    @rule(by=PEOPLE, waits=WAITS, fault=FAULTS)
    def upload(self, by, waits, fault):
        file = Attachment(id=self.new_mark(), name="mine-v1.md")
        self.uploads[file.id] = f"# Mine\n\nUpload {file.id}.\n".encode()
        self.send(self.thread.request(by=by, attachments=(file,)), waits, fault)

    @rule(
        text=st.sampled_from(["yes", "yes", "go back to v1", "retry", "stop"]),
        by=PEOPLE,
        waits=WAITS,
        fault=FAULTS,
    )
    def say(self, text, by, waits, fault):
        self.send(self.thread.request(text, by=by), waits, fault)

    @invariant()
    def the_open_gates_and_no_others_have_buttons(self):
        state = self.run(self.thread.state())["desk"]
        piece = state["pieces"]["main"]
        asked = {piece["gate"]} & self.versions.keys()
        assert self.buttons == asked | {each["gate"] for each in state["parked"]}
        assert piece["gate"] or piece["signed"] == piece["version"]

    def teardown(self):
        """Every run is taken on to a sign-off of its last version."""
        self.send(self.thread.request("help"))
        for _ in self.run(self.thread.state())["desk"]["parked"]:
            self.send(self.thread.request("retry"))
        if self.run(self.thread.state())["desk"]["pieces"]["main"]["unsettled"]:
            self.send(self.thread.request("keep B"))
        for _ in ("shown again", "signed"):
            self.send(self.thread.request("yes"))
        [answer] = self.run(self.thread.say("", intent=Export(file="record")))
        record = json.loads(answer.file.content)

        texts = {version["number"]: version["text"] for version in record["versions"]}
        assert record["signoffs"][-1]["version"] == max(texts)
        for (request, reply), signoff in zip(self.signed, record["signoffs"], strict=True):
            assert signoff["approver_id"] == request.author.id
            assert signoff["text_sha256"] == digest(texts[signoff["version"]])
            assert signoff["text_sha256"] in reply.file.content.decode()
            assert signoff["version"] in self.versions_approved_by(request)
        for mark in self.notes:
            assert any(f" {mark}." in text for text in (*texts.values(), str(record["clashes"])))
        assert record["notes_not_yet_applied"] == []

    def versions_approved_by(self, request):
        """A Retry repeats the same person's own earlier approval."""
        own = [each for each in self.thread.requests if each.author == request.author]
        approvals = [
            it for it in own if it.text == "yes" or (it.intent and it.intent.kind == "approve")
        ]
        meant = [request] if request in approvals else approvals
        return [self.versions.get(it.intent.gate if it.intent else it.seen_gate) for it in meant]

    def new_mark(self):
        self.notes.append(f"{len(self.notes)}x")
        return self.notes[-1]

    def send(self, request, waits=False, fault=None):
        self.queue.append((request, fault))
        while self.queue and not waits:
            request, fault = self.queue.pop(0)
            self.run(
                self.serve(request.model_copy(update={"more_waiting": bool(self.queue)}), fault)
            )

    async def serve(self, request, fault):
        thread, controls = self.thread, Controls(download=self.download, was_posted=self.was_posted)
        if fault == "halt":
            controls.halt.set_result(Halt(by=EDITOR))
        elif fault in ("route", "revise", "review"):
            self.model.script(fault, Fault(400))
        outcome = await thread.runner.take_turn(thread.id, request, controls)
        self.model._scripts.clear()
        if fault == "twice":
            assert await thread.runner.take_turn(thread.id, request, controls) == outcome
        thread.requests.append(request)
        self.buttons -= {each.gate for each in outcome.effects if isinstance(each, CloseGate)}
        hidden = fault == "unshown" and any(reply.kind == "draft" for reply in outcome.replies)
        for reply in outcome.replies:
            if not (hidden and reply.kind in ("draft", "review", "notice")):
                self.see(request, reply)

    def see(self, request, reply):
        self.thread.replies.append(reply)
        if reply.kind == "draft":
            version, since = re.fullmatch(
                r"Draft v(\d+)(?:: .* since v(\d+))?", reply.title
            ).groups()
            assert int(since or self.shown) == self.shown
            self.shown = int(version)
        if reply.gate:
            self.buttons.add(reply.gate.id)
            self.versions[reply.gate.id] = self.shown
        if reply.kind == "signoff":
            self.signed.append((request, reply))

    async def was_posted(self, gate):
        return gate in self.versions

    async def download(self, file):
        return self.uploads[file.id]


class CrowdWithCompanions(RuleBasedStateMachine):
    """People work on an article and its translation at once, and set rules meanwhile."""

    send, new_mark = Crowd.send, Crowd.new_mark

    def __init__(self, thread, model, run):
        super().__init__()
        self.thread, self.model, self.run = thread, model, run
        self.queue, self.notes, self.meant, self.rules = [], [], {}, []
        run(thread.reach_draft("How do harbours schedule pilots?"))
        run(thread.say("translate it into Japanese"))

    @rule(piece=PIECES, by=PEOPLE, waits=WAITS, fault=FAULTS)
    def note(self, piece, by, waits, fault):
        self.meant[mark := self.new_mark()] = piece
        text = f"change the {piece} to end with: Note {mark}."
        self.send(self.thread.request(text, by=by), waits, fault)

    @rule(guest=st.booleans(), waits=WAITS, fault=FAULTS)
    def set_a_rule(self, guest, waits, fault):
        word = f"word{self.new_mark()}"
        self.rules += [] if guest else [word]
        text = f"from now on never say {word}"
        self.send(self.thread.request(text, by_guest=guest, addressed=True), waits, fault)

    @rule(
        text=st.sampled_from(
            ["yes", "approve the article", "approve the translation", "retry", "stop"]
        ),
        waits=WAITS,
        fault=FAULTS,
    )
    def say(self, text, waits, fault):
        self.send(self.thread.request(text), waits, fault)

    def teardown(self):
        self.send(self.thread.request("help"))
        for _ in self.run(self.thread.state())["desk"]["parked"]:
            self.send(self.thread.request("retry"))
        for piece in ("article", "translation"):
            [answer] = self.run(self.thread.say(f"send the record of the {piece}"))
            text = json.loads(answer.file.content)["versions"][-1]["text"]
            meant = {mark for mark, it in self.meant.items() if it == piece}
            assert set(re.findall(r"Note (\d+x)", text)) == meant
        [listed] = self.run(self.thread.mention("list the rules", channel=self.thread.id))
        assert set(re.findall(r"say (word\d+x)", listed.body)) == set(self.rules)

    async def serve(self, request, fault):
        thread, controls = self.thread, Controls()
        if fault == "halt":
            controls.halt.set_result(Halt(by=EDITOR))
        elif fault in ("route", "revise", "review"):
            self.model.script(fault, Fault(400))
        replies = await thread.send(request.model_copy(update={"channel": thread.id}), controls)
        self.model._scripts.clear()
        for signed in (it for it in replies if it.kind == "signoff"):
            approvals = [it for it in thread.requests if re.match("yes|approve", it.text)]
            meant = approvals if request.text == "retry" else [request]
            assert signed.title.removesuffix(" approved by") in map(self.seen_by, meant)

    def seen_by(self, approval):
        """The last version above the approval, of the piece that it names or else of any."""
        replies, named = self.thread.replies, approval.text.partition("the ")[2]
        last = max(
            n for n, it in enumerate(replies) if it.gate and it.gate.id == approval.seen_gate
        )
        asked = [it.gate for it in replies[: last + 1] if it.gate and "/v" in it.gate.id]
        labels = {"main": "Article", "translation-ja": "Translation (Japanese)"}
        seen = (
            " · ".join((labels[name], v))
            for name, v in (_GATE.match(it.id).groups() for it in asked)
        )
        return [it for it in seen if it.lower().startswith(named)][-1]


@pytest.mark.parametrize(("kind", "runs"), [(Crowd, 15), (CrowdWithCompanions, 5)])
async def test_any_order(open_thread, model, tmp_path, kind, runs):
    (tmp_path / "pilots.md").write_text(PAGE)
    opened, loop = await open_thread(copydesk_library=tmp_path), asyncio.get_running_loop()
    numbers = itertools.count()

    def crowd():
        thread = Conversation(opened.runner, opened.sessions, opened.artifacts)
        thread.id = f"thread-{next(numbers)}"
        return kind(
            thread, model, lambda work: asyncio.run_coroutine_threadsafe(work, loop).result()
        )

    quick = settings(max_examples=runs, stateful_step_count=14, phases=[Phase.generate])
    await asyncio.to_thread(run_state_machine_as_test, crowd, settings=quick)
