"""The flow in a terminal: replies are printed, and gates are prompts."""

import asyncio
import getpass
import itertools
import logging
import shutil
import signal
from collections.abc import Sequence
from pathlib import Path

from google.adk.artifacts import InMemoryArtifactService
from google.adk.sessions import InMemorySessionService
from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown
from rich.rule import Rule
from rich.text import Text

from agents.contract import Action, Attachment, Controls, File, Person, Progress, Reply, Request
from agents.editorial.model.edition import CitationStyle
from agents.errors import SetupError
from agents.intents import Export, FileKind, Intent, NewTopic, OwnDraft
from agents.messages import DEFAULT_LANGUAGE, say
from agents.runtime.runner import FlowRunner
from agents.settings import FlowSettings
from agents.sources.files.drafts import is_draft
from agents.sources.files.reading import file_bytes
from agents.sources.search.folders import list_files
from agents.stages.intake.new_sources import MOST_AT_ONCE
from agents.state import MAIN
from bot.commands.printable import printable
from bot.settings import StoreSettings, only

MARKS = {"waiting": "·", "running": "…", "done": "✓", "failed": "✗"}
KINDS: dict[str, FileKind] = {
    "": "md",
    ".md": "md",
    ".markdown": "md",
    ".txt": "md",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".json": "record",
}


async def write_article(
    settings: FlowSettings,
    topic: str,
    sources: Sequence[Path],
    draft: Path | None,
    *,
    yes: bool,
    out: Path | None,
    citations: CitationStyle | None = None,
) -> bool:
    """Takes the topic through the flow, and returns whether the article was signed off."""
    kind = KINDS.get(out.suffix.lower() if out else "")
    if kind is None:
        raise SetupError(f"--out must end in one of {', '.join(filter(None, KINDS))}.")
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("google_adk").setLevel(logging.ERROR)
    stores = InMemorySessionService(), InMemoryArtifactService()
    attachments, library = _attachments_and_library(sources)
    intent: Intent = NewTopic()
    if draft:
        if not is_draft(draft.name):
            raise SetupError("--draft must be a Markdown, MDX, text or Word file.")
        own = Attachment(id=str(draft), name=draft.name, location=str(draft))
        attachments = (own, *(it for it in attachments if it.name != own.name))
        intent = OwnDraft(file=own.name)
    alone = settings.model_copy(update={"copydesk_person_share": 100})
    async with FlowRunner.open(alone, *stores, library, data_dir=_data_dir()) as runner:
        terminal = Terminal(runner)
        try:
            await terminal.send(topic, intent, attachments)
            go_on = terminal.approve if yes else terminal.ask
            while not terminal.signed_off:
                if not await go_on():
                    break
        finally:
            await terminal.leave(out, Export(file=kind, citations=citations))
        return terminal.signed_off


def _data_dir() -> Path | None:
    """The data folder, if it is there or was chosen: the team's text is left in no chance place."""
    folder = only(StoreSettings, "copydesk_data_dir").copydesk_data_dir
    chosen = folder != StoreSettings.model_fields["copydesk_data_dir"].default
    return folder if chosen or folder.is_dir() else None


def _attachments_and_library(
    sources: Sequence[Path],
) -> tuple[tuple[Attachment, ...], Sequence[Path]]:
    """Files are attached, unless there are more than one message takes. Folders are searched."""
    folders = [path for path in sources if path.is_dir()]
    files = list_files([path for path in sources if path not in folders])
    if len(files) > MOST_AT_ONCE:
        return (), sources
    attached = (Attachment(id=name, name=name, location=file.path) for name, file in files.items())
    return tuple(attached), folders


async def _read_from_disk(file: Attachment) -> bytes:
    return await asyncio.to_thread(file_bytes, Path(file.location))


