import time

import pytest

from agents.messages import say
from agents.sources.files.process_pool import MEMORY_BYTES, run_in_process
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.reading import read, read_page, word_markdown
from agents.sources.search.library import Library
from tests.agents.sources.documents import IMAGE, lines, link, pdf, run, word


async def test_a_pdf_gives_its_title_and_sentences_without_line_breaks():
    text = lines("Pilots", "The harbour has twelve pilots, and the har-", "bour is busy.")

    page = await read("a.pdf", pdf(text, title="Annual report", password=""))

    assert page.source.title == "Annual report"
    assert page.text == "Pilots\n\nThe harbour has twelve pilots, and the harbour is busy."


async def test_a_word_draft_keeps_its_links_and_footnotes():
    mark = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    body = f"<w:p>{link('Twelve', 'https://a.example/x_y')}{run(' pilots, 2*3*4.')}{mark}</w:p>"
    content = word(body, link("Report", "https://b.example/"))

    assert await word_markdown(content) == (
        "[Twelve](https://a.example/x_y) pilots, 2\\*3\\*4.[^1]\n\n[^1]: [Report](https://b.example/)"
    )
    assert (await read("a.docx", content)).text == "Twelve pilots, 2*3*4.[1]\n\n[1] Report"


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf(IMAGE), "scan"),
        ("a.pdf", lambda: pdf(lines("Tides"), password="secret"), "encrypted"),
        ("a.pdf", lambda: pdf(b" " * (LARGEST_FILE + 1)), "too_large"),
        ("a.pdf", lambda: b"%PDF-1.7 cut short", "damaged"),
        ("a.docx", lambda: word(" " * LARGEST_FILE), "too_large"),
        (
            "a.docx",
            lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16le"),
            "encrypted",
        ),
        ("a.docx", lambda: b"Tides", "damaged"),
        ("a.html", lambda: b"<html><body><h1>Sign in</h1><input type=password>", "login_wall"),
    ],
)
async def test_a_document_that_cannot_be_read_gives_a_cause_with_advice(name, make, cause):
    with pytest.raises(UnreadableError, match=cause):
        await read(name, make())

    assert "ttach" in say("en", f"unreadable.{cause}")


def test_a_reader_that_hangs_is_ended_and_the_next_one_works():
    with pytest.raises(UnreadableError, match="timeout"):
        run_in_process(1, time.sleep, 60)

    assert run_in_process(30, len, b"tide") == 4


def test_a_reader_cannot_take_all_the_memory():
    with pytest.raises(UnreadableError):
        run_in_process(30, bytes, MEMORY_BYTES)


async def test_the_library_reads_documents_and_names_the_rest(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(lines("The tide turns at noon.")))
    (tmp_path / "scan.pdf").write_bytes(pdf(IMAGE))
    library = Library([tmp_path])
    library.start()
    [first] = await library.search("tide")
    (tmp_path / "b.docx").write_bytes(word(f"<w:p>{run('The tide is high.')}</w:p>"))

    found = {page.source.address: page for page in await library.search("tide")}

    assert found.keys() == {"a.pdf", "b.docx"}
    assert found["a.pdf"] == first
    assert library.unreadable == {"scan.pdf": "scan"}


def test_short_utf_8_is_never_taken_for_another_encoding():
    text = "The café opens at noon. 👩‍🔬 ✅"

    assert read_page("a.txt", text.encode()).text == text


async def test_emphasis_within_a_word_leaves_no_marks():
    story = "港には水先人が十二人いる。" * 30
    html = f"<html><body><article><p>{story}<b>「当番」</b>は交代する。</p></article></body></html>"

    assert (await read("a.html", html.encode())).text == f"{story}「当番」は交代する。"


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("space", [" ", "\u00a0", "\u3000"])
def test_any_kind_of_space_may_follow_a_headings_mark(name, space):
    headed = f"#{space}Pilots{space}at Aber\n\nThere are twelve."
    in_chapters = f"#{space}Chapter 1\n\nThere are twelve.\n\n#{space}Chapter 2\n\nTwo left."

    assert read_page(name, headed.encode()).source.title == "Pilots at Aber"
    assert read_page(name, in_chapters.encode()).source.title == name


def test_a_pasted_tables_number_column_is_no_heading():
    assert read_page("a.txt", b"#\tHarbour\tFee\n1\tAber\t30").source.title == "a.txt"
