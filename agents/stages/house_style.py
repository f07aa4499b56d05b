"""Keeps, lists and drops the rules of the house style. `Turn.style` brings them to the jobs."""

from dataclasses import dataclass, field

from agents import intents
from agents.contract import ChangeStyle, Request
from agents.editorial.model.evidence import Page
from agents.editorial.model.formats import AvoidedWord
from agents.editorial.model.style import HouseRule, HouseStyle
from agents.editorial.model.value import fingerprint
from agents.llm.jobs.router.style import STYLE, NewRule, StyleInput, StyleWishes
from agents.render.style import rule_line, rules_list
from agents.render.text import markdown, omissions_text, paragraphs, unreadable_text
from agents.sources.files.readers import UnreadableError
from agents.sources.web.links import links_in
from agents.stages.approval import rights
from agents.stages.intake import bounds
from agents.stages.intake.attachments import read_attachment
from agents.stages.intake.voice_samples import with_emphasis
from agents.stages.routing import router
from agents.stages.turn import Change, Turn

# Every draft is given all of these, for its channel and again for the workspace.
MOST_RULES = 50
MOST_FILES = 3
RULE_CHARACTERS = 1000
FILE_CHARACTERS = 30_000


async def attend(turn: Turn) -> Change:
    """Does what the message asks of the house style. Whatever else it asks for comes next."""
    request, before = turn.request, turn
    given = StyleInput(
        rules={it.label: _for_the_model(it) for it in turn.style.rules},
        files=(*(file.name for file in request.attachments), *links_in(request.text)),
        message=request.text,
    )
    wishes = await turn.steps.ask(STYLE, given)
    if wishes.rest or wishes.not_style:
        turn = await bounds.heeded(turn)  # A limit on searching may be in any part of the message.
    rest = await _rest(turn, wishes)
    edit = _Edit(turn)
    await edit.follow(wishes)
    if rest and isinstance(rest.intent, intents.Approve):
        # Part of a message, as a model has cut it, must not put a name under a piece.
        edit.say("approve_apart")
        rest = None
    elif edit.kept and turn.piece.draft and not rest:
        edit.say("draft_unchanged", version=turn.piece.version)
    if not edit.lines and not rest and request.addressed:
        edit.say("unclear")
    told = [turn.reply("notice", paragraphs(*edit.lines))] if edit.lines else []
    change = turn.change(*edit.effects(), *told, *bounds.notices(before, turn))
    return change.followed_by(rest) if rest else change


async def _rest(turn: Turn, wishes: StyleWishes) -> Request | None:
    """The message without its rules and kept files, if that still asks for something."""
    if not (text := "\n".join(wishes.rest).strip()):
        return None
    kept = {it.text for it in wishes.keep if it.kind != "rule"}
    files = tuple(file for file in turn.request.attachments if file.name not in kept)
    rest = turn.request.model_copy(update={"text": text, "attachments": files, "intent": None})
    rest = await router.read(turn.about(rest))
    return None if isinstance(rest.intent, intents.Style | intents.Chatter) else rest