class Terminal:
    def __init__(self, runner: FlowRunner) -> None:
        self._runner = runner
        self._console = Console()
        self._numbers = itertools.count(1)
        self._person = Person(id=getpass.getuser(), name=getpass.getuser())
        self._language = DEFAULT_LANGUAGE
        self._gates: dict[Action, str] = {}
        self._seen_gate: str | None = None
        self._offered: tuple[Action, ...] = ()
        self.signed_off = False
        self._question = ""
        self._has_draft = False

    async def ask(self) -> bool:
        """Prompts at the gate and acts on the answer. Returns False if the person has left."""
        choices = say(self._language, "terminal.choices", actions=" / ".join(self._offered))
        self._console.print(Text(self._question, style="bold"))
        # asyncio's own handler would wait for input() to return before heeding Ctrl-C.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            line = self._console.input(Text(f"{choices}: ", style="bold")).strip()
        except (EOFError, KeyboardInterrupt):
            return False
        finally:
            signal.signal(signal.SIGINT, handler)
        if line.lower() in self._offered:
            await self.press(Action(line.lower()))
        elif line:
            await self.send(line)
        return True

    async def approve(self) -> bool:
        """Approves the open gate. Returns False if there is none, or if no further one follows."""
        if Action.APPROVE not in self._offered:
            return False
        gate = self._gates[Action.APPROVE]
        await self.press(Action.APPROVE)
        return self._gates[Action.APPROVE] != gate

    async def press(self, button: Action) -> None:
        await self.send("", button.intent(self._gates[button]))

    async def send(
        self, text: str, intent: Intent | None = None, attachments: tuple[Attachment, ...] = ()
    ) -> None:
        for reply in await self._take_turn(text, intent, attachments):
            self._show(reply)

    async def leave(self, out: Path | None, wanted: Export) -> None:
        """Saves the article. A draft that nobody has signed off is kept under another name."""
        if not self.signed_off:
            self.tell("terminal.unsigned")
        if self._has_draft:
            [answer] = await self._take_turn("", wanted)
            assert answer.file
            name = answer.file.name if self.signed_off else f"unsigned-{answer.file.name}"
            self._save_all(answer, out if out and self.signed_off else _unused(Path(name)))

    async def _take_turn(
        self, text: str, intent: Intent | None, attachments: tuple[Attachment, ...] = ()
    ) -> list[Reply]:
        request = Request(
            id=str(next(self._numbers)),
            author=self._person,
            text=text,
            attachments=attachments,
            intent=intent,
            seen_gate=self._seen_gate,
            addressed=True,
        )
        with Live(console=self._console, transient=True) as live:

            def report(update: Progress) -> None:
                lines = [f"{MARKS[task.state]} {task.title}" for task in update.tasks]
                live.update(Text(printable("\n".join([update.title, *lines]))))

            controls = Controls(report, download=_read_from_disk)
            outcome = await self._runner.take_turn("terminal", request, controls)
        return outcome.replies

    def tell(self, key: str, **values: object) -> None:
        self._console.print(Text(say(self._language, key, **values)), soft_wrap=True)

    def _show(self, reply: Reply) -> None:
        self._language = reply.language
        if reply.title:
            self._console.print(Rule(Text(printable(reply.heading), style="bold")))
        self._console.print(Markdown(printable(reply.body)), "")
        if reply.gate:
            self._offered = reply.gate.actions
            self._gates |= dict.fromkeys(reply.gate.actions, reply.gate.id)
            self._seen_gate = reply.gate.id if reply.gate.asks_approval else self._seen_gate
            self._question = reply.gate.question
        self._has_draft |= reply.kind in ("draft", "review")
        if reply.kind == "signoff" and reply.piece in ("", MAIN):
            self.signed_off = True
        elif reply.file:
            self._save_all(reply, _unused(Path(reply.file.name)))

    def _save_all(self, reply: Reply, path: Path) -> None:
        assert reply.file
        self._save(reply.file, path)
        for image in reply.beside:
            self._save(image, path.with_name(image.name))

    def _save(self, file: File, path: Path) -> None:
        if path.is_file() and path.read_bytes() not in (b"", file.content):
            earlier = shutil.copy2(path, _unused(path.with_name(f"{path.name}.bak")))
            self.tell("terminal.kept", path=earlier)
        path.write_bytes(file.content)
        self.tell("terminal.saved", path=path)


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not each.exists())
