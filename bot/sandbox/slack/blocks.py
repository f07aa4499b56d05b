"""The shapes and lengths that Slack accepts for blocks, views and message metadata.

A block or element that is not described here is refused, until someone adds its rules.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

Id = Annotated[str, Field(min_length=1, max_length=255)]
Words = Annotated[str, Field(min_length=1)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class PlainText(Shape):
    type: Literal["plain_text"]
    text: Words
    emoji: bool = True


class Mrkdwn(Shape):
    type: Literal["mrkdwn"]
    text: Words
    verbatim: bool = False


def at_most(limit: int) -> AfterValidator:
    def check(value: PlainText | Mrkdwn) -> PlainText | Mrkdwn:
        if len(value.text) > limit:
            raise ValueError(f"must be less than {limit + 1} characters")
        return value

    return AfterValidator(check)


def distinct(key: str) -> AfterValidator:
    def check(items: list[BaseModel]) -> list[BaseModel]:
        ids = [found for item in items if (found := getattr(item, key, None))]
        if len(ids) != len(set(ids)):
            raise ValueError(f"a {key} is used twice")
        return items

    return AfterValidator(check)


Text = Annotated[PlainText | Mrkdwn, Field(discriminator="type")]


class Button(Shape):
    type: Literal["button"]
    text: Annotated[PlainText, at_most(75)]
    action_id: Id | None = None
    value: Annotated[Words, Field(max_length=2000)] | None = None
    url: Annotated[Words, Field(max_length=3000)] | None = None
    style: Literal["primary", "danger"] | None = None
    confirm: dict[str, Any] | None = None
    accessibility_label: Annotated[Words, Field(max_length=75)] | None = None


class TextInput(Shape):
    type: Literal["plain_text_input"]
    action_id: Id | None = None
    placeholder: Annotated[PlainText, at_most(150)] | None = None
    initial_value: str | None = None
    multiline: bool = False
    focus_on_load: bool = False
    min_length: int = Field(0, ge=0, le=3000)
    max_length: int = Field(3000, ge=1, le=3000)


class AnyBlock(Shape):
    block_id: Id | None = None


class SectionBlock(AnyBlock):
    type: Literal["section"]
    text: Annotated[Text, at_most(3000)] | None = None
    fields: list[Annotated[Text, at_most(2000)]] = Field([], max_length=10)
    accessory: Button | None = None
    expand: bool = False

    @model_validator(mode="after")
    def says_something(self) -> Self:
        if not self.text and not self.fields:
            raise ValueError("must have text or fields")
        return self


class Header(AnyBlock):
    type: Literal["header"]
    text: Annotated[PlainText, at_most(150)]


class Divider(AnyBlock):
    type: Literal["divider"]


class Context(AnyBlock):
    type: Literal["context"]
    elements: list[Annotated[Text, at_most(3000)]] = Field(min_length=1, max_length=10)


class Actions(AnyBlock):
    type: Literal["actions"]
    elements: Annotated[list[Button], Field(min_length=1, max_length=25), distinct("action_id")]


class Input(AnyBlock):
    type: Literal["input"]
    label: Annotated[PlainText, at_most(2000)]
    element: TextInput
    hint: Annotated[PlainText, at_most(2000)] | None = None
    optional: bool = False
    dispatch_action: bool = False


class Markdown(AnyBlock):
    type: Literal["markdown"]
    text: Words


class TaskCard(AnyBlock):
    type: Literal["task_card"] = "task_card"
    task_id: Id
    title: Words
    status: Literal["pending", "in_progress", "complete", "error"]
    details: dict[str, Any] | None = None
    output: dict[str, Any] | None = None
    sources: list[dict[str, Any]] = []


class PlanBlock(AnyBlock):
    type: Literal["plan"]
    title: Words
    tasks: Annotated[list[TaskCard], Field(max_length=50), distinct("task_id")] = []


AnywhereBlock = SectionBlock | Header | Divider | Context | Actions | Input
MessageBlock = Annotated[
    AnywhereBlock | Markdown | PlanBlock | TaskCard, Field(discriminator="type")
]
ViewBlock = Annotated[AnywhereBlock, Field(discriminator="type")]


class MessageBlocks(Shape):
    blocks: Annotated[list[MessageBlock], distinct("block_id")]


class Metadata(Shape):
    event_type: Annotated[Id, Field(pattern=r"^[A-Za-z0-9_]+$")]
    event_payload: dict[str, Any]


class Surface(Shape):
    blocks: Annotated[list[ViewBlock], Field(max_length=100), distinct("block_id")]
    private_metadata: str = Field("", max_length=3000)
    callback_id: str = Field("", max_length=255)


class HomeView(Surface):
    type: Literal["home"]


class ModalView(Surface):
    type: Literal["modal"]
    title: Annotated[PlainText, at_most(24)]
    submit: Annotated[PlainText, at_most(24)] | None = None
    close: Annotated[PlainText, at_most(24)] | None = None
    clear_on_close: bool = False
    notify_on_close: bool = False

    @model_validator(mode="after")
    def can_be_submitted(self) -> Self:
        if not self.submit and any(isinstance(block, Input) for block in self.blocks):
            raise ValueError("must define submit to use an input block")
        return self
