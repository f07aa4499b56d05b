"""Settings of the flow: models, search and sources."""

import re
from typing import Annotated, Any, Literal, Self, TypeVar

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

T = TypeVar("T")

OPENAI = "openai/"
REMOTE_ROLES = ("planner", "researcher", "writer", "reviewer")
_SOURCES_SHARE = 0.6
# A token is seldom shorter, in English or in Japanese.
_BYTES_PER_TOKEN = 3


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _site(name: str) -> str:
    site = re.fullmatch(r"(?:https?://)?(?:www\.|\*?\.)?([\w-]+(?:\.[\w-]+)*)[./]?", name.lower())
    if not site:
        raise ValueError("a site is a host name with no path")
    return site[1]


def _agent_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^@?#]+", text):
        raise ValueError("an address starts with http:// or https://, and has no login or query")
    try:
        return str(HttpUrl(text))
    except ValidationError:
        raise ValueError("an address needs a valid host and port") from None


def _placed(entry: str) -> tuple[str, str | None]:
    role, has_address, address = entry.partition("=")
    if role.lower() not in REMOTE_ROLES:
        raise ValueError(f"the roles that can run elsewhere are {', '.join(REMOTE_ROLES)}")
    return role.lower(), _agent_address(address) if has_address else None


def _keyed(entry: str) -> tuple[str, str]:
    address, _, token = entry.partition("=")
    return _agent_address(address), token


def _token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", token.get_secret_value()):
        raise ValueError("a token is ASCII with no spaces or line breaks")
    return token


def _model(name: str) -> str:
    if name == OPENAI or name.split() != [name]:
        raise ValueError(f"give a Gemini model's name, or {OPENAI}NAME")
    # Or a slip of the shift key would send the team's text to Google.
    return OPENAI + name[len(OPENAI) :] if name.lower().startswith(OPENAI) else name


_Model = Annotated[str, AfterValidator(_model)]
_Token = Annotated[SecretStr, AfterValidator(_token)]
_List = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_listed)]
_Placements = _List[Annotated[tuple[str, str | None], BeforeValidator(_placed)]]
_Tokens = _List[Annotated[tuple[str, _Token], BeforeValidator(_keyed)]]
_Sites = _List[Annotated[str, AfterValidator(_site)]]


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


