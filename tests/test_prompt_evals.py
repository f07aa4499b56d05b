import json
import re

import pytest

from agents.llm.jobs.registry import JOBS
from agents.llm.jobs.reviewer.edit import EDIT
from agents.llm.jobs.reviewer.judge import JUDGE
from agents.llm.jobs.writer.fix import FIX
from agents.llm.jobs.writer.write import WRITE
from agents.messages import language_of
from benchmarks.prompts.__main__ import main
from benchmarks.prompts.cases import case_of, cases_of
from benchmarks.prompts.expectations import FAULTS, failures
from benchmarks.prompts.sources import runs, with_ids
from bot.sandbox.model import Fault, StandInModel
from bot.sandbox.serving import serving

BRIEF = {"subject": "Dredging", "terms": {"length": {"unit": "words", "at_most": 12}}}
DOSSIER = {"sources": ["report"], "brief": BRIEF}
DRAFT = {"dossier": DOSSIER, "sections": "# Mud\n\nIt went.\n\n## Bill\n\nIt came.\n"}
GIVEN = {"write": DOSSIER, "fix": DRAFT, "edit": DRAFT, "judge": {}}

ON_TEXT = [
    ({"has": ["mud", "^silt"]}, "Mud.\nSilt.", "Mud and silt."),
    ({"lacks": "source"}, "Mud.", "The Source says mud."),
    ({"cites": "bill"}, "Dear.[^bill]", "A big bill.[^depth]"),
    ({"language": "ja"}, "泥だ。[^eelgrass][^eelgrass][^eelgrass]", "Mud."),
    ({"passes": "citations"}, "Dear.[^bill]", "Dear.[^fees]"),
    ({"passes": "figures"}, "It took 14 weeks.[^bill]", "It took 41 weeks.[^bill]"),
    ({"passes": "quotations"}, 'It "took 14 weeks".[^bill]', 'It "took far too long".[^bill]'),
    ({"passes": "length"}, "Mud. " * 12, "Mud. " * 13),
]
ON_VERDICTS = [
    ("verdicts[claim=1].verdict", {"is": "not"}, ["own", "not"], ["not", "own"]),
    ("verdicts[claim=1].verdict", {"one_of": ["not", "own"]}, ["partly", "own"], ["own"]),
    ("verdicts.verdict", {"one_of": ["not", "own"]}, ["own"], ["own", "partly"]),
    ("verdicts.claim", {"is": [1, 0]}, ["not"] * 2, ["not"] * 3),
    ("verdicts.claim", {"includes": 1}, ["not"] * 3, ["not"]),
    ("verdicts", {"count": {"at_least": 1}}, ["not"], []),
    ("verdicts", {"count": {"at_most": 1}}, ["not"], ["not"] * 2),
    ("verdicts.verdict", {"each_has": "no"}, ["not", "no_claim"], ["not", "own"]),
]


def verdicts(names):
    return {"verdicts": [{"claim": n, "verdict": name} for n, name in enumerate(names)]}


EXAMPLES = [
    *((WRITE, "markdown", it, {"markdown": a}, {"markdown": b}) for it, a, b in ON_TEXT),
    *((JUDGE, path, it, verdicts(a), verdicts(b)) for path, it, a, b in ON_VERDICTS),
    (
        *(FIX, "draft", {"keeps_sections": 0}),
        {"edits": [{"section": 1, "markdown": "## Bill\n\nPaid."}]},
        {"edits": [{"section": 0, "markdown": "# Mud\n\nIt went. All of it."}]},
    ),
    (
        *(EDIT, "draft", {"has": "It left"}),
        {"swaps": [{"section": 0, "old": "went", "new": "left"}]},
        {"swaps": [{"section": 1, "old": "went", "new": "left"}]},
    ),
]


@pytest.fixture
async def model(monkeypatch):
    stand_in = StandInModel()
    async with serving(stand_in.app) as url:
        monkeypatch.setenv("COPYDESK_MODEL", "openai/any")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{url}/v1")
        yield stand_in


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_every_job_has_valid_cases_and_one_in_japanese(job):
    cases = cases_of(job)

    assert len(cases) >= 3
    assert all(isinstance(case.given, job.takes) and case.expect for case in cases)
    japanese = [case.given.model_dump_json() for case in cases if case.name.startswith("ja_")]
    assert any(language_of(re.sub("[ -~]", "", given)) == "ja" for given in japanese)


def test_a_model_is_given_real_ids_and_no_labels():
    claims = {0: {"text": "Dear.[^bill]", "passages": ["^bill"]}}
    written = {"given": {"sources": ["report"], "claims": claims}, "expect": {}}

    given = case_of(JUDGE, "any", written).given

    bill = runs(["report"])[0][1]
    assert given.texts[bill.id] == bill.text
    assert (given.claims[0].text, given.claims[0].passages) == (f"Dear.[^{bill.id}]", (bill.id,))


@pytest.mark.parametrize("given", [{"sorces": []}, {"sources": ["lost"]}, {"wishes": ["[^lost]"]}])
def test_a_mistake_in_a_case_names_the_case(given):
    with pytest.raises((KeyError, ValueError), match=r"muddled of write\.yml"):
        case_of(WRITE, "muddled", {"given": DOSSIER | given, "expect": {}})


@pytest.mark.parametrize(("job", "path", "expectation", "right", "wrong"), EXAMPLES)
def test_an_expectation_passes_a_right_answer_and_fails_a_wrong_one(
    job, path, expectation, right, wrong
):
    case = case_of(job, "any", {"given": GIVEN[job.name], "expect": {path: expectation}})

    def failed(answer):
        return list(failures(case, job.gives.model_validate_json(with_ids(json.dumps(answer)))))

    assert failed(right) == []
    [reason] = failed(wrong)
    assert reason.startswith(f"expected: {path} {next(iter(expectation))} ")


def test_every_kind_of_expectation_is_shown_to_fail():
    assert {word for example in EXAMPLES for word in example[2]} == set(FAULTS)


async def test_every_case_runs_over_the_wire(model, capsys):
    await main([])

    printed = capsys.readouterr().out
    totals = dict(re.findall(r"^(\w+): \d+ of (\d+) \(openai/any\)$", printed, re.MULTILINE))
    assert totals == {job.name: str(len(cases_of(job))) for job in JOBS}
    assert all(len(model.calls_to(name)) >= int(total) for name, total in totals.items())


async def test_a_run_exits_0_only_if_every_case_passes(model, capsys):
    right = {"invoice": [2], "except": [2, 1], "is ours": [], "保証": [2]}
    for words, sentences in right.items():
        model.script("vouch", json.dumps({"sentences": sentences}), when=words)
    assert await main(["vouch"]) == 0
    assert capsys.readouterr().out == "vouch: 4 of 4 (openai/any)\n"

    model.script("vouch", Fault(status=400), when="is ours")
    model.script("vouch", '{"sentences": [2]}', times=3)
    assert await main(["vouch"]) == 1
    printed = capsys.readouterr().out
    assert "vouch: 2 of 4" in printed
    assert "FAILED all_but_one\n    expected: sentences is [1, 2]\n    got: 2\n" in printed
    assert "FAILED cannot_tell\n    no answer: " in printed


async def test_an_unknown_job_is_refused_with_the_choices(capsys):
    assert await main(["wirte"]) == 2
    assert "Choose from route, bounds, brief" in capsys.readouterr().err
