"""Each kind of sentence is told apart, and a claim gets a second look before it is flagged."""

import random

import pytest

from agents.editorial.checks.text.excerpts import excerpt
from agents.editorial.model.audit import OwnStatement
from agents.editorial.model.evidence import Page, Passage, Source
from agents.editorial.model.finding import Finding, Working
from agents.editorial.model.notes import Note
from agents.errors import StepError
from agents.llm.jobs.reviewer.judge import Verdict, Verdicts
from agents.render.audits import audit_text
from agents.sources.ranking.runs import paragraphs
from agents.stages.checking.audit import audit
from agents.stages.checking.evidence import Evidence
from bot.sandbox.model.judging import judge

PADDING = " Gulls circle above the quay while nothing else happens there." * 4
PARAGRAPHS = [
    "The harbour handled 4,200 ships in 2023 and 3,500 ships in 2022. Fees made up 55% of income.",
    "Ines: Here is how the night shift began.",
    *(f"Quiet stretch {letter}." for letter in "abcdefgh"),
    "Nobody wanted the night shift.",
    *(f"Quiet stretch {letter}." for letter in "ijklmnop"),
    "Tugboats escort every tanker. Start the gauge with `gauge --alarm=on`.",
]
PORT = Page(
    source=Source(address="port.md", title="Port"),
    text="\n\n".join(text + PADDING for text in PARAGRAPHS),
)
SHIPS, NIGHT, TUGS = (paragraphs(PORT)[n].id for n in (0, 10, -1))
MOVED = "We moved 40 services in March."


def evidence(*said, pages=(PORT,), room=100_000, **more):
    return Evidence(
        pages={it.id: page for page in pages for it in paragraphs(page)},
        passages={it.id: it for page in pages for it in paragraphs(page)},
        said=[Note(id=str(n), author="Ann", text=text) for n, text in enumerate(said)],
        room=room,
        **more,
    )


class Judge:
    """The stand-in, or else the same given verdict on every claim."""

    def __init__(self, **verdict):
        self.calls, self.verdict = [], verdict

    async def __call__(self, job, given):
        self.calls.append(given)
        if not self.verdict:
            return judge(given)
        said = {"passage": given.said[0].id} if self.verdict["verdict"] == "own" else {}
        return Verdicts(
            verdicts=[Verdict(claim=it.number, **self.verdict, **said) for it in given.claims]
        )


async def checked(text, known=None, ask=None):
    return await audit(text, known or evidence(), language="en", ask=ask or Judge())


def messages(result):
    return " ".join(finding.message for finding in result.findings)


async def test_the_score_counts_each_kind_of_sentence():
    text = (
        f"# Ships\n\nTugboats escort every tanker.[^{TUGS}]\n\n{MOVED}\n\nPlan ahead.\n\n"
        f"The harbour handled 7,700 ships in all.[^{SHIPS}]"
    )

    result = await checked(text, evidence(MOVED))

    assert result.own == (OwnStatement(text=MOVED, by="Ann"),)
    assert result.score("en") == (
        "1 of 1 claims found in their sources · 1 worked out · 1 the team's own"
        " · 1 explanation or advice · open findings: 0"
    )


@pytest.mark.parametrize(
    "text", [MOVED.replace("40", "45"), MOVED.replace("March", "April"), f"{MOVED}[^{SHIPS}]"]
)
async def test_a_remark_excuses_neither_other_figures_nor_a_cited_sentence(text):
    result = await checked(f"{text}\n\nWe moved services.", evidence(MOVED), Judge(verdict="own"))

    assert [it.text for it in result.own] == ["We moved services."]
    assert len(result.findings) == 1


@pytest.mark.parametrize("ask", [None, Judge()])
async def test_a_sentence_that_was_vouched_for_is_not_flagged_or_judged(ask):
    vouched = [OwnStatement(text=MOVED, by="Bo"), OwnStatement(text="Since cut.", by="Bo")]

    result = await audit(MOVED, evidence(vouched=vouched), language="en", ask=ask)

    assert (result.findings, result.own) == ((), (vouched[0],))
    assert not (ask and ask.calls)