@dataclass
class _Edit:
    """One message's changes to the house style, and what to say of them."""

    turn: Turn
    kept: list[HouseRule] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    async def follow(self, wishes: StyleWishes) -> None:
        turn = self.turn
        if (wishes.keep or wishes.drop) and (turn.request.by_guest or rights.by_timer(turn)):
            self.say("members_only")
        else:
            for rule in self._labelled(wishes.drop):
                if self._may_change(whole_workspace=rule.whole_workspace):
                    self._drop(rule, "dropped")
            for new in wishes.keep:
                await self._keep(new)
        if wishes.not_style and turn.request.addressed:
            self.say("not_style", words=" ".join(wishes.not_style))
        if wishes.show:
            self.lines.append(rules_list(turn.language, self._after(turn.style)))
            if turn.reaches_outsiders:
                self.say("files_withheld")

    def effects(self) -> list[ChangeStyle]:
        change = ChangeStyle(
            thread=self.turn.artifacts.session_id,
            request=self.turn.request.id,
            channel=self.turn.sent.channel,
            kept=tuple(self.kept),
            texts=self.texts,
            dropped=tuple(self.dropped),
        )
        return [change] if self.kept or self.dropped else []

    def say(self, name: str, /, **values: object) -> None:
        if (line := markdown(self.turn.language, f"style.{name}", **values)) not in self.lines:
            self.lines.append(line)

    async def _keep(self, new: NewRule) -> None:
        turn, whole_workspace = self.turn, bool(new.workspace_words.strip())
        if not self._may_change(whole_workspace=whole_workspace):
            return
        rule, page = self._rule(new, whole_workspace=whole_workspace), None
        if rule.is_file:
            if not (page := await self._read(rule)):
                return
            rule = rule.model_copy(update={"digest": fingerprint(page.text)})
        elif len(rule.text) + sum(len(it.word + it.say) for it in rule.avoid) > RULE_CHARACTERS:
            self.say("rule_too_long", limit=RULE_CHARACTERS)
            return
        known = self._after(turn.kept_style).rules
        peers = [
            it for it in known if (it.whole_workspace, it.is_file) == (whole_workspace, bool(page))
        ]
        same = (it for it in peers if it.text == rule.text or (page and it.digest == rule.digest))
        earlier = dict.fromkeys((*self._labelled(new.replaces), *same))
        if sum(it not in earlier for it in peers) >= (MOST_FILES if page else MOST_RULES):
            self.say("full", text=rule.text, rules=MOST_RULES, files=MOST_FILES)
            return
        # A channel cannot change what holds in the others.
        aside = [it for it in earlier if it.whole_workspace and not whole_workspace]
        inherited = (id_ for it in earlier if not whole_workspace for id_ in it.overrules)
        overrules = (*(it.id for it in aside), *inherited)
        self.kept.append(rule.model_copy(update={"overrules": overrules}))
        self._name("kept", rule)
        if page:
            self.texts[rule.id] = page.text
            self.lines += filter(None, [omissions_text(turn.language, [page])])
        for old in earlier:
            if old in aside:
                self._name("overruled", old)
            else:
                self._drop(old, "replaced")

    def _rule(self, new: NewRule, *, whole_workspace: bool) -> HouseRule:
        request, thread = self.turn.request, self.turn.artifacts.session_id
        words = (it for it in new.avoid if it.word.strip() and new.kind == "rule")
        return HouseRule(
            id=fingerprint(thread, request.id, str(len(self.kept))),
            kind=new.kind,
            text=new.text,
            whole_workspace=whole_workspace,
            set_by=request.author.label,
            set_at=request.sent_at,
            thread=thread,
            # Code ignores letter case, so "GitHub, not Github" would fault the right spelling too.
            avoid=tuple(
                AvoidedWord(**dict(it)) for it in words if it.word.casefold() != it.say.casefold()
            ),
        )

    async def _read(self, rule: HouseRule) -> Page | None:
        """The guide or sample. If it cannot be kept, says why and returns None."""
        turn, name = self.turn, rule.text
        if turn.request.in_shared_channel and not rule.whole_workspace:
            self.say("not_kept_here", name=name)
            return None
        file = next((it for it in turn.request.attachments if it.name == name), None)
        try:
            page = await (read_attachment(turn, file) if file else turn.fetch(name))
        except UnreadableError as error:
            self.lines.append(unreadable_text(turn.language, {name: error.cause}))
            return None
        if rule.kind == "voice_sample":
            page = await with_emphasis(turn, page)
        if len(page.text) > FILE_CHARACTERS:
            self.say("file_too_long", name=name, count=len(page.text), limit=FILE_CHARACTERS)
            return None
        return page

    def _may_change(self, *, whole_workspace: bool) -> bool:
        if whole_workspace and rights.is_left_out(self.turn, self.turn.request.author):
            self.say("approvers_only")
            return False
        return True

    def _labelled(self, labels: tuple[str, ...]) -> list[HouseRule]:
        return [it for it in self._after(self.turn.style).rules if it.label in labels]

    def _after(self, style: HouseStyle) -> HouseStyle:
        return style.changed(tuple(self.kept), tuple(self.dropped))

    def _drop(self, rule: HouseRule, how: str) -> None:
        self.dropped.append(rule.id)
        if not (rule.is_file and self.turn.reaches_outsiders):
            self._name(how, rule)

    def _name(self, how: str, rule: HouseRule) -> None:
        self.lines.append(self.turn.text(f"style.{how}", rule=rule_line(self.turn.language, rule)))


def _for_the_model(rule: HouseRule) -> str:
    return f"{rule.kind}, {'workspace' if rule.whole_workspace else 'channel'}: {rule.text}"
