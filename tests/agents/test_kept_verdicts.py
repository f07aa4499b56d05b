"""A verdict is kept from one version to the next only while its sentence means the same."""

import pytest

from agents.llm.jobs.reviewer.judge import Verdict, Verdicts

FACTS = "# Ports\n\nAber is open at night. It is small. It has a launch. Bryn has none.\n"
CLAIM = "has a launch"
ELSEWHERE = "\n\n## Elsewhere\n\nThe sea is wide.\n"


def finds_fault(given, _):
    return Verdicts(
        verdicts=(
            Verdict(claim=it.number, verdict="contradicted", passage=next(iter(given.texts)))
            if CLAIM in it.text
            else Verdict(claim=it.number, verdict="no_claim")
            for it in given.claims
        )
    )


async def after_a_change_of_port(thread, model, body):
    files = {"mine.md": f"# Mine\n\nA tour.\n\n{body}{ELSEWHERE}", "facts.txt": FACTS}
    await thread.attach("Check mine.md", files)
    model.script("judge", finds_fault, times=9)
    first = len(model.calls_to("judge"))
    await thread.say('replace "Aber" with "Bryn"')
    return [it for call in model.calls_to("judge")[first:] for it in call.given.claims]


@pytest.mark.parametrize(
    "body",
    [
        "## Aber\n\nIt is small.\n\nIt has a launch.",
        "## Port\n\nAber is open at night. It is small. It has a launch.",
        "## Port\n\nThe harbour of Aber:\n\n- is small\n- has a launch",
        "## Port\n\n| What | Aber |\n| --- | --- |\n| Size | small |\n| Boats | has a launch |",
    ],
    ids=["heading", "paragraph", "lead-in", "table header"],
)
async def test_a_claim_is_judged_again_when_its_subject_changes(body, thread, model):
    judged = await after_a_change_of_port(thread, model, body)

    assert any(CLAIM in it.text for it in judged)
    assert not any("sea is wide" in it.text for it in judged)
    assert CLAIM in thread.last("review").body


async def test_a_changed_row_is_judged_with_its_tables_header(thread, model):
    long_row = f"| Cove | {'not ever, ' * 100}|"
    table = f"## Port\n\n| Port | Closed |\n| --- | --- |\n{long_row}\n| Aber | at night |"

    [row] = await after_a_change_of_port(thread, model, table)

    assert "Port | Closed" in row.follows
    assert len(row.follows) < 500
