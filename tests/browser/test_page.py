"""The page of `copydesk try`, in a real browser. Each test has a thread of its own."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("browser")]

HOSTILE = (
    "<img src=/planted onerror=alert(1)> <script>alert(1)</script> ![x](/planted) "
    "[link](javascript:alert(1))"
)


def button(page, name):
    return page.locator("#thread").get_by_role("button", name=name, exact=True)


async def sees(page, text):
    await expect(page.locator("#thread").get_by_text(text).first).to_be_visible()


async def download(page, link):
    async with page.expect_download() as started:
        await link.click()
    file = await started.value
    return file.suggested_filename, Path(await file.path())


async def attach(page, name):
    async with page.expect_file_chooser() as opened:
        await page.locator("#channel").get_by_role("button", name="Attach").click()
    file = {"name": name, "mimeType": "text/markdown", "buffer": b"Tides turn twice a day."}
    await (await opened.value).set_files(file)


async def tab_to(page, target, key="Shift+Tab"):
    await expect(target).to_be_visible()
    for _ in range(30):
        if await target.evaluate("it => it === document.activeElement"):
            return
        await page.keyboard.press(key)
    pytest.fail(f"{key} does not reach {target}")


async def test_a_suggested_topic_ends_as_a_signed_off_file(page):
    await expect(page.get_by_text("A stand-in model is writing")).to_be_visible()
    await page.get_by_role("button", name="How do small harbours").click()
    await button(page, "Approve").click()
    await button(page, "Make the ending shorter").click()
    await sees(page, "Sign off v2?")
    await button(page, "Full text").click()
    await expect(page.get_by_text("Only visible to you").first).to_be_in_viewport()

    await page.get_by_label("You are").select_option(label="Colleague")
    await expect(page.get_by_text("Only visible to you")).to_have_count(0)
    await page.get_by_role("link", name="App Home").click()
    await expect(page.get_by_role("heading", name="Waiting for your sign-off")).to_be_visible()
    await page.get_by_role("link", name="Open the thread").first.click()
    await page.get_by_role("link", name="App Home").click()
    await page.get_by_role("button", name="Put away").click()
    await expect(page.get_by_text("Nothing is open")).to_be_visible()
    await page.go_back()
    await sees(page, "Colleague put this piece away")
    await button(page, "Approve").click()

    await sees(page, "v2 approved by @Colleague")
    name, file = await download(page, page.get_by_role("link", name="-v2.md"))
    assert name == "how-do-small-harbours-schedule-pilots-v2.md"
    assert "Skerrowick" in file.read_text()


async def test_the_keyboard_alone_runs_a_fan_out_and_sends_notes(page):
    keys, reply = page.keyboard, page.get_by_label("Reply in the thread")
    await keys.type("/fanout Tides")
    await keys.press("Shift+Enter")
    await keys.type("Charges\n")
    await expect(reply).to_be_focused()
    await keys.type("half a thought")
    await sees(page, "Shall I turn these results into an article?")
    await expect(reply).to_be_focused()
    await expect(reply).to_have_value("half a thought")

    notes = page.get_by_role("dialog").get_by_label("What should change?")
    await tab_to(page, button(page, "Revise"))
    await keys.press("Enter")
    await expect(notes).to_be_focused()
    for _ in ("Cancel", "Send", "round again"):
        await keys.press("Tab")
    await expect(notes).to_be_focused()
    await keys.press("Escape")
    await expect(button(page, "Revise")).to_be_focused()

    await keys.press("Enter")
    await expect(notes).to_be_focused()
    await keys.type("add fog")
    await keys.press("Shift+Tab")
    await keys.press("Enter")
    await sees(page, "@Editor chose to change this")
    await expect(reply).to_be_focused()
    await keys.press("Escape")
    await expect(page.get_by_label("Write a message")).to_be_focused()


async def test_hostile_text_stays_text_and_a_file_is_only_saved(page):
    source = f"<html><title>Moorings</title><p>Moorings are let by the year. {HOSTILE}"
    file = {"name": "<b>moorings.html", "mimeType": "text/html", "buffer": source.encode()}
    unreadable = file | {"name": "<img src=planted>.exe", "buffer": b"\0\1"}
    await page.get_by_role("link", name="Direct message").first.click()
    await page.locator("#channel input[type=file]").set_input_files([file, unreadable])
    await page.get_by_label("Write a message").fill(f"Moorings {HOSTILE}")
    await page.keyboard.press("Enter")

    await sees(page, f"Moorings {HOSTILE}")
    await sees(page, "I couldn't read <img src=planted>.exe")
    assert await page.locator("article :is(script, b, img:not(.avatar), [href^=java])").count() == 0
    link = page.locator("#thread").get_by_role("link", name=re.compile("moorings.html Download"))
    _, saved = await download(page, link)
    assert saved.read_text() == source
    headers = (await page.request.get(await link.evaluate("it => it.href"))).headers
    assert headers["content-disposition"].startswith("attachment")
    assert headers["content-type"] == "application/octet-stream"


async def test_a_message_that_is_refused_stays_in_the_box(page):
    await page.keyboard.type("/remind me\n")

    await expect(page.get_by_role("alert")).to_contain_text("The one command here is /fanout")
    await expect(page.get_by_label("Write a message")).to_have_value("/remind me")


async def test_what_is_unsent_stays_with_its_conversation_and_person(page):
    box, person = page.get_by_label("Write a message"), page.get_by_label("You are")
    attached = page.get_by_role("button", name="Remove")
    await box.fill("/fanout Tides")
    await attach(page, "a.md")
    await attach(page, "b.md")

    await page.get_by_role("link", name="Direct message").first.click()
    await expect(box).to_have_value("")
    await page.get_by_role("link", name="# editorial").click()
    await expect(box).to_have_value("/fanout Tides")
    await person.select_option(label="Colleague")
    await expect(box).to_have_value("")
    await expect(attached).to_have_count(0)
    await person.select_option(label="Editor")
    await expect(box).to_have_value("/fanout Tides")

    await box.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("cannot carry files")
    await expect(attached).to_have_text(["Remove a.md", "Remove b.md"])
    await box.fill("@Copydesk fan out Tides")
    await box.press("Enter")
    await expect(page.locator("#thread .file")).to_contain_text(["a.md", "b.md"])

    await page.get_by_label("Reply in the thread").fill("half a thought")
    await person.select_option(label="Colleague")
    await expect(page.get_by_label("Reply in the thread")).to_have_value("")
    await page.reload()
    await expect(person.locator(":checked")).to_have_text("Colleague")


async def test_the_suggestions_take_one_line_on_a_phone(page):
    await page.set_viewport_size({"width": 375, "height": 667})

    assert (await page.locator("#channel .suggestions").bounding_box())["height"] < 60
    assert await page.evaluate("document.documentElement.scrollWidth") == 375


async def test_other_origins_and_hosts_are_refused(page, address):
    own = await page.request.get(f"{address}/setup", headers={"Origin": address})
    assert "default-src 'none'" in own.headers["content-security-policy"]
    home = f"{address}/as/{(await own.json())['people'][0]['id']}/home"

    for header in ({"Origin": "http://example.test"}, {"Origin": "null"}, {"Host": "example.test"}):
        assert (await page.request.post(home, headers=header)).status == 403
    assert (await page.request.post(home)).status == 204
