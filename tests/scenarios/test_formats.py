import re

import pytest

from agents.llm.jobs.parts import Manuscript
from agents.llm.jobs.writer.fix import Corrections
from tests.scenarios.thread import TOPIC

BREACHES = {
    "title": (r"\A# .*\n", "", "title"),
    "title_length": (r"\A# .*", "# Pilots", "title"),
    "lead": (r"(?s)\n\n.*?\n\n## ", "\n\n## ", "lead"),
    "sections": (r"(?s)\n## [^\n]*Summary.*", "", "Summary"),
    "examples": (r"(?m)^- ", "", "list"),
    "emoji": (r"(?m)^## \W+", "## ", "emoji"),
    "markdown": (r"\Z", "\n\n**Bold** words.", "bold"),
    "length": (r"\Z", "\n\n" + "More words here. " * 400, "words"),
}


def policy(thread):
    return re.search(r"policy (\d+) of (\d+)", thread.replies("review")[0].text).groups()


@pytest.mark.parametrize("topic", [f"{TOPIC} format: Lifestyle", f"A lifestyle piece: {TOPIC}"])
async def test_a_mention_can_name_a_format(thread, model, topic):
    await thread.reach_draft(topic)

    met, rules = policy(thread)
    assert model.calls_to("write")[0].given.format.name == "lifestyle"
    assert met == rules


@pytest.mark.parametrize("rule", BREACHES)
async def test_a_breach_of_a_lifestyle_rule_is_shown(thread, model, environment, channel, rule):
    environment["COPYDESK_CHANNEL_FORMATS"] = f"{channel.id}=lifestyle"
    pattern, replacement, word = BREACHES[rule]
    count = 1 if rule == "lead" else 0
    model.script(
        "write",
        lambda _, usual: Manuscript(
            markdown=re.sub(pattern, replacement, usual.markdown, count=count)
        ),
    )
    model.script("fix", Corrections(edits=()))

    await thread.reach_draft()

    met, rules = policy(thread)
    assert int(met) < int(rules)
    assert word.lower() in thread.replies("review")[0].text.split("What works")[0].lower()
    assert model.calls_to("fix")


async def test_an_unknown_format_is_refused_with_the_list(thread, model):
    await thread.mention(f"{TOPIC} format: sonnet")

    assert "lifestyle" in (await thread.reply("failure")).text
    assert model.calls_to("plan") == []


async def test_code_is_written_reviewed_and_refactored_with_no_research(thread, model):
    await thread.gate(after=await thread.mention("format: code a function that adds two numbers"))
    file = await thread.approve()

    jobs = [call.job for call in model.calls]
    assert sorted(jobs[:3]) == ["bounds", "brief", "route"]
    assert jobs[3:] == ["write", "edit", "review"]
    assert thread.kinds == ["draft", "review", "signoff"]
    assert b"# Refactored." in file.content
    assert b"No sources" not in file.content


async def test_python_that_does_not_parse_is_shown_and_never_run(thread, model, tmp_path):
    trap = tmp_path / "ran"
    code = f"# Code\n\n```python\nopen({str(trap)!r}, 'w')\n```\n\n```python\ndef f(:\n```\n"
    model.script("write", Manuscript(markdown=code))

    await thread.gate(after=await thread.mention("format: code a function"))

    met, rules = policy(thread)
    assert int(met) == int(rules) - 1
    assert not trap.exists()
