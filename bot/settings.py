"""Settings of the bot: Slack, where it listens and where it stores."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    Field,
    FilePath,
    HttpUrl,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import NoDecode

from agents.errors import SetupError
from agents.settings import Environment, FlowSettings

S = TypeVar("S", bound=Environment)

_MOST_APPROVERS = 100
"""The limit on approvers, since one line of a message has to name them all."""
_PREFIXES = {
    "slack_bot_token": ("xoxb-",),
    "slack_app_token": ("xapp-",),
    "redis_url": ("redis://", "rediss://", "unix://"),
}
LEASE_SECONDS = 5


class LogSettings(Environment):
    copydesk_log_text: bool = Field(
        False, description="Set true to log errors in full, though they may quote an article."
    )


class PublishingSettings(Environment):
    copydesk_destinations: FilePath | None = Field(
        None, description="A YAML file of the sites to publish to. Unset, nothing is published."
    )


class StoreSettings(Environment):
    redis_url: SecretStr | None = Field(
        None,
        description="The address of a Redis server. Leave it unset to use the embedded store.",
    )
    copydesk_redis_verify: bool = Field(
        True,
        description="Set false to accept any TLS certificate from Redis, such as Heroku's"
        " self-signed one.",
    )
    copydesk_redis_ca_file: FilePath | None = Field(
        None, description="A PEM file of the private authority that signed Redis's TLS certificate."
    )
    copydesk_data_dir: Path = Field(
        Path(".copydesk"), description="A folder for the embedded store and the library's index."
    )

    @field_validator(*_PREFIXES, check_fields=False)
    @classmethod
    def _has_its_prefix(cls, value: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        prefixes = _PREFIXES[str(info.field_name)]
        if value and not value.get_secret_value().startswith(prefixes):
            raise ValueError(f"it must start with {' or '.join(prefixes)}")
        return value


class BotSettings(StoreSettings, LogSettings, PublishingSettings):
    slack_bot_token: SecretStr = Field(
        description="Copy the Bot User OAuth Token from the Slack app's OAuth & Permissions page."
    )
    slack_signing_secret: SecretStr | None = Field(
        None,
        description="For events over HTTP, copy the Signing Secret from the Slack app's"
        " Basic Information page.",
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
        3000,
        ge=0,
        le=65535,
        description="Choose a free port for health checks and Slack's events, or 0 for any.",
    )
    copydesk_only: Literal["receive", "work"] | None = Field(
        None, description="Choose receive or work, or leave it unset to do both in one process."
    )
    copydesk_retention_days: float | None = Field(
        None,
        gt=0,
        allow_inf_nan=False,
        description="Days without activity after which a thread is erased. Unset it to keep all.",
    )
    copydesk_metrics_port: int | None = Field(
        None,
        gt=0,
        le=65535,
        description="Choose a free port for Prometheus metrics. Unset, none are served.",
    )
    copydesk_lease_seconds: float = Field(
        LEASE_SECONDS,
        ge=0.2,
        le=3600,
        description="How many seconds a worker may be silent before another takes over its"
        " threads. Use the same value for every process.",
    )
    copydesk_approvers: Annotated[tuple[str, ...], NoDecode] = Field(
        (),
        max_length=_MOST_APPROVERS,
        description=f"List up to {_MOST_APPROVERS} member IDs of those who may sign off,"
        " as in U012AB3CD,U045EF6GH."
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

    @model_validator(mode="after")
    def _can_hear_slack(self) -> Self:
        if not (self.copydesk_only == "work" or self.slack_signing_secret or self.slack_app_token):
            raise ValueError(
                f"SLACK_APP_TOKEN is not set. {self.fix('slack_app_token')}"
                f" SLACK_SIGNING_SECRET is not set either. {self.fix('slack_signing_secret')}"
            )
        return self

    @classmethod
    def fix(cls, name: str) -> str:
        return str(cls.model_fields[name].description)


def only(settings: type[S], *prefixes: str, **overrides: Any) -> S:
    """Loads the settings with these prefixes. The rest keep their defaults, and cannot fail."""
    fields = settings.model_fields.items()
    defaults = {name: field.default for name, field in fields if not name.startswith(prefixes)}
    return settings.load(**defaults | overrides)


def require_search(flow: FlowSettings) -> None:
    if flow.copydesk_search is None:
        fix = FlowSettings.model_fields["copydesk_search"].description
        raise SetupError(f"COPYDESK_SEARCH is not set. {fix}")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