async def test_a_new_note_changes_the_input_only_for_the_section_it_bears_on():
    text = f"## Tugs\n\nTugboats escort every tanker.[^{TUGS}] Plan ahead.\n\n## Us\n\n{MOVED}"
    before, after = Judge(), Judge()

    await checked(text, evidence(), before)
    await checked(text, evidence(MOVED), after)

    assert [call in before.calls for call in after.calls] == [True, False]


@pytest.mark.parametrize(
    ("figure", "operation", "operands", "problem"),
    [
        ("7,700", "sum", ("4,200", "3,500"), ""),
        ("about 8,000", "sum", ("4,200", "3,500"), ""),
        ("8,000", "sum", ("4,200", "3,500"), "comes to 7,700"),
        ("7,800", "sum", ("4,300", "3,500"), "not in the cited source"),
        ("700", "difference", ("3,500", "4,200"), ""),
        ("45%", "difference", ("100%", "55%"), ""),
        ("700%", "difference", ("4,200", "3,500"), "comes to 700"),
        ("1.2 times", "ratio", ("4,200", "3,500"), ""),
        ("83%", "percentage", ("3,500", "4,200"), ""),
        ("84%", "percentage", ("3,500", "4,200"), "comes to 83.33%"),
        ("up 20%", "percentage_change", ("3,500", "4,200"), ""),
        ("down 20%", "percentage_change", ("3,500", "4,200"), "comes to 20%"),
        ("7,700 or 9,100", "sum", ("4,200", "3,500"), "“9,100” is not in"),
        ("7,700", "sum", (), "not in the cited source"),
    ],
)
async def test_code_recomputes_a_worked_out_figure(figure, operation, operands, problem):
    working = Working(figure=figure, operation=operation, operands=operands)
    ask = Judge(verdict="supported", passage=SHIPS, workings=[working])

    result = await checked(f"Traffic was {figure}.[^{SHIPS}]", ask=ask)

    assert (result.worked_out, len(result.findings)) == ((0, 1) if problem else (1, 0))
    assert problem in messages(result)


async def test_a_figure_never_passes_as_explanation():
    text = f"Expect 900 ships.\n\nExpect 4,200 ships. Fees matter.[^{SHIPS}]"

    result = await checked(text, ask=Judge(verdict="no_claim"))

    assert (result.explanation, len(result.findings), len(result.unchecked)) == (0, 1, 2)


async def test_the_first_look_has_the_speaker_and_not_the_whole_source():
    ask = Judge()

    await checked(f"Nobody wanted the night shift.[^{NIGHT}]", ask=ask)

    [call] = ask.calls
    assert "Ines:" in call.model_dump_json()
    assert TUGS not in call.texts


@pytest.mark.parametrize(
    ("claim", "stated"), [("Tug 17 escorts tankers", True), ("Tugs sank", False)]
)
async def test_a_claim_that_one_passage_of_a_link_states_is_shown_no_others(claim, stated):
    text = "\n\n".join(f"Tug {n} escorts tankers.{PADDING[:190]}" for n in range(60))
    page, ask = Page(source=PORT.source, text=text), Judge(verdict="no_claim")
    link = "https://port.example/"

    await checked(f"[{claim}]({link}).", Evidence({link: page}, room=100_000), ask)

    assert (len(ask.calls[0].texts) <= 5) == stated


async def test_doubted_claims_share_one_second_look_and_get_it_once():
    text = f"Tugboats escort every tanker.[^{NIGHT}]\n\n## B\n\nRobots steer ferries.[^{NIGHT}]"
    known, ask = evidence(), Judge()

    first = await checked(text, known, ask)
    again = await checked(f"\n{text}", known, ask)

    [whole] = [call for call in ask.calls if len(call.texts) == len(PARAGRAPHS)]
    assert (len(whole.claims), len(whole.sources)) == (2, 1)
    for result in (first, again):
        assert [finding.text for finding in result.findings] == ["Robots steer ferries."]


async def test_a_source_past_the_room_is_read_in_parts():
    ask = Judge()

    result = await checked(f"Tugboats escort every tanker.[^{NIGHT}]", evidence(room=2000), ask)

    read = [id_ for call in ask.calls[1:] for id_ in call.texts]
    assert (result.supported, read) == (1, [it.id for it in paragraphs(PORT)])
    assert len(ask.calls) > 2


