"""What a job is: whose it is, what goes in and what must come out."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Generic, Literal, Protocol, TypeVar

from pydantic.json_schema import GenerateJsonSchema

from agents.editorial.model.value import Value

In = TypeVar("In", bound=Value)
Out = TypeVar("Out", bound=Value)

BYTES_PER_TOKEN = 4


class Role(StrEnum):
    ROUTER = "router"
    PLANNER = "planner"
    RESEARCHER = "researcher"
    WRITER = "writer"
    REVIEWER = "reviewer"


class _WithoutTitles(GenerateJsonSchema):
    """A field's title only repeats its name, and every call would pay for it."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@dataclass(frozen=True)
class Job(Generic[In, Out]):
    name: str
    role: Role
    takes: type[In]
    gives: type[Out]
    usable: Callable[[In, Out], object] = lambda given, answer: True
    """A check beyond the schema. An answer that fails it is never stored, so Retry asks afresh."""
    complete: Callable[[In, Out], object] = lambda given, answer: True
    """An answer that fails this is used but not stored, since asking again may give more."""
    thinking: Literal["low", "medium"] = "medium"
    """How hard Gemini thinks first. Some of its models refuse `minimal`."""
    most_tokens: int = 65_536
    """The cap on thinking and answer together. The default is all that Gemini can give."""

    def tokens_to_read(self, *given: Value | None) -> int:
        """A low estimate of the tokens in the prompt and these inputs."""
        texts = (self.prompt, *(each.model_dump_json() for each in given if each))
        return sum(len(text.encode()) for text in texts) // BYTES_PER_TOKEN

    @cached_property
    def schema(self) -> str:
        """The answer's JSON schema. It is kept as text, since clients alter the one they get."""
        return json.dumps(self.gives.model_json_schema(schema_generator=_WithoutTitles))

    @cached_property
    def prompt(self) -> str:
        """The Markdown file beside the job's types, followed by the rules that all jobs share."""
        own = Path(inspect.getfile(self.takes)).with_suffix(".md")
        return "\n".join(
            it.read_text(encoding="utf-8") for it in (own, own.parents[1] / "rules.md")
        )


class Ask(Protocol):
    async def __call__(self, job: Job[In, Out], given: In, /) -> Out: ...
