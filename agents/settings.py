"""Settings of the flow: models, search and sources."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from agents.errors import SetupError


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _site(name: str) -> str:
    site = re.fullmatch(r"(?:https?://)?(?:www\.|\*?\.)?([\w-]+(?:\.[\w-]+)*)[./]?", name.lower())
    if not site:
        raise ValueError("a site is a host name with no path")
    return site[1]


_Sites = Annotated[
    tuple[Annotated[str, AfterValidator(_site)], ...], NoDecode, BeforeValidator(_listed)
]
_Networks = Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_listed)]


class Environment(BaseSettings):
    """Each field is the environment variable of the same name, in capitals."""

    model_config = SettingsConfigDict(frozen=True, env_ignore_empty=True)

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        try:
            return cls(**overrides)
        except ValidationError as error:
            raise SetupError("\n".join(map(cls._explain, error.errors()))) from None

    @classmethod
    def _explain(cls, problem: Any) -> str:
        # The value is left out, since it may be a secret.
        cause = problem["msg"].removeprefix("Value error, ")
        if not problem["loc"]:
            return str(cause)
        name = problem["loc"][0]
        state = "is not set" if problem["type"] == "missing" else f"is wrong: {cause}"
        return f"{name.upper()} {state}. {cls.model_fields[name].description}"


class FlowSettings(Environment):
    copydesk_model: str = Field(
        "gemini-3.8-flash", description="The model that plans, researches, writes and reviews."
    )
    copydesk_router_model: str = Field(
        "gemini-3.5-flash-lite", description="The model that reads each message for its intent."
    )
    copydesk_model_timeout: float = Field(
        180, gt=0, description="Seconds that one model call may take before it is tried again."
    )
    copydesk_fix_rounds: int = Field(
        2, ge=0, le=5, description="How often the writer may fix a draft before people see it."
    )
    copydesk_formats: DirectoryPath | None = Field(
        None, description="A folder of the team's own formats."
    )
    copydesk_format: str = Field("article", description="The format to write in by default.")
    copydesk_channel_formats: str = Field(
        "", description="Each channel's default format, as in C0123=lifestyle,C0456=code."
    )
    copydesk_search: Literal["tavily", "searxng", "none"] | None = Field(
        None,
        description="Choose tavily or searxng to search the web (topics are sent there), or none.",
    )
    tavily_api_key: SecretStr | None = Field(None, description="A key from app.tavily.com.")
    tavily_api_url: HttpUrl | None = Field(None, description="Another address for Tavily's API.")
    searxng_url: HttpUrl | None = Field(None, description="The address of your SearXNG.")
    copydesk_banned_sites: _Sites = Field(
        (), description="Sites to leave out of web search, as in example.com,example.org."
    )
    copydesk_preferred_sites: _Sites = Field(
        (), description="Sites to put first in web search, as in example.com,example.org."
    )
    copydesk_recent: Literal["day", "week", "month", "year"] | None = Field(
        None, description="Search only pages from the last day, week, month or year."
    )
    copydesk_private_networks: _Networks = Field(
        (), description="Private networks whose pages may be read, as in 10.1.0.0/16,fd00::/8."
    )
    copydesk_library: DirectoryPath | None = Field(
        None, description="A folder of the team's own sources."
    )

    @model_validator(mode="after")
    def _search_is_set_up(self) -> Self:
        if self.copydesk_search == "tavily" and not self.tavily_api_key:
            raise ValueError(
                "TAVILY_API_KEY is not set. Get a key from app.tavily.com, "
                "or set COPYDESK_SEARCH=none."
            )
        if self.copydesk_search == "searxng" and not self.searxng_url:
            raise ValueError(
                "SEARXNG_URL is not set. Give the address of your SearXNG, "
                "or set COPYDESK_SEARCH=none."
            )
        return self

    def model_for(self, role: str) -> str:
        return self.copydesk_router_model if role == "router" else self.copydesk_model
