"""Where a thread may look: what people have said, and who is asking."""

import pytest

from agents.contract import Remark
from agents.llm.jobs.router.bounds import Wish
from agents.llm.jobs.router.route import Routing
from agents.messages import say
from agents.stages.intake.new_sources import MOST_AT_ONCE
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import COLLEAGUE, TOPIC
from tests.agents.interview import INTERVIEW

FILES = {"interview.md": INTERVIEW}


@pytest.fixture
async def thread(web, open_thread):
    return await open_thread(copydesk_library=SAMPLE_PAGES)


def looked_in(reply):
    return reply.body.partition("*Looked in:* ")[2].partition(".")[0]


async def test_only_these_holds_for_every_later_request_until_it_is_lifted(thread, web):
    [research] = await thread.attach(f"{TOPIC} Use only these three files.", FILES)
    assert looked_in(research) == "what you gave me"

    await thread.say("/fanout pilot charges\npilot training")
    await thread.mention("write about night pilots, from the same files")
    await thread.say("add weather limits")
    assert (web.queries, looked_in(thread.last("research"))) == ([], "what you gave me")

    [lifted] = await thread.say("you may search the web")
    assert "✅" in lifted.body
    assert say("en", "bounds.only_given") not in lifted.body
    [changes] = await thread.say("add berth fees")
    assert looked_in(changes) == "what you gave me, the library, the web"
    assert web.queries


@pytest.mark.parametrize(
    "text", [f"{TOPIC} Hush-hush.", "/fanout hush-hush\npilot charges\npilot training"]
)
async def test_any_wording_that_the_model_understands_keeps_the_web_out(thread, web, model, text):
    model.script("bounds", Wish(look="no_web"))

    [research] = await thread.mention(text)

    assert (web.queries, looked_in(research)) == ([], "the library")
    assert say("en", "bounds.no_web") in research.body


async def test_nothing_is_searched_while_the_wish_cannot_be_read(thread, web, model):
    model.script("bounds", Fault(400), times=9)

    [failure] = await thread.mention()

    assert (failure.kind, web.queries) == ("failure", [])


async def test_a_wish_holds_though_its_work_failed(thread, web, model):
    await thread.mention()
    model.script("plan", Fault(400))
    await thread.say("add our margins, but do not search the web")
    web.queries.clear()

    await thread.say("/fanout pilot charges\npilot training")

    assert web.queries == []


async def test_under_a_draft_a_note_can_forbid_the_web_and_another_allow_it(thread, web):
    await thread.reach_draft()
    web.queries.clear()

    told = await thread.say("add weather limits, but do not search the web")
    assert (told[0].body, web.queries) == (say("en", "bounds.no_web"), [])

    await thread.say("add berth fees, and search the web")
    assert web.queries


@pytest.mark.parametrize("files", [{"scan.xyz": "?"}, {}])
async def test_the_library_never_stands_in_for_the_files(thread, web, model, files):
    await thread.attach(f"{TOPIC} Use only these files.", files)
    await thread.say("/fanout pilot charges\npilot training")

    assert thread.replies[-1].body == say("en", "bounds.nothing_given")
    assert (web.queries, model.calls_to("research")) == ([], [])


@pytest.mark.parametrize("words", ["this is confidential", "@UCOLLEAGUE this is confidential"])
async def test_a_limit_holds_though_it_was_taken_for_chatter(thread, web, words):
    await thread.mention()
    web.queries.clear()

    [told] = await thread.say(words)
    assert told.body == say("en", "bounds.no_web")
    assert await thread.say("@UCOLLEAGUE you may search the web") == []
    await thread.say("/fanout pilot charges\npilot training")

    assert web.queries == []


async def test_lifting_a_limit_goes_on_with_the_topic_that_it_held_up(thread, web):
    await thread.mention(f"{TOPIC} Use only these files.")

    research = (await thread.say("you may search the web"))[-1]

    assert TOPIC in research.body
    assert looked_in(research) == "the library, the web"


@pytest.mark.parametrize("intent", ["revise", "chatter"])
async def test_a_guest_cannot_lift_a_members_limit_even_by_repeating_it(thread, web, model, intent):
    guest = {"by": COLLEAGUE, "by_guest": True}
    await thread.attach(f"{TOPIC} Do not search the web.", FILES)
    await thread.mention("do not search the web", **guest)

    model.script("route", Routing(intent=intent))
    [refused] = await thread.mention("you may search the web", **guest)
    await thread.say("/fanout pilot charges\npilot training")

    assert "A guest can lift only" in refused.body and "✅" not in refused.body
    assert web.queries == []