async def test_a_plain_contradiction_gets_no_second_look():
    ask = Judge(verdict="contradicted", passage=NIGHT)

    result = await checked(f"Everybody wanted the night shift.[^{NIGHT}]", ask=ask)

    assert (len(ask.calls), messages(result)) == (1, "The source says otherwise.")


async def test_a_claim_whose_second_look_fails_is_unchecked_and_not_refuted():
    async def ask(job, given):
        if TUGS in given.texts:
            raise StepError("unavailable")
        return judge(given)

    result = await checked(f"Robots steer ferries.[^{NIGHT}]", ask=ask)

    assert (result.findings, len(result.unchecked)) == ((), 1)


async def test_a_cited_sentence_is_held_to_its_own_source():
    other = Page(source=Source(address="other.md", title="Other"), text="Cranes rust.")
    text = f"Tugs escort tankers.[^{paragraphs(other)[0].id}] Tugs help.[^{TUGS}]"

    result = await checked(
        text, evidence(pages=(PORT, other)), Judge(verdict="supported", passage=TUGS)
    )

    assert (result.supported, "but another does" in messages(result)) == (1, True)


@pytest.mark.parametrize(("code", "count"), [("gauge --alarm=off", 1), ("print(900)", 0)])
async def test_code_is_a_finding_only_where_a_source_gives_it_otherwise(code, count):
    result = await checked(f"Try this:\n\n```\n{code}\n```")

    assert [(it.line, it.text) for it in result.findings] == [(3, code)] * count


@pytest.mark.parametrize(
    ("quoted", "count"), [("The Harbour at Night Revisited", 0), ("Nobody wanted the day shift", 1)]
)
async def test_the_judge_may_pass_a_title_in_another_form_but_never_a_quotation(quoted, count):
    text = f"It is in “{quoted}”.[^{NIGHT}]"

    result = await checked(text, ask=Judge(verdict="supported", passage=NIGHT))

    assert len(result.findings) == count


async def test_an_overstated_heading_is_a_finding():
    result = await checked("# Tugboats end all accidents", ask=Judge(verdict="partly"))

    assert "heading says more" in messages(result)


async def test_with_no_sources_the_score_says_what_was_not_checked():
    result = await checked("Tolls rose. Ships left.", evidence(pages=()))

    assert result.score("en") == "2 not checked (no sources) · open findings: 0"


async def test_a_sentence_with_a_thousand_figures_is_one_short_finding():
    figures = ", ".join(str(number) for number in range(50_000, 51_000))

    result = await checked(f"The counts were {figures}.[^{SHIPS}]")

    assert len(result.findings) == 1
    assert len(audit_text("en", result)) < 1200


@pytest.mark.parametrize("seed", range(30))
def test_an_excerpt_is_short_and_has_the_part_that_bears_on_the_claim(seed):
    chance = random.Random(seed)
    pieces = chance.choices(["gull ", "quay. ", "\n", "港。", "x" * 300 + " ", "3.5 "], k=200)
    pieces.insert(chance.randrange(200), " tugboats ")
    passage = Passage(source=PORT.source, text="".join(pieces))

    shown = excerpt(Finding(rule="claim", line=1, text="Tugboats", message="", passage=passage))

    assert "tugboats" in shown
    assert len(shown) <= 402
    assert shown.strip("…") in passage.text


@pytest.mark.parametrize(
    ("sentence", "findings"),
    [
        ("Suppose that two ships want one pilot.", 0),
        ("Six months later, you are still waiting.", 0),
        ("Suppose that 40 ships want one pilot.", 1),
        ("Suppose that two million ships want one pilot.", 1),
    ],
)
async def test_only_a_small_number_in_words_can_be_an_illustration(sentence, findings):
    assert len((await checked(sentence)).findings) == findings


async def test_among_hundreds_of_statements_a_claim_is_shown_only_its_own():
    others = (f"We painted boat {number} in spring." for number in range(100, 400))
    shown = []

    async def ask(_, given):
        shown.extend(statement.text for statement in given.said)
        return judge(given)

    result = await checked("In March we moved 40 services.", evidence(*others, MOVED), ask)

    assert (shown, len(result.own)) == ([MOVED], 1)