class ModelSettings(Environment):
    """Which model plays each role, and where."""

    copydesk_model: _Model = Field(
        "gemini-3.8-flash",
        description="The model that plans, researches, writes and reviews: Gemini, or openai/NAME.",
    )
    copydesk_router_model: _Model | None = Field(
        None,
        description="The model that reads each message for its intent. Unset, it follows"
        " COPYDESK_MODEL if that is an openai/ model.",
    )
    copydesk_planner_model: _Model | None = Field(
        None, description="The planner's model, if not COPYDESK_MODEL."
    )
    copydesk_researcher_model: _Model | None = Field(
        None, description="The researcher's model, if not COPYDESK_MODEL."
    )
    copydesk_writer_model: _Model | None = Field(
        None, description="The writer's model, if not COPYDESK_MODEL."
    )
    copydesk_reviewer_model: _Model | None = Field(
        None, description="The reviewer's model, if not COPYDESK_MODEL."
    )
    copydesk_model_timeout: float = Field(
        180, gt=0, description="Seconds that one model call may take before it is tried again."
    )
    copydesk_model_slots: int = Field(
        64, gt=0, description="How many model calls a process runs at once, shared fairly."
    )
    copydesk_model_max_tokens: int = Field(
        8192, gt=0, description="The longest answer that an openai/ model may give, in tokens."
    )
    copydesk_model_context: int = Field(
        200_000,
        ge=4000,
        description="How many tokens a model can read at once. Longer sources are read in parts.",
    )
    openai_base_url: HttpUrl | None = Field(
        None, description="The server of openai/ models, as in http://127.0.0.1:8080/v1."
    )
    openai_api_key: _Token | None = Field(
        None, description="The key for OPENAI_BASE_URL, if it wants one."
    )
    google_genai_use_enterprise: bool | None = Field(
        None, description="Set true for Gemini on Vertex."
    )
    google_genai_use_vertexai: bool = Field(
        False, description="Google's older name for GOOGLE_GENAI_USE_ENTERPRISE, which wins."
    )
    # Google's client reads these itself, but would notice a mistake only at the first call.
    google_gemini_base_url: HttpUrl | None = Field(
        None, description="Another web address for Gemini's API, such as a proxy's."
    )
    google_vertex_base_url: HttpUrl | None = Field(
        None, description="Another web address for Vertex's API, such as a proxy's."
    )
    copydesk_a2a_url: Annotated[str, AfterValidator(_agent_address)] | None = Field(
        None, description="The address of `copydesk a2a`, as in http://127.0.0.1:8001."
    )
    copydesk_a2a_token: _Token | None = Field(
        None, description="The secret that the bot and `copydesk a2a` share."
    )
    copydesk_a2a_roles: _Placements = Field(
        (),
        description="The roles that run elsewhere, as in writer,reviewer=https://example.com."
        " If it names none without an address, all four run at COPYDESK_A2A_URL.",
    )
    copydesk_a2a_outside_tokens: _Tokens = Field(
        (), description="Tokens for addresses in COPYDESK_A2A_ROLES, as in ADDRESS=TOKEN."
    )

    @model_validator(mode="after")
    def _every_role_can_run(self) -> Self:
        here = [role for role in ("router", *REMOTE_ROLES) if not self.address_for(role)]
        if not self.openai_base_url and any(self.model_for(r).startswith(OPENAI) for r in here):
            raise ValueError(
                f"OPENAI_BASE_URL is not set. An {OPENAI} model needs its server's address, "
                "as in http://127.0.0.1:8080/v1."
            )
        addresses = [address for _, address in self.copydesk_a2a_roles]
        if None in addresses and not self.copydesk_a2a_url:
            raise ValueError(
                "COPYDESK_A2A_URL is not set. Give the address of `copydesk a2a`, "
                "where the roles in COPYDESK_A2A_ROLES run."
            )
        placed = [role for role, _ in set(self.copydesk_a2a_roles) if role != "reviewer"]
        if len(placed) != len(set(placed)):
            raise ValueError("COPYDESK_A2A_ROLES is wrong: only the reviewer can be in two places.")
        if any(address not in addresses for address, _ in self.copydesk_a2a_outside_tokens):
            raise ValueError(
                "COPYDESK_A2A_OUTSIDE_TOKENS is wrong: "
                "write each address as it is in COPYDESK_A2A_ROLES."
            )
        return self

    @property
    def on_vertex(self) -> bool:
        chosen = self.google_genai_use_enterprise
        return self.google_genai_use_vertexai if chosen is None else chosen

    @property
    def source_room(self) -> int:
        """The bytes of source text that fit in a call beside its prompt, a draft and the answer."""
        return int(self.copydesk_model_context * _SOURCES_SHARE * _BYTES_PER_TOKEN)

    def model_for(self, role: str) -> str:
        chosen: str | None = getattr(self, f"copydesk_{role}_model")
        if role == "router" and not self.copydesk_model.startswith(OPENAI):
            return chosen or "gemini-3.5-flash-lite"
        return chosen or self.copydesk_model

    def address_for(self, role: str) -> str | None:
        """A role's address, or None if it runs here. Outside reviewers are additional."""
        if role != "reviewer" and (own := dict(self.copydesk_a2a_roles).get(role)):
            return own
        listed = [name for name, address in self.copydesk_a2a_roles if not address]
        if self.copydesk_a2a_url and role in (listed or REMOTE_ROLES):
            return f"{self.copydesk_a2a_url.rstrip('/')}/{role}"
        return None

    def token_for(self, address: str) -> SecretStr | None:
        if any(address == outside for _, outside in self.copydesk_a2a_roles):
            return dict(self.copydesk_a2a_outside_tokens).get(address)
        return self.copydesk_a2a_token

    @property
    def outside_reviewers(self) -> tuple[str, ...]:
        placed = dict.fromkeys(self.copydesk_a2a_roles)
        return tuple(address for role, address in placed if role == "reviewer" and address)


class FlowSettings(ModelSettings):
    copydesk_fix_rounds: int = Field(
        2,
        ge=0,
        le=5,
        description="How often the writer may fix a draft before people see it, from 0 to 5.",
    )
    copydesk_write_ahead: bool = Field(
        True, description="Write the first draft while people read the research: true or false."
    )
    copydesk_thread_budget: int = Field(
        3_000_000, gt=0, description="Tokens that one thread may use."
    )
    copydesk_daily_budget: int = Field(
        20_000_000, gt=0, description="Tokens that the workspace may use in a day, by UTC."
    )
    copydesk_person_share: int = Field(
        75,
        gt=0,
        le=100,
        description="The percentage of the daily budget that one person may use, from 1 to 100.",
    )
    copydesk_formats: DirectoryPath | None = Field(
        None, description="A folder of the team's own formats."
    )
    copydesk_format: str = Field("article", description="The format to write in by default.")
    copydesk_channel_formats: str = Field(
        "",
        description="Each channel's default format, by its ID, as in C0123=lifestyle,C0456=code.",
    )
    copydesk_search: Literal["tavily", "searxng", "none"] | None = Field(
        None,
        description="Choose tavily or searxng to search the web (topics are sent there), or none.",
    )
    tavily_api_key: SecretStr | None = Field(
        None, description="A key from app.tavily.com, to search with tavily."
    )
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
    copydesk_private_networks: _List[IPvAnyNetwork] = Field(
        (), description="Private networks whose pages may be read, as in 10.1.0.0/16,fd00::/8."
    )
    copydesk_library: DirectoryPath | None = Field(
        None, description="A folder of the team's own sources."
    )

    @classmethod
    def load_without_search(cls) -> Self:
        """The settings for a command that never searches, so that mistakes there don't stop it."""
        return cls.load(copydesk_search="none", copydesk_library=None)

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
