"""Settings of the bot: Slack, where it listens and where it stores."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationInfo, field_validator, model_validator
from pydantic_settings import NoDecode

from agents.settings import Environment

_MOST_APPROVERS = 100
"""One line of a message has to name them all."""
_PREFIXES = {
    "slack_bot_token": ("xoxb-",),
    "slack_app_token": ("xapp-",),
    "redis_url": ("redis://", "rediss://", "unix://"),
}


class BotSettings(Environment):
    slack_bot_token: SecretStr = Field(
        description="Copy the Bot User OAuth Token from the Slack app's OAuth & Permissions page."
    )
    slack_signing_secret: SecretStr | None = Field(
        None, description="Copy the Signing Secret from the Slack app's Basic Information page."
    )
    slack_app_token: SecretStr | None = Field(
        None,
        description="For Socket Mode, make an app-level token with connections:write"
        " on the Slack app's Basic Information page.",
    )
    slack_api_url: HttpUrl = Field(
        HttpUrl("https://slack.com/api/"),
        description="The base address of Slack's Web API. Leave it unset for slack.com.",
    )
    host: str = Field(
        "127.0.0.1", description="The address to listen on: 0.0.0.0 to be reached from outside."
    )
    port: int = Field(
        3000, ge=0, le=65535, description="Choose a free port to listen on, or 0 for any."
    )
    redis_url: SecretStr | None = Field(
        None,
        description="The address of a Redis server. Leave it unset to use the embedded store.",
    )
    copydesk_data_dir: Path = Field(
        Path(".copydesk"), description="A folder in which the embedded store can keep its files."
    )
    copydesk_approvers: Annotated[tuple[str, ...], NoDecode] = Field(
        (),
        max_length=_MOST_APPROVERS,
        description="List the member IDs of those who may sign off, as in U012AB3CD,U045EF6GH."
        " In Slack, open a profile and choose Copy member ID. Unset it to let anyone sign off.",
    )

    @field_validator("copydesk_approvers", mode="before")
    @classmethod
    def _are_member_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        members = value.replace(",", " ").split()
        # A list that came out empty would let anyone sign off.
        if not members or not all(re.fullmatch(r"[UW][A-Z0-9]{8,20}", each) for each in members):
            raise ValueError("each entry must be a member ID, not a name or a group")
        return tuple(dict.fromkeys(members))

    @field_validator(*_PREFIXES)
    @classmethod
    def _has_its_prefix(cls, value: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        prefixes = _PREFIXES[str(info.field_name)]
        if value and not value.get_secret_value().startswith(prefixes):
            raise ValueError(f"it must start with {' or '.join(prefixes)}")
        return value

    @model_validator(mode="after")
    def _can_hear_slack(self) -> Self:
        if not self.slack_signing_secret and not self.slack_app_token:
            raise ValueError(
                f"SLACK_SIGNING_SECRET is not set. {self.fix('slack_signing_secret')}"
                " Or set SLACK_APP_TOKEN to use Socket Mode."
            )
        return self

    @classmethod
    def fix(cls, name: str) -> str:
        return str(cls.model_fields[name].description)
