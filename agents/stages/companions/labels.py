"""Once a thread has companions, each post says which piece it is about, and which are behind."""

from dataclasses import replace

from agents.contract import Effect, Reply
from agents.render.text import markdown, paragraphs
from agents.stages.turn import Change, Turn
from agents.state import MAIN

_OF_A_VERSION = ("draft", "review", "signoff")


def labelled(turn: Turn, change: Change) -> Change:
    """The change with its piece named on each reply, and word of what it has left behind."""
    after = turn.after(change)
    if len(after.state.pieces) == 1:
        return change
    effects = [_labelled(after, effect) for effect in change.effects]
    version = after.state.pieces[MAIN].version
    if version > turn.state.pieces[MAIN].version and (names := after.state.behind):
        pieces = ", ".join(after.on(name).label for name in names)
        effects += after.tell("companion.left_behind", version=version, pieces=pieces).effects
    return replace(change, effects=tuple(effects))


def _labelled(turn: Turn, effect: Effect) -> Effect:
    if not isinstance(effect, Reply) or effect.piece:
        return effect
    if not (turn.about_one_piece or effect.gate or effect.kind in _OF_A_VERSION):
        return effect

    def named(text: str) -> str:
        return " · ".join(filter(None, (turn.label, text)))

    body, gate = effect.body, effect.gate
    if turn.piece_name in turn.state.behind and (
        effect.kind in _OF_A_VERSION or effect.file or gate
    ):
        assert turn.piece.companion
        versions = {"old": turn.piece.companion.made_from, "new": turn.state.pieces[MAIN].version}
        body = paragraphs(markdown(turn.language, "companion.behind", **versions), body)
    gate = gate and gate.model_copy(update={"question": named(gate.question)})
    fields = {"piece": turn.piece_name, "title": named(effect.title), "body": body, "gate": gate}
    return effect.model_copy(update=fields)
