"""Turns Slack's payloads into Requests, and acknowledges each only once it is stored."""

import asyncio
import hmac
import logging
import re
from dataclasses import dataclass
from typing import Any

import structlog
from pydantic import SecretStr
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Action, Person, Request
from agents.editorial.model.value import Value
from agents.intents import Intent, PutAway
from agents.messages import DEFAULT_LANGUAGE, say
from bot.background import Background
from bot.slack.calls import SlackFailure, once, patiently
from bot.slack.delivery.duplicates import DuplicateCleaner
from bot.slack.delivery.notices import Notices
from bot.slack.home import PUT_AWAY, Home
from bot.slack.inbound.command import STORE_SECONDS, CommandListener
from bot.slack.inbound.messages import deleted_root, entry_for, moment
from bot.slack.people import People, is_from_a_person, is_from_outside
from bot.slack.render.blocks import language_of_click
from bot.slack.render.cards import revise_modal
from bot.slack.seal import seal
from bot.slack.workspace import Identity, Thread
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import ROOT_DELETED, Entry

log = structlog.get_logger(__name__)

_TRIGGER_SECONDS = 3
"""How long Slack lets a click open a form."""

Payload = dict[str, Any]


class _Origin(Value):
    """The gate that a modal was opened from. Slack keeps it for us."""

    channel: str
    root: str
    gate: str
    language: str = DEFAULT_LANGUAGE
    seal: str = ""
    """Shows that we opened this form, at this gate, for the person who submits it."""


