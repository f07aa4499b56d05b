"""A thread's long texts and finished steps, kept as ADK artifacts."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from google.adk.artifacts import BaseArtifactService
from google.genai import types

from agents.editorial.model.value import Ref, V, Value, fingerprint


@dataclass(frozen=True)
class ThreadArtifacts:
    service: BaseArtifactService
    app_name: str
    user_id: str
    session_id: str

    async def put(self, value: V) -> Ref[V]:
        """Stores a value under a name made from its content, so that not even a worker that has
        lost its lease can change what an approval refers to."""
        ref = Ref[V](f"{type(value).__name__.lower()}/{fingerprint(value.model_dump_json())}")
        await self.save(ref, value)
        return ref

    async def get(self, kind: type[V], ref: Ref[V] | None) -> V:
        value = await self.find(kind, ref) if ref else None
        if value is None:
            raise LookupError(f"The store has lost {kind.__name__} {ref}")
        return value

    async def each(self, kind: type[V], prefix: str) -> AsyncIterator[V]:
        names = await self.service.list_artifact_keys(
            app_name=self.app_name, user_id=self.user_id, session_id=self.session_id
        )
        for name in (it for it in names if it.startswith(prefix)):
            yield await self.get(kind, Ref[V](name))

    async def save(self, name: str, value: Value) -> None:
        await self.service.save_artifact(
            app_name=self.app_name,
            user_id=self.user_id,
            session_id=self.session_id,
            filename=str(name),
            artifact=types.Part(text=value.model_dump_json()),
        )

    async def find(self, kind: type[V], name: str) -> V | None:
        part = await self.service.load_artifact(
            app_name=self.app_name, user_id=self.user_id, session_id=self.session_id, filename=name
        )
        return kind.model_validate_json(part.text) if part and part.text else None
