import asyncio

import pytest

from agents.errors import StepError
from agents.sources.search.library import Library


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


async def found(library, query):
    return [page.source.address for page in await library.search(query)]


async def test_files_are_found_best_first_under_their_names_in_the_folder(tmp_path):
    write(tmp_path, {"a.TXT": "Fog, wind and a tide.", "sea/b.Md": "# Tides\nTides turn."})
    write(tmp_path, {"c.md": "水先人の手配", ".d.md": "Tide", ".e/f.md": "Tide", "g.png": "Tide"})
    library = Library([tmp_path])

    assert await found(library, "tides") == ["sea/b.Md", "a.TXT"]
    assert await found(library, "水先人とは") == ["c.md"]
    assert await found(library, '"* (') == []
    assert library.unreadable == {"g.png": "unsupported"}


async def test_distinct_files_get_distinct_addresses_and_one_file_gets_one(tmp_path):
    write(tmp_path, {"one/a.md": "Tide one.", "two/a.md": "Tide two."})
    library = Library([tmp_path / "one", tmp_path / "two/a.md", tmp_path / "one/a.md"])

    assert sorted(await found(library, "tide")) == ["a (2).md", "a.md"]


async def test_changed_new_and_removed_files_are_noticed(tmp_path):
    write(tmp_path, {"changed.md": "Tide.", "removed.md": "Tide.", "mended.md": ""})
    library = Library([tmp_path])
    await library.search("tide")
    assert library.unreadable == {"mended.md": "empty"}

    write(tmp_path, {"changed.md": "Only fog.", "new.md": "Tide.", "mended.md": "Tide."})
    (tmp_path / "removed.md").unlink()

    assert sorted(await found(library, "tide")) == ["mended.md", "new.md"]
    assert library.unreadable == {}


async def test_links_out_of_the_folder_are_not_followed(tmp_path):
    write(tmp_path, {"private/a.md": "Tide.", "library/b.md": "Tide."})
    folder = tmp_path / "library"
    (folder / "file.md").symlink_to(tmp_path / "private/a.md")
    (folder / "folder").symlink_to(tmp_path / "private")
    (folder / "broken.md").symlink_to(folder / "missing.md")
    library = Library([folder])

    assert await found(library, "tide") == ["b.md"]
    assert library.unreadable == {"file.md": "outside", "folder": "outside", "broken.md": "gone"}


async def test_stopping_one_search_does_not_stop_those_beside_it(tmp_path):
    write(tmp_path, {"a.md": "Tide."})
    library = Library([tmp_path])
    stopped, *others = [asyncio.create_task(found(library, "tide")) for _ in range(4)]
    await asyncio.sleep(0)

    stopped.cancel()

    assert await asyncio.gather(*others) == [["a.md"]] * 3


async def test_a_missing_folder_is_a_failure_and_not_an_empty_result(tmp_path):
    with pytest.raises(StepError, match="search") as failure:
        await Library([tmp_path / "missing"]).search("tide")

    assert isinstance(failure.value.__cause__, FileNotFoundError)
