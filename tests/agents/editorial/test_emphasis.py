"""Bold, italics and strikethrough beside Japanese punctuation, which CommonMark alone misses."""

import io
import random

import docx
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from agents.editorial.document.claims import read_sentences
from agents.editorial.document.display.citations import Citations
from agents.editorial.document.emphasis import JOINER
from agents.editorial.export import export
from bot.sandbox.page.markup import from_markdown
from bot.slack.render.text import escape_markdown
from tests.agents.editorial.export.pieces import PASSAGES, piece
from tests.agents.sources.test_uploads import retyped, upload

PLAIN_RENDERER = MarkdownIt("commonmark").enable("strikethrough")
MARKS = {"strong": "**", "em": "*", "s": "~~"}
TEXT = "**「東口」**と*（西口）*は~~30%~~**45%**です。"
MARKED = {"strong": "「東口」45%", "em": "（西口）", "s": "30%"}


def marked(html):
    paragraph = BeautifulSoup(html.replace(JOINER, ""), "lxml").p
    assert not {"*", "~"} & set(paragraph.text)
    return {tag: "".join(each.text for each in paragraph.find_all(tag)) for tag in MARKS}


def in_slack(text):
    return from_markdown(escape_markdown(Citations(PASSAGES).render(text)))


def on_a_site(text):
    return PLAIN_RENDERER.render(export(piece(text), "md").decode().split("---\n", 2)[2])


def as_a_page(text):
    return export(piece(text), "html").decode()


@pytest.mark.parametrize("shown", [in_slack, on_a_site, as_a_page])
def test_marks_beside_japanese_punctuation_are_styles_and_not_asterisks(shown):
    assert marked(shown(TEXT)) == MARKED


def test_word_has_the_styles_too():
    runs = docx.Document(io.BytesIO(export(piece(TEXT), "docx"))).paragraphs[0].runs

    assert "".join(run.text for run in runs) == "「東口」と（西口）は30%45%です。"
    assert "".join(run.text for run in runs if run.bold) == MARKED["strong"]
    assert "".join(run.text for run in runs if run.italic) == MARKED["em"]
    assert "".join(run.text for run in runs if run.font.strike) == MARKED["s"]


def test_bold_may_end_in_a_citation():
    assert marked(in_slack("**満潮[^high]**です。"))["strong"].startswith("満潮")


@pytest.mark.parametrize("kind", ["md", "docx"])
async def test_an_edited_export_comes_back_with_its_marks_as_they_were(kind):
    original = piece(TEXT)

    edited = await upload(f"a.{kind}", retyped(kind, "です", "でした", original), original)

    assert edited == TEXT.replace("です", "でした")


def test_the_checks_read_the_same_words_in_a_draft_and_in_its_export():
    for text in (TEXT, export(piece(TEXT), "md").decode()):
        assert [it.text for it in read_sentences(text)] == ["「東口」と（西口）は30%45%です。"]


@pytest.mark.parametrize("text", ['a**"b"**c', "幅 ** 高さ ** 奥行き", "港_「東」_口"])
def test_other_stray_marks_stay_text(text):
    assert BeautifulSoup(as_a_page(text), "lxml").p.text == text


def test_a_plain_renderer_shows_any_nesting_of_styles_as_we_read_it():
    chance = random.Random(13)

    def phrase(tags):
        words = chance.choice(["港", "「港」", "5%", "(注)", "港。", "Port"])
        if not tags:
            return words
        inside = chance.choice(["{}", "{}", "「{}」と", "は{}です。"]).format(phrase(tags[1:]))
        return MARKS[tags[0]] + inside + MARKS[tags[0]]

    for _ in range(100):
        phrases = (phrase(chance.sample(list(MARKS), chance.randint(1, 2))) for _ in range(2))
        text = "は{}と{}です。".format(*phrases)
        page = BeautifulSoup(as_a_page(text), "lxml").p

        assert {"*", "~"} & set(page.text) == set(), text
        assert marked(in_slack(text)) == marked(str(page)), text
