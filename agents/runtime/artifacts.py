"""A thread's long texts and finished steps, kept as ADK artifacts."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import TypedDict

from google.adk.artifacts import BaseArtifactService
from google.genai import types

from agents.editorial.model.evidence import Page
from agents.editorial.model.value import Ref, V, Value, fingerprint

_LINK = "="
"""Starts an artifact that holds only the name of another. No JSON starts with it."""


class _Owner(TypedDict):
    app_name: str
    user_id: str
    session_id: str


@dataclass(frozen=True)
class ThreadArtifacts:
    service: BaseArtifactService
    app_name: str
    user_id: str
    session_id: str

    async def put(self, value: V) -> Ref[V]:
        """Stores a value under a name made from its content, so that not even a worker that has
        lost its lease can change what an approval refers to."""
        text = value.model_dump_json()
        ref = Ref[V](f"{type(value).__name__.lower()}/{fingerprint(text)}")
        if not await self.service.list_versions(**self._owner, filename=str(ref)):
            await self._write(ref, text)
        return ref

    async def get(self, kind: type[V], ref: Ref[V] | None) -> V:
        value = await self.find(kind, ref) if ref else None
        if value is None:
            raise LookupError(f"The store has lost {kind.__name__} {ref}")
        return value

    async def each(self, kind: type[V], prefix: str) -> AsyncIterator[V]:
        for name in await self._names(prefix):
            yield await self.get(kind, Ref[V](name))

    async def save(self, name: str, value: Value) -> None:
        """Stores a value under this name. A page is also `put`, so the name only links to it."""
        is_page = isinstance(value, Page)
        await self._write(
            name, _LINK + await self.put(value) if is_page else value.model_dump_json()
        )

    async def find(self, kind: type[V], name: str) -> V | None:
        part = await self.service.load_artifact(**self._owner, filename=name)
        if not (part and part.text):
            return None
        if part.text.startswith(_LINK):
            return await self.find(kind, part.text.removeprefix(_LINK))
        return kind.model_validate_json(part.text)

    async def delete_folder(self, folder: str) -> None:
        for name in await self._names(f"{folder}/"):
            await self.service.delete_artifact(**self._owner, filename=name)

    async def _names(self, prefix: str) -> list[str]:
        names = await self.service.list_artifact_keys(**self._owner)
        return [name for name in names if name.startswith(prefix)]

    async def _write(self, name: str, text: str) -> None:
        part = types.Part(text=text)
        await self.service.save_artifact(**self._owner, filename=str(name), artifact=part)

    @property
    def _owner(self) -> _Owner:
        return _Owner(app_name=self.app_name, user_id=self.user_id, session_id=self.session_id)
