"""The library's index on disk."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from agents.sources.files.readers import UnreadableError
from agents.sources.search import index_folder, library
from tests.agents.sources.test_library import found, write


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "library", {"a.md": "Tide at zanzibar.", "b.md": "Tide.", "empty.md": ""})
    return tmp_path / "library"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def start(folder, data):
    started = []

    def one_more(path=folder):
        started.append(library.Library([path], data))
        return started[-1]

    yield one_more
    for each in started:
        each.close()


@pytest.fixture
def read(monkeypatch):
    """The address of each file that is parsed."""
    addresses, parse = [], library.read_blocking
    monkeypatch.setattr(library, "read_blocking", lambda *it: addresses.append(it[0]) or parse(*it))
    return addresses


def on_disk(data):
    return b"".join(file.read_bytes() for file in data.rglob("*") if file.is_file())


async def test_a_later_start_reads_only_what_changed_and_still_reports(start, folder, read, caplog):
    [before] = await start().search("zanzibar")
    write(folder, {"b.md": "Only fog."})
    read.clear()
    caplog.clear()

    assert await (later := start()).search("tide") == [before]
    assert (read, later.languages) == (["b.md"], {"en"})
    assert "empty.md: I found no text in it. Replace it" in caplog.text


async def test_the_index_is_private_and_loses_a_deleted_files_words(start, folder, data):
    await (running := start()).search("tide")
    assert b"zanzibar" in on_disk(data)
    assert not any(it.stat().st_mode & 0o077 for it in data.rglob("*"))

    (folder / "a.md").unlink()

    assert await found(running, "tide") == ["b.md"]
    assert b"zanzibar" not in on_disk(data)


async def test_two_that_share_an_index_each_find_a_file_once(start, folder):
    both = start(), start()
    for text in "Fog.", "More fog.":
        write(folder, {"c.md": text})

        pages = await asyncio.gather(*(each.search("fog") for each in both))

        assert [[page.text.strip() for page in some] for some in pages] == [[text]] * 2


async def test_a_process_frozen_inside_the_index_holds_up_no_search(start, data):
    await (running := start()).search("tide")
    [file] = data.rglob("*.sqlite")

    with closing(sqlite3.connect(file)) as frozen:
        frozen.execute("BEGIN IMMEDIATE")
        async with asyncio.timeout(20):
            assert await found(running, "tide") == ["b.md", "a.md"]


async def index_elsewhere(folder, data, first=""):
    program = f"""
import asyncio, os, pathlib, sys
from agents.sources.search import library
{first}
folder, data = map(pathlib.Path, sys.argv[1:])
asyncio.run(library.Library([folder], data).search("tide"))"""
    return await (
        await asyncio.create_subprocess_exec(sys.executable, "-c", program, folder, data)
    ).wait()


async def test_indexing_goes_on_from_where_it_was_killed(start, folder, data, read):
    die_at_b = """
library._BATCH_SECONDS, parse = 0, library.read_blocking
library.read_blocking = lambda *it: os.kill(os.getpid(), 9) if it[0] == "b.md" else parse(*it)"""
    assert await index_elsewhere(folder, data, die_at_b) == -9

    assert await found(start(), "tide") == ["b.md", "a.md"]
    assert read == ["b.md", "empty.md"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"x" * len(whole),
        lambda whole: whole[:4096].ljust(len(whole), b"x"),
        lambda whole: whole.replace(b"TABLE pages", b"\xffABLE pages"),
    ],
    ids=["all", "tables", "schema"],
)
async def test_a_damaged_index_is_built_again(start, folder, data, read, damage):
    await (first := start()).search("tide")
    first.close()
    [file] = data.rglob("*.sqlite")
    file.write_bytes(damage(file.read_bytes()))

    assert await found(start(), "tide") == ["b.md", "a.md"]
    read.clear()
    assert await found(start(), "tide") == ["b.md", "a.md"]
    assert read == []


async def test_an_index_that_does_not_fit_gives_its_room_back(folder, data):
    write(folder, {"long.md": " ".join(f"tide{number}" for number in range(9000))})
    little_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))"

    assert await index_elsewhere(folder, data, little_room) == 0
    assert len(on_disk(data)) == 0


async def test_a_file_is_found_once_its_disk_answers_again(start, monkeypatch):
    def fail(_):
        raise UnreadableError("no_access")

    with monkeypatch.context() as outage:
        outage.setattr(library, "file_bytes", fail)
        assert await found(running := start(), "tide") == []

    assert await found(running, "tide") == ["b.md", "a.md"]


async def test_another_path_deletes_the_old_index_but_not_one_in_use(start, folder, data, tmp_path):
    assert await index_elsewhere(folder, data) == 0
    write(tmp_path, {"one/c.md": "Tide at lisbon.", "two/d.md": "Tide."})

    assert await found(start(tmp_path / "one"), "tide") == ["c.md"]
    assert await found(start(tmp_path / "two"), "tide") == ["d.md"]
    assert b"zanzibar" not in on_disk(data)
    assert b"lisbon" in on_disk(data)


@pytest.mark.parametrize("code", ["sources/files/readers/text.py", "messages/ko.yml"])
async def test_other_reading_code_reads_every_file_again(start, read, tmp_path, monkeypatch, code):
    monkeypatch.setattr(index_folder.agents, "__file__", str(tmp_path / "code/__init__.py"))
    for version in "1", "2":
        write(tmp_path, {f"code/{code}": version})
        await start().search("tide")

    assert read.count("a.md") == 2


async def test_with_no_place_on_disk_it_still_searches(start, data, caplog):
    data.write_text("Not a folder.")

    assert await found(start(), "tide") == ["b.md", "a.md"]
    assert "Set COPYDESK_DATA_DIR" in caplog.text


async def test_a_large_library_is_listed_seldom_but_gives_no_old_text(start, folder, monkeypatch):
    monkeypatch.setattr(library, "SMALL_LIBRARY", 1)
    await (large := start()).search("tide")

    write(folder, {"c.md": "Tide and fog."})
    assert await found(large, "tide") == ["b.md", "a.md"]
    assert await found(large, "fog") == ["c.md"]
    (folder / "a.md").unlink()
    assert await found(large, "tide") == ["b.md", "c.md"]
