"""Says what the desk can do, and what it offers in place of something that it cannot."""

from agents import intents
from agents.render.text import markdown
from agents.stages.turn import Change, Turn


def explain(turn: Turn, intent: intents.Help | intents.Cannot | intents.Chatter) -> Change:
    match intent:
        case intents.Help():
            lines = turn.text("notice.help"), _about_destinations(turn, "publish.help")
            return turn.change(turn.reply("notice", "\n".join(filter(None, lines))))
        case intents.Cannot():
            return turn.change(turn.reply("notice", _why_not(turn, intent.nearest)))
        case intents.Chatter():
            told = turn.tell("notice.nothing_to_do", privately=True)
            return told if turn.request.addressed else turn.change()


def decline_part(turn: Turn) -> Change:
    """Says which part of the request the desk cannot do. The rest comes next."""
    why = _why_not(turn, turn.request.also_cannot)
    told = turn.reply("notice", turn.text("cannot.in_part", why=why))
    return turn.change(told).followed_by(turn.request.model_copy(update={"also_cannot": None}))


def _why_not(turn: Turn, nearest: intents.Ability | None) -> str:
    instead = _about_destinations(turn, "publish.only") if nearest == "export" else ""
    return instead or turn.text(f"cannot.{nearest}")


def _about_destinations(turn: Turn, key: str) -> str:
    names = ", ".join(turn.services.destinations)
    return names and markdown(turn.language, key, names=names)
