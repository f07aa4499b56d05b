"""A query that may hold the team's private words leaves only when a person approves it."""

from agents.contract import Remark
from agents.editorial.model.evidence import Page, Source
from agents.llm.jobs.researcher.read import ReadTopic
from agents.llm.jobs.researcher.research import Report
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import COLLEAGUE, TOPIC
from tests.agents.interview import INTERVIEW


def with_a_gap(_, usual):
    gap = ReadTopic(title="Fees", facts=(), missing="The fees.", look_for="Quokka pilot charges")
    return usual.model_copy(update={"topics": (*usual.topics, gap)})


async def test_a_query_written_from_a_file_waits_at_the_gate_for_approval(web, open_thread, model):
    thread = await open_thread()
    model.script("read", with_a_gap)

    [research] = await thread.attach("write this up on pilots", {"interview.md": INTERVIEW})
    assert "- Quokka pilot charges" in research.body
    assert web.queries == []

    [changes] = await thread.click(research, "search", by=COLLEAGUE)
    assert web.queries == ["Quokka pilot charges"]
    assert "pages.example" in changes.body
    assert "search" not in changes.gate.actions
    assert (thread.decisions[-1].action, thread.decisions[-1].person) == ("search", COLLEAGUE)

    [again] = await thread.click(research, "search")
    assert (again.private_to is not None, len(web.queries)) == (True, 1)


async def test_approving_the_research_sends_no_waiting_query(web, open_thread, model):
    thread = await open_thread()
    model.script("read", with_a_gap)
    await thread.attach("write this up on pilots", {"interview.md": INTERVIEW})

    await thread.say("yes")
    await thread.say("run those searches")

    assert web.queries == []


async def test_queries_planned_from_side_talk_wait_too(web, open_thread):
    thread = await open_thread()
    said = Remark(author="colleague", text="Zanzibar wants to know how harbours schedule pilots")

    [research] = await thread.mention("write this up", discussion=(said,))
    assert (web.queries, research.gate.actions) == ([], ("revise", "search"))

    [changes] = await thread.say("run those searches")
    assert all(query in research.body for query in web.queries)
    assert (len(web.queries), changes.gate.actions) == (5, ("approve", "revise"))


async def test_side_talk_never_reaches_a_query_of_a_request_that_stands_alone(
    web, open_thread, model
):
    thread = await open_thread()
    await thread.mention(discussion=(Remark(author="colleague", text="Zanzibar is our client"),))
    await thread.say("@UCOLLEAGUE Zanzibar will pay for this")
    await thread.say("add weather limits")

    assert len(web.queries) == 6
    for call in (*model.calls_to("plan"), *model.calls_to("research")):
        assert "Zanzibar" not in call.prompt


def missing_fees(_, usual):
    return Report(facts=usual.facts, missing="The fees.", look_for="quokka surcharge")


async def test_not_found_is_said_only_after_a_second_look_for_that_thing(web, open_thread, model):
    text = "Small harbours that schedule pilots add a quokka surcharge of 12 pounds."
    thread = await open_thread()

    def then_published(given, usual):
        web.pages.append(Page(source=Source(address="fees", title="Fees"), text=text))
        return missing_fees(given, usual)

    model.script("research", then_published, when='"title":"Difficulties"')
    await thread.mention()
    [research] = await thread.say("show the research")

    assert web.queries[5:] == ["quokka surcharge"]
    assert "quokka surcharge of 12 pounds" in research.body
    assert "Not found" not in research.body


async def test_a_worker_that_has_read_the_library_sends_no_query_of_its_own(
    web, open_thread, model
):
    web.pages = []
    thread = await open_thread(copydesk_library=SAMPLE_PAGES)
    model.script("research", missing_fees, when='"title":"Difficulties"', times=2)

    [research] = await thread.mention()

    assert "quokka surcharge" not in web.queries
    assert "the web was not searched for it:* The fees." in research.body
    assert "- quokka surcharge" in research.body


async def test_do_not_search_outlasts_an_unreadable_file(web, open_thread):
    thread = await open_thread()
    await thread.attach(f"{TOPIC} Do not search the web.", {"scan.xyz": "?"})

    await thread.attach("", {"interview.md": INTERVIEW})

    assert (thread.last("research").gate.actions, web.queries) == (("approve", "revise"), [])


async def test_yes_to_shall_i_search_sends_the_queries(web, open_thread):
    thread = await open_thread()
    await thread.mention("write this up", discussion=(Remark(author="Mate", text=TOPIC),))

    await thread.say("yes")

    assert len(web.queries) == 5


async def test_under_a_draft_a_plain_note_is_searched_for_though_the_topics_are_private(
    web, open_thread
):
    thread = await open_thread()
    await thread.mention("write this up", discussion=(Remark(author="Mate", text=TOPIC),))
    await thread.say("run those searches")
    await thread.say("yes")

    await thread.say("add weather limits")

    assert web.queries[5] == "write this up Weather limits"