@dataclass(frozen=True)
class Listeners:
    client: AsyncWebClient
    bot: Identity
    people: People
    jobs: Jobs
    background: Background
    notices: Notices
    commands: CommandListener
    home: Home
    duplicates: DuplicateCleaner

    def bolt_app(self, signing_secret: SecretStr | None) -> AsyncApp:
        """Without a signing secret, the app is fit only for Socket Mode."""

        # Given only a token, Bolt would call auth.test while Slack waits.
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(
                enterprise_id=None,
                team_id=self.bot.workspace,
                bot_user_id=self.bot.user_id,
                bot_id=self.bot.bot_id,
                bot_token=self.client.token,
            )

        # Bolt's warnings quote whole payloads.
        quiet = logging.getLogger("slack_bolt")
        quiet.setLevel(logging.ERROR)
        app = AsyncApp(
            name="copydesk",
            logger=quiet,
            client=self.client,
            authorize=authorize,
            signing_secret=signing_secret.get_secret_value() if signing_secret else None,
            request_verification_enabled=signing_secret is not None,
            process_before_response=True,
            ignoring_self_events_enabled=False,
        )
        app.event("app_mention")(self._on_message)
        app.event("message")(self._on_message)
        app.event("app_home_opened")(self._on_home)
        for button in Action:
            app.action(re.compile(f"^{button}(:|$)"))(self._on_click)
        app.action(PUT_AWAY)(self._on_put_away)
        app.view("revise")(self._on_notes)
        app.command("/fanout")(self.commands.hear)
        app.error(_on_error)
        return app

    async def _on_message(self, event: Payload, body: Payload) -> None:
        if root := deleted_root(event):
            await self._store(self._thread(event["channel"], root), ROOT_DELETED)
        if event.get("user") == self.bot.user_id and (root := event.get("thread_ts")):
            async with asyncio.timeout(STORE_SECONDS):
                await self.duplicates.hear(self._thread(event["channel"], root), event["ts"])
        if not is_from_a_person(event):
            return
        thread = self._thread(event["channel"], event.get("thread_ts") or event["ts"])
        # A mention comes twice, as itself and as a message. This is true of only one copy.
        announced = event["type"] == "app_mention" or event.get("channel_type") == "im"
        # An edited mention keeps its timestamp, so it counts only if the bot had not heard it.
        entry = entry_for(event, self.bot, announced=announced)
        request = entry.request
        # The worker would refuse them too, but by then their mention would have joined the thread.
        if not is_from_outside(event, self.bot) and not (
            request.addressed and await self.people.is_grid_outsider(request.author)
        ):
            shared = body.get("is_ext_shared_channel")
            await self._store(thread, entry.model_copy(update={"shared": shared}))
            return
        # In a group direct message, a mention comes only as a message.
        announced |= request.addressed and event.get("channel_type") == "mpim"
        if announced and "edited" not in event:
            has_reply = event["ts"] != thread.root
            self.notices.tell(
                thread, request.author, "slack.outsider", said=request.text, has_reply=has_reply
            )

    async def _on_home(self, event: Payload) -> None:
        if event.get("tab") == "home":
            self.background.start(self.home.show(Person(id=event["user"]), event.get("channel")))

    async def _on_put_away(self, ack: AsyncAck, body: Payload, action: Payload) -> None:
        person = Person(id=body["user"]["id"])
        if clicked := self.home.clicked(person, action["value"]):
            thread, direct = clicked
            await self._store(thread, _click(action, person, PutAway()))
            self.background.start(self.home.show(person, direct, leaving=thread.id))
        await ack()

    async def _on_click(self, ack: AsyncAck, body: Payload, action: Payload) -> None:
        container = body["container"]
        root = container.get("thread_ts") or body.get("message", {}).get("thread_ts")
        thread = self._thread(container["channel_id"], root or container["message_ts"])
        language = language_of_click(action)
        if person := self._member(thread, body["user"], language):
            if action["action_id"] == Action.REVISE:
                origin = _Origin(
                    channel=thread.channel,
                    root=thread.root,
                    gate=action["value"],
                    language=language,
                )
                await self._ask_for_notes(origin, person, body["trigger_id"])
            else:
                button, _, choice = action["action_id"].partition(":")
                intent = Action(button).intent(action["value"], choice)
                await self._store(thread, _click(action, person, intent), language)
        await ack()

    async def _on_notes(self, ack: AsyncAck, body: Payload, view: Payload) -> None:
        origin = _Origin.model_validate_json(view["private_metadata"])
        if not hmac.compare_digest(
            origin.seal.encode(), self._seal(origin, body["user"]["id"]).encode()
        ):
            log.warning("notes were refused, as their form was not opened for that thread")
            problem = say(origin.language, "delivery.stale_form")
            await ack(response_action="errors", errors={"notes": problem})
            return
        thread = self._thread(origin.channel, origin.root)
        if person := self._member(thread, body["user"], origin.language):
            # Slack puts no time on a submission, so its `sent_at` is its arrival.
            request = Request(
                id=view["id"],
                author=person,
                text=view["state"]["values"]["notes"]["notes"].get("value") or "",
                intent=Action.REVISE.intent(origin.gate),
                addressed=True,
            )
            await self._store(thread, Entry(request=request), origin.language)
        await ack()

    async def _store(self, thread: Thread, entry: Entry, language: str = "") -> None:
        """Raises if the entry may not be stored, which fails the acknowledgement."""
        try:
            async with asyncio.timeout(STORE_SECONDS):
                # A click on a forgotten thread's button must not bring the bot back into it.
                joins = entry.request.addressed and not entry.request.intent
                await self.jobs.submit(thread.id, entry, joins=joins)
        except Exception:
            # Slack sends a message again by itself, but not a click.
            if entry.request.intent:
                self.notices.tell(
                    thread, entry.request.author, "slack.not_stored", language=language
                )
            raise

    async def _ask_for_notes(self, origin: _Origin, person: Person, trigger: str) -> None:
        """Raises if the form does not open, so that Slack shows the click as failed."""
        thread = self._thread(origin.channel, origin.root)
        sealed = origin.model_copy(update={"seal": self._seal(origin, person.id)})
        modal = revise_modal(origin.language, sealed.model_dump_json())
        try:
            async with asyncio.timeout(_TRIGGER_SECONDS):
                await patiently(
                    lambda: once(self.client.views_open(trigger_id=trigger, view=modal))
                )
        except (SlackFailure, TimeoutError) as failure:
            if str(failure) == "exchanged_trigger_id":
                return  # An earlier try, or another copy of the click, has opened the form.
            log.warning("the notes form did not open", thread=thread.id, error=repr(failure))
            self.notices.tell(thread, person, "slack.modal_failed", language=origin.language)
            raise

    def _seal(self, origin: _Origin, user: str) -> str:
        return seal(self.client, user, origin.model_dump_json(exclude={"seal"}))

    def _thread(self, channel: str, root: str) -> Thread:
        return Thread(self.bot.workspace, channel, root)

    def _member(self, thread: Thread, user: Payload, language: str) -> Person | None:
        """Whoever clicked, unless they are of another organisation and have been told so."""
        person = Person(id=user["id"])
        if not self.bot.rules_out(user.get("team_id")):
            return person
        self.notices.tell(thread, person, "slack.outsider", language=language)
        return None


def _click(action: Payload, person: Person, intent: Intent) -> Entry:
    at = action["action_ts"]
    request = Request(
        id=f"{at}-{person.id}", author=person, intent=intent, addressed=True, sent_at=moment(at)
    )
    return Entry(request=request)


async def _on_error(error: Exception) -> None:
    log.error("a request from Slack was not acknowledged", error=repr(error))
