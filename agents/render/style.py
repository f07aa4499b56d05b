"""The house style as lines of a reply."""

from agents.editorial.model.style import HouseRule, HouseStyle
from agents.messages import say
from agents.render.text import markdown, paragraphs


def rule_line(language: str, rule: HouseRule) -> str:
    """The rule with its label, its scope, and the words that code looks for."""
    words = ", ".join(f"{it.word} → {it.say}" if it.say else it.word for it in rule.avoid)
    parts = (
        f"`{rule.label}`",
        markdown(language, f"style.{rule.kind}", text=rule.text),
        markdown(
            language,
            "style.in_workspace" if rule.whole_workspace else "style.in_channel",
            author=rule.set_by,
            date=rule.set_at.date(),
        ),
        words and markdown(language, "style.checked", words=words),
    )
    return " ".join(filter(None, parts))


def rules_list(language: str, style: HouseStyle) -> str:
    if not style.rules:
        return say(language, "style.none")
    in_force, aside = style.in_force, f" {say(language, 'style.set_aside')}"
    lines = (f"- {rule_line(language, it)}{'' if it in in_force else aside}" for it in style.rules)
    how = say(language, "style.how_to_drop", label=style.rules[-1].label)
    return paragraphs(say(language, "style.heading"), "\n".join(lines), how)