async def test_a_guest_cannot_lift_a_limit_from_before_the_mention(thread, web):
    talk = [Remark(author="Ann", text="This is confidential")]

    await thread.mention(f"{TOPIC} You may search the web.", discussion=talk, by_guest=True)
    await thread.say("/fanout pilot charges\npilot training")

    assert web.queries == []


async def test_a_guest_can_lift_a_limit_of_their_own(thread, web):
    await thread.mention(f"{TOPIC} Use only these files.", by_guest=True)

    research = (await thread.say("you may search the web", by_guest=True))[-1]

    assert looked_in(research) == "the web"


@pytest.mark.parametrize("who", [{"by_guest": True}, {"in_shared_channel": True}])
async def test_the_library_is_not_searched_for_outsiders(thread, who):
    [research] = await thread.mention(**who)
    [results] = await thread.say("/fanout pilot charges\npilot training", **who)

    for reply in research, results:
        assert looked_in(reply) == "the web"
        assert say("en", "research.library_withheld") in reply.body


async def test_a_new_topic_starts_without_the_last_ones_files_and_talk(thread, model):
    await thread.attach(TOPIC, {"bid.md": "# Bid\n\nZanzibar pays the pilots of small harbours."})
    await thread.say("@UCOLLEAGUE Zanzibar will like this")
    model.calls.clear()

    told, research = await thread.mention("write about tides")
    await thread.say("add weather limits")
    await thread.say("yes")

    assert "bid.md" in told.body
    assert looked_in(research) == "the library, the web"
    assert [it.job for it in model.calls if "Zanzibar" in it.prompt] == ["route"]


async def test_the_librarys_unreadable_files_are_not_named_in_the_thread(open_thread, tmp_path):
    (tmp_path / "dismissal-of-the-harbour-master.pdf").write_text("not a PDF")
    (tmp_path / "pilots.md").write_text(INTERVIEW)
    thread = await open_thread(copydesk_library=tmp_path)

    await thread.mention()
    await thread.say("show the research")

    assert [looked_in(reply) for reply in thread.replies] == ["the library"] * 2
    assert not any("dismissal" in reply.body for reply in thread.replies)


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("use only these", FILES),
        ("use only these", {"scan.xyz": "?"}),
        ("Use only these files.", {f"{n}.md": INTERVIEW for n in range(MOST_AT_ONCE + 1)}),
        ("check this, it is confidential", {}),
    ],
)
async def test_a_wish_that_comes_before_the_topic_holds(thread, web, text, files):
    await thread.attach(text, files)

    await thread.attach(TOPIC, FILES)

    assert thread.last("research")
    assert web.queries == []


async def test_a_wish_that_is_taken_for_chatter_holds_and_is_confirmed(thread, web, model):
    model.script("route", Routing(intent="chatter"))

    [told] = await thread.mention("By the way, all this is confidential")
    await thread.mention()

    assert (told.body, web.queries) == (say("en", "bounds.no_web"), [])


@pytest.mark.parametrize(("first_words", "since"), [("hello", 0), (TOPIC, 12)])
async def test_a_colleagues_wish_before_the_mention_holds(thread, web, first_words, since):
    said = ["This is confidential", *["Agreed"] * since]

    await thread.mention(first_words, discussion=[Remark(author="Ann", text=it) for it in said])
    await thread.say("/fanout pilot charges\npilot training")

    assert web.queries == []


async def test_the_usual_wording_holds_in_a_message_that_the_model_declines(thread, web, model):
    declines = Fault(finish_reason="SAFETY")
    model.script("bounds", declines, when='"message":"/fanout our margins', times=9)
    [failure] = await thread.say("/fanout our margins, do not search the web")

    await thread.say("/fanout pilot charges\npilot training")

    assert (failure.kind, thread.replies[-1].kind, web.queries) == ("failure", "research", [])


async def test_allowing_a_guests_web_searches_does_not_open_the_library(thread, web):
    talk = [Remark(author="Ann", text=TOPIC)]
    [asked] = await thread.mention("write this up", discussion=talk, by_guest=True)

    [research] = await thread.click(asked, "search", by=COLLEAGUE)

    assert looked_in(research) == "the web"
