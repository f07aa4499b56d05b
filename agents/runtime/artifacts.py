"""A thread's long texts and finished steps, kept as ADK artifacts."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from google.adk.artifacts import BaseArtifactService
from google.genai import types

from agents.editorial.model.value import Value, fingerprint

V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class ThreadArtifacts:
    artifacts: BaseArtifactService
    app_name: str
    user_id: str
    session_id: str

    async def put(self, value: Value) -> str:
        """Returns the value's place. The name comes from the content, so that not even a
        worker that has lost its lease can change what an approval refers to."""
        text = value.model_dump_json()
        place = f"{type(value).__name__.lower()}/{fingerprint(text)}"
        await self._save(place, text)
        return place

    async def get(self, kind: type[V], place: str | None) -> V:
        value = await self._load(kind, place) if place else None
        if value is None:
            raise LookupError(f"The store has lost {kind.__name__} {place}")
        return value

    async def once(self, kind: type[V], name: str, step: Callable[[], Awaitable[V]]) -> V:
        """Runs a step unless one of this name has already finished."""
        place = f"step/{name}"
        if (value := await self._load(kind, place)) is None:
            value = await step()
            await self._save(place, value.model_dump_json())
        return value

    async def _save(self, place: str, text: str) -> None:
        await self.artifacts.save_artifact(
            app_name=self.app_name,
            user_id=self.user_id,
            session_id=self.session_id,
            filename=place,
            artifact=types.Part(text=text),
        )

    async def _load(self, kind: type[V], place: str) -> V | None:
        part = await self.artifacts.load_artifact(
            app_name=self.app_name, user_id=self.user_id, session_id=self.session_id, filename=place
        )
        return kind.model_validate_json(part.text) if part and part.text else None
