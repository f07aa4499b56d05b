import re

import pytest

from agents.editorial.checks.policy import check_policy
from agents.editorial.document.parser import MARKER
from agents.editorial.model.brief import Brief
from agents.editorial.model.formats import Length, Range, RequiredSection, Rules
from agents.formats import Formats
from agents.llm.jobs.parts import TopicFacts
from agents.llm.jobs.writer.write import WriteInput
from bot.sandbox.model.drafting import write
from bot.sandbox.model.language import phrases

FORMATS = Formats(None, default="article", channels="")
BRIEFING = FORMATS.choose("article").model_copy(
    update={
        "name": "briefing",
        "length": Length(
            words=Range(at_least=100, at_most=200),
            characters_if_language_has_no_spaces=Range(at_least=400, at_most=700),
        ),
        "rules": Rules(
            title_characters=Range(at_least=10, at_most=20),
            section_count=Range(at_least=2, at_most=3),
            required_sections=(
                RequiredSection(heading_contains_one_of=("Steps",), least_list_items=4),
            ),
            banned_phrases=("berth 11",),
        ),
    }
)
ENGLISH = "The pilots at berth {n} board each ship outside the breakwater before the tide turns."
JAPANESE = "第{n}岸壁の水先人は、潮が変わる前に防波堤の外で船に乗り込みます。"


def draft(format, subject, fact, each):
    research = tuple(
        TopicFacts(
            topic=topic,
            facts=tuple(fact.format(n=f"{t}{n}") + f"[^p{t}{n}]" for n in range(each)),
            not_found="",
        )
        for t, topic in enumerate(phrases(subject)["facets"] if format.research else ())
    )
    dossier = WriteInput(
        format=format, brief=Brief(subject=subject), wishes=(), material=(), research=research
    )
    return write(dossier).markdown


@pytest.mark.parametrize(
    "format", [*map(FORMATS.choose, FORMATS.names()), BRIEFING], ids=lambda format: format.name
)
@pytest.mark.parametrize(
    ("subject", "fact"),
    [("tea", ENGLISH), ("how *small* harbours plan " * 9, ENGLISH), ("水先人", JAPANESE)],
    ids=["short", "long", "ja"],
)
@pytest.mark.parametrize("each", [0, 1, 30])
def test_a_draft_meets_its_format_and_states_nothing_of_its_own(format, subject, fact, each):
    text = draft(format, subject, fact, each)

    assert check_policy(text, format, "en").findings == ()
    assert phrases(subject)["label"] in text
    assert not re.search(r"\d", re.sub(r"[“「].*?[”」]\[\^\w+\]", "", text))


@pytest.mark.parametrize("name", ["article", "lifestyle"])
@pytest.mark.parametrize(("subject", "fact"), [("pilots", ENGLISH), ("水先人", JAPANESE)])
def test_ample_research_gives_about_three_thousand_characters(name, subject, fact):
    text = draft(FORMATS.choose(name), subject, fact, 30)

    assert 3000 <= len(MARKER.sub("", text)) <= 3600
