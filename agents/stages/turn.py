"""What a stage is given, and what it gives back. Neither is ever changed in place."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterable, Mapping
from contextlib import asynccontextmanager
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any, Self, TypeVar

from agents.concurrency import cancel, start_stoppable, together
from agents.contract import (
    Action,
    Attachment,
    ChangeStyle,
    CloseGate,
    Controls,
    Effect,
    Halt,
    Reply,
    ReplyKind,
    Request,
)
from agents.editorial.model.brief import Brief
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page, Passage, Source
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Research, Scope
from agents.editorial.model.style import HouseRule, HouseStyle
from agents.editorial.model.value import Ref
from agents.errors import Setback
from agents.intents import AboutOnePiece
from agents.messages import language_of, say
from agents.render.text import markdown
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.progress import ProgressReporter
from agents.runtime.services import Services
from agents.runtime.step_cache import StepCache
from agents.state import MAIN, Piece, ThreadState

T = TypeVar("T")


class Halted(Setback):
    def __init__(self, halt: Halt) -> None:
        super().__init__("crashed")
        self.by = halt.by


@dataclass(frozen=True)
class Change:
    """The state as a stage would have it, and the effects that go with that."""

    state: ThreadState
    effects: tuple[Effect, ...] = ()
    next_requests: tuple[Request, ...] = ()
    """Requests to act on next in this turn, such as those that a Retry brings back."""

    def then(self, later: "Change") -> "Change":
        return replace(later, effects=(*self.effects, *later.effects))

    def followed_by(self, request: Request) -> "Change":
        return replace(self, next_requests=(*self.next_requests, request))


@dataclass(frozen=True)
class Turn:
    sent: Request
    """The request that began the turn. Its author is the one who gets private answers."""
    request: Request
    """The request in hand. After a Retry it may be someone else's."""
    state: ThreadState
    services: Services
    artifacts: ThreadArtifacts
    steps: StepCache
    controls: Controls
    progress: ProgressReporter
    kept_style: HouseStyle
    """All of the house style, with this turn's changes to it. Jobs are given `style` instead."""
    effects: tuple[Effect, ...] = ()
    """The effects of the changes that have been applied so far."""
    focus: str | None = None
    """The piece in hand, where a request concerns several."""

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        request: Request,
        state: ThreadState,
        services: Services,
        artifacts: ThreadArtifacts,
        controls: Controls,
    ) -> AsyncIterator[Self]:
        """A new turn. Steps that were started early and never asked for end when it is left."""
        state = await _with_versions_shown(_with_language(state, request), controls)
        style = await services.style.read(request.channel)
        steps = StepCache(services, artifacts, controls.halt, request.author.id)
        progress = ProgressReporter(controls.report, state.language)
        try:
            yield cls(
                request, request, state, services, artifacts, steps, controls, progress, style
            )
        finally:
            await steps.close()

    def about(self, request: Request) -> Self:
        """The turn with this request in hand. Its author pays, or else whoever asked for Retry."""
        retried = any(
            isinstance(it, CloseGate) and it.action is Action.RETRY for it in self.effects
        )
        payer = (self.sent if retried else request).author
        return replace(self, request=request, steps=self.steps.paid_by(payer.id))

    def on(self, piece_name: str) -> Self:
        return replace(self, focus=piece_name)

    def after(self, change: Change) -> Self:
        style, effects = self.kept_style, (*self.effects, *change.effects)
        for effect in change.effects:
            if isinstance(effect, ChangeStyle):
                style = style.changed(effect.kept, effect.dropped)
        return replace(self, state=change.state, kept_style=style, effects=effects)

    def with_scope(self, scope: Scope) -> Self:
        return replace(self, state=replace(self.state, scope=scope))

    def with_piece(self, piece: Piece) -> Self:
        return replace(self, state=self.state.with_piece(self.piece_name, piece))

    def change(self, *effects: Effect, piece: Piece | None = None) -> Change:
        return Change(self.state.with_piece(self.piece_name, piece or self.piece), effects)

    def reply(self, kind: ReplyKind, body: str = "", **fields: Any) -> Reply:
        return Reply(kind=kind, language=self.language, body=body, **fields)

    def tell(self, key: str, /, *, privately: bool = False, **values: object) -> Change:
        """A change that only posts one of the fixed messages."""
        body = markdown(self.language, key, **values)
        to = self.sent.author if privately else None
        return self.change(self.reply("notice", body, private_to=to))

    def close_gate(self, gate: str, action: Action) -> CloseGate:
        """The effect that replaces a gate's buttons with what the request's author chose."""
        author = self.request.author
        return CloseGate(gate=gate, action=action, person=author, language=self.language)

    def text(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    async def unless_halted(self, work: Coroutine[Any, Any, T]) -> T:
        """The work's result. Raises `Halted` as soon as the front end halts the turn."""
        halt, task = self.controls.halt, start_stoppable(work, copy_context())
        try:
            if not halt.done():
                either: list[asyncio.Future[Any]] = [task, halt]
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await cancel(task)
        if task.cancelled():
            raise Halted(halt.result())
        return task.result()

    @property
    def language(self) -> str:
        return self.state.language

    @property
    def piece_name(self) -> str:
        return self.focus or self.state.piece_for(self.request)

    @property
    def about_one_piece(self) -> bool:
        return bool(self.focus) or isinstance(self.request.intent, AboutOnePiece)

    @property
    def label(self) -> str:
        """What the piece is called beside the thread's others."""
        return self.piece.companion.label if self.piece.companion else self.text("companion.main")

    @property
    def piece(self) -> Piece:
        return self.state.pieces[self.piece_name]

    @property
    def brief(self) -> Brief:
        assert self.piece.brief
        return self.piece.brief

    @property
    def scope_with_notes(self) -> Scope:
        """The thread's scope, with the sources and images that the waiting notes have brought."""
        return reduce(or_, (note.sources for note in self.piece.waiting), self.state.scope)

    @property
    def reaches_outsiders(self) -> bool:
        """Whether the work is for a guest, or in a channel shared with another organisation."""
        requests = (self.sent, self.request, *(note.request for note in self.piece.waiting))
        return any(request.by_guest or request.in_shared_channel for request in requests)

    @property
    def asked_here(self) -> bool:
        """Whether the piece's gate is this turn's own, and so has yet to be posted."""
        gates = (each.gate for each in self.effects if isinstance(each, Reply) and each.gate)
        return any(gate.id == self.piece.gate for gate in gates)

    @property
    def style(self) -> HouseStyle:
        """The house style for this work. Its guides and samples are as private as the library."""
        return self.kept_style.without_files() if self.reaches_outsiders else self.kept_style

    async def kept_file(self, rule: HouseRule) -> Page:
        """A guide or sample of the house style. One that this turn keeps is not stored yet."""
        new = (it.texts.get(rule.id) for it in self.effects if isinstance(it, ChangeStyle))
        text = next(filter(None, new), None) or await self.services.style.text(rule.id)
        return Page(source=Source(address=rule.text, title=rule.text), text=text)

    async def format(self) -> Format:
        """The piece's format, with the house style laid over it."""
        return self.style.over(await self.own_format())

    async def own_format(self) -> Format:
        return await self.artifacts.get(Format, self.piece.format)

    async def research(self, behind: Draft | None = None) -> Research:
        """The newest research, or that behind a draft. It is empty if none was done."""
        if ref := behind.research if behind else self.piece.research:
            return await self.artifacts.get(Research, ref)
        return Research(brief=self.brief)

    async def drafts(self) -> AsyncIterator[Draft]:
        """The piece's versions, newest first."""
        ref = self.piece.draft
        while ref:
            draft = await self.artifacts.get(Draft, ref)
            yield draft
            ref = draft.previous

    async def draft(self, number: int | None = None) -> Draft:
        return await anext(each async for each in self.drafts() if number in (None, each.number))

    async def passages_of(self, draft: Draft) -> dict[str, Passage]:
        """All that a draft may cite, by id."""
        return (await self.research(behind=draft)).passages | {it.id: it for it in draft.passages}

    async def pages(self, refs: Iterable[Ref[Page]]) -> list[Page]:
        return await together(self.steps.get(Page, ref) for ref in refs)

    async def pages_by_name(self, refs: Mapping[str, Ref[Page]]) -> dict[str, Page]:
        return dict(zip(refs, await self.pages(refs.values()), strict=True))

    async def sources_by_address(self) -> dict[str, Page]:
        """The files and links that facts may come from, by the address that a draft would cite."""
        return {page.source.address: page for page in await self.pages(self.state.scope.sources)}

    async def fetch(self, url: str) -> Page:
        inputs = ("fetch", self.request.id, url)
        return await self.steps.once(Page, inputs, lambda: self.services.fetcher.fetch(url))

    async def download(self, file: Attachment) -> bytes:
        assert self.controls.download
        return await self.controls.download(file)


async def was_posted(gate: str | None, controls: Controls) -> bool:
    return gate is not None and (not controls.was_posted or await controls.was_posted(gate))


async def _with_versions_shown(state: ThreadState, controls: Controls) -> ThreadState:
    """A version counts as shown once the front end has posted the gate under it."""
    for name, piece in state.pieces.items():
        if piece.shown < piece.version and await was_posted(piece.gate, controls):
            state = state.with_piece(name, replace(piece, shown=piece.version))
    return state


def _with_language(state: ThreadState, request: Request) -> ThreadState:
    """A thread keeps the language of its first words."""
    if (state.recent or state.parked or state.pieces[MAIN].brief) and not state.language_guessed:
        return state
    said = " ".join([request.text, *(each.text for each in request.discussion)])
    heard = language_of(said)
    language = heard or request.language or state.language
    for name, piece in state.pieces.items():
        if piece.draft and not piece.language and language != state.language:
            # Its files must stay the same as those that were shown or signed.
            state = state.with_piece(name, replace(piece, language=state.language))
    return replace(state, language=language, language_guessed=not heard)
