import asyncio
import os

from agents.editorial.model.evidence import Page, Source
from agents.sources.files.readers import UnreadableError
from agents.sources.linked import AT_ONCE, MOST_PAGES, read_linked
from agents.sources.site.locating import Site


class Web:
    def __init__(self):
        self.asked = []
        self.open = self.most_open = 0

    async def fetch(self, url):
        self.asked.append(url)
        self.open += 1
        self.most_open = max(self.most_open, self.open)
        await asyncio.sleep(0)
        self.open -= 1
        if url.endswith("/login"):
            raise UnreadableError("login_wall")
        return Page(source=Source(address=url, title="Port"), text="Tolls rose.")


async def test_each_address_is_read_once_and_one_failure_stops_no_other():
    web = Web()
    same = ["https://a.test/x#one", "https://a.test/x#two", "//a.test/x"]

    pages, unread = await read_linked([*same, "https://a.test/login"], web.fetch, None)

    assert web.asked == ["https://a.test/x", "https://a.test/login"]
    assert list(pages) == same
    assert unread == {"https://a.test/login": "login_wall"}


async def test_pages_are_read_a_few_at_a_time_and_those_past_the_limit_are_named():
    web = Web()
    targets = [f"https://a.test/{number}" for number in range(MOST_PAGES + 1)]

    pages, unread = await read_linked(targets, web.fetch, None)

    assert (len(pages), web.most_open) == (MOST_PAGES, AT_ONCE)
    assert unread == {targets[-1]: "too_many"}


async def test_relative_files_are_found_however_they_are_spelled(tmp_path):
    (tmp_path / "drafts").mkdir()
    (tmp_path / "港 notes.md").write_text("Tolls rose.")
    targets = ["../港 notes.md", "./../%E6%B8%AF%20notes.md#tolls", "../港 notes.md?plain=1"]

    pages, unread = await read_linked(targets, Web().fetch, Site(tmp_path / "drafts", "index.md"))

    assert [pages[target].text for target in targets] == ["Tolls rose."] * 3
    assert not unread


async def test_a_file_that_cannot_be_read_has_its_cause(tmp_path):
    (tmp_path / "blank.md").touch()
    os.mkfifo(tmp_path / "pipe.md")
    causes = {
        "missing.md": "no_file",
        "a%00.md": "no_file",
        "blank.md": "empty",
        "pipe.md": "unsupported",
        str(tmp_path / "blank.md"): "not_web",
    }

    assert await read_linked(causes, Web().fetch, Site(tmp_path, "index.md")) == ({}, causes)


async def test_without_a_folder_no_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    secret = tmp_path / "secret.md"
    secret.write_text("Tolls rose.")
    targets = ["secret.md", "missing.md", str(secret), secret.as_uri()]
    web = Web()

    assert await read_linked(targets, web.fetch, None) == ({}, dict.fromkeys(targets, "not_web"))
    assert not web.asked
