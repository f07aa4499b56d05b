import asyncio
import io
import random
import re

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.export import export
from agents.editorial.export.prepared import PreparedEdition
from agents.sources.files.readers import UnreadableError
from agents.sources.files.uploads import read_edit
from tests.agents.editorial.export.pieces import ARTICLE, PASSAGES, piece

both = pytest.mark.parametrize("kind", ["md", "docx"])


async def upload(name, content, *versions):
    versions = versions or (piece(),)

    async def piece_of(number):
        return next((each for each in versions if each.number == number), versions[-1])

    return await read_edit(name, content, piece_of)


def saved(file):
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def in_word(original=None):
    return docx.Document(io.BytesIO(export(original or piece(), "docx")))


def paragraph(file, start):
    return next(each for each in file.paragraphs if each.text.startswith(start))


def retyped(kind, old, new, original=None):
    if kind == "md":
        return export(original or piece(), kind).replace(old.encode(), new.encode())
    file = in_word(original)
    for text in file.element.xpath("//w:t"):
        text.text = text.text.replace(old, new)
    return saved(file)


@both
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("is at six", "is, for R&D in C++, at seven"),
        ("says", "claims"),
        ("Check the", "Coil the"),
        ("Stern", "Aft"),
        ("patient", "wide"),
        ("12:00", "12:30"),
        ("干潮は正午", "干潮は昼"),
    ],
)
async def test_only_the_edited_paragraph_changes(kind, old, new):
    text = await upload(f"a.{kind}", retyped(kind, old, new))

    before, after = ARTICLE.split("\n\n"), text.split("\n\n")
    ((was, now),) = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    if old == "12:00":
        assert now == was.replace("Low|12:00", "| Low | 12:30 |")
    elif old == "says" and kind == "docx":
        assert now == "Forty **boats** moor here, claims example.com.[^boats]"
    else:
        assert now == was.replace(old, new)


@both
async def test_edited_code_keeps_its_braces(kind):
    text = await upload(f"a.{kind}", retyped(kind, "print", "show"))

    assert 'show("{{ tide }}")\n' in text


async def test_swapped_sentences_keep_their_own_passages():
    first, second = "満潮は六時です。", "干潮は正午です。"
    content = retyped("md", f"{first}{second}[^1]", f"{second}[^1]{first}")

    assert (await upload("a.md", content)).endswith(f"{second}[^low]{first}[^high]\n")


async def test_a_new_paragraph_cites_what_the_source_gave():
    content = retyped("md", "## Before", "Twice a day.[^1]\n\n## Before")

    assert await upload("a.md", content) == ARTICLE.replace(
        "## Before", "Twice a day.[^high][^low]\n\n## Before"
    )


async def test_a_list_item_added_in_word_joins_the_list():
    file = in_word()
    last = paragraph(file, "Tell someone")
    added = last.insert_paragraph_before("Count the boats [2]")
    added._p.insert(0, parse_xml(last._p.pPr.xml))

    assert await upload("a.docx", saved(file)) == ARTICLE.replace(
        "* Tell", "* Count the boats [^boats]\n* Tell"
    )


async def test_paragraphs_moved_and_deleted_in_word_leave_the_rest_alone():
    file = in_word()
    paragraph(file, "High water")._p.addprevious(paragraph(file, "Forty")._p)
    file.element.body.remove(paragraph(file, "The sea")._p)
    parts = [part for part in ARTICLE.split("\n\n") if "The sea" not in part]
    parts[1:3] = parts[2], parts[1]

    assert await upload("a.docx", saved(file)) == "\n\n".join(parts)


async def test_their_own_links_and_footnotes_are_kept():
    added = "patient.[^3] See [why](https://example.net/why)."
    content = retyped("md", "patient.", added) + b"[^3]: So they say.\n"

    text = await upload("a.md", content)

    assert text == ARTICLE.replace("patient.", added) + "\n[^3]: So they say.\n"
    for kind in ("md", "docx"):
        again = retyped(kind, "they say", "I hear", piece(text))
        assert await upload(f"a.{kind}", again, piece(text)) == text.replace("they say", "I hear")


@both
async def test_front_matter_images_and_long_footnotes_outlast_an_edit(kind):
    text = (
        '+++\ntitle = "Port"\n+++\n\nCalm ![the quay](quay.png) today.[^n.1]\n\n'
        "[^n.1]: I asked.\n\n    Calm, they said.\n"
    )
    content = retyped(kind, "Calm", "Rough", piece(text))

    assert await upload(f"a.{kind}", content, piece(text)) == text.replace("Calm", "Rough")


async def test_renumbered_footnotes_are_known_by_their_sources():
    content = export(piece(), "md").replace(b"[^1]", b"[^x]").replace(b"[^2]", b"[^1]")

    assert await upload("a.md", content) == ARTICLE


async def test_tracked_changes_count_as_accepted_and_comments_are_not_text():
    file = in_word()
    quote = paragraph(file, "The sea")
    quote.runs[0].text = "The sea is "
    file.add_comment(quote.runs[0], "Is it?")
    for change, text in [
        ("del", "<w:delText>patient.</w:delText>"),
        ("moveFrom", "<w:t>Gone.</w:t>"),
        ("ins", "<w:t>wide,</w:t>"),
        ("moveTo", '<w:t xml:space="preserve"> and deep.</w:t>'),
    ]:
        quote._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r>{text}</w:r></w:{change}>"))

    assert await upload("a.docx", saved(file)) == ARTICLE.replace("patient.", "wide, and deep.")


@both
async def test_numbers_mean_what_they_meant_in_the_files_own_version(kind):
    old, newest = piece("Boats.[^boats]\n", number=1), piece()

    text = await upload(f"a-v3.{kind}", retyped(kind, "Boats", "Ships", old), old, newest)

    assert text == "Ships.[^boats]\n"


async def test_the_name_gives_the_version_when_the_file_does_not():
    old = piece("Boats.[^boats]\n", number=1)

    assert await upload("a-v1 (2).md", b"Ships.[^1]", old, piece()) == "Ships.[^boats]\n"


@both
async def test_the_line_about_having_no_sources_is_dropped(kind):
    original = piece("They turn.\n", from_memory=True)

    assert (
        await upload(f"a.{kind}", retyped(kind, "turn", "go", original), original) == "They go.\n"
    )


async def test_a_file_that_never_came_from_us_keeps_its_footnotes():
    text = "# Mine\n\nIt rains.[^1] \\{x}\n\n+ one\n+ two\n\n[^1]: My diary.\n"
    file = docx.Document()
    file.add_heading("Mine", 1)
    file.add_paragraph("It rains [1].")

    assert await upload("mine.md", f"---\ntags: [a]\n---\n{text}".encode()) == text
    assert await upload("mine.docx", saved(file)) == "# Mine\n\nIt rains [1].\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.docx", b"not a zip", "damaged"), ("a.md", b"---\nversion: 3\n---\n", "empty")],
)
async def test_an_unreadable_file_names_the_cause(name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        await upload(name, content)


FRAGMENTS = [
    *("word", "港。", " ", "\n", "\n\n", "\r\n", "\t", "  \n", "\\", "&amp;", "<b>", "{{", "{%"),
    *("# ", "- ", "* ", "1. ", "> ", "    ", "---", "```", "`", "*", "**", "~~", "|", ":", "[1]"),
    *("[^high]", "[^low, boats]", "[^gone]", "[^1]", "a.com", "[a](https://example.org/forecast)"),
    "\n\na|b\n-|-\n",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map(lambda it: "Start\n\n" + "".join(it))


@pytest.mark.parametrize(("kind", "examples"), [("md", 100), ("docx", 12)])
def test_any_text_comes_back_the_same_apart_from_the_edit(kind, examples):
    @settings(derandomize=True, deadline=None, max_examples=examples)
    @given(texts, st.booleans(), st.sampled_from(["Start", "Begin"]))
    def check(text, from_memory, first):
        original = piece(text, from_memory=from_memory)
        content = retyped(kind, "Start", first, original)
        if kind == "md":
            content = content.replace(b"\n", b"\r\n")

        assert asyncio.run(upload(f"a.{kind}", content, original)) == text.replace("Start", first)

    check()


FACTS = {
    "high": "High water is at six.",
    "low": "Low water is at noon.",
    "neap": "Neap tides come twice a month.",
    "surge": "高潮は冬に多いです。",
    "boats": "Forty boats moor here.",
}


@pytest.mark.parametrize(("kind", "examples"), [("md", 60), ("docx", 8)])
async def test_sentences_keep_their_passages_however_they_are_regrouped(kind, examples):
    passages = {id_: PASSAGES.get(id_, PASSAGES["high"]) for id_ in FACTS}
    for seed in range(examples):
        chance = random.Random(seed)

        def regrouped(facts, chance=chance):
            order = chance.sample(list(facts), len(facts))
            gaps = (chance.choice([" ", " Quite so. ", "\n\n"]) for _ in order)
            return "".join(f"{facts[it]}[^{it}]{gap}" for it, gap in zip(order, gaps, strict=True))

        original = piece(regrouped(FACTS).strip() + "\n", passages=passages)
        reworded = {
            id_: chance.choice([it, it.replace(" ", " big ", 1)]) for id_, it in FACTS.items()
        }
        wanted = regrouped(reworded).strip()
        numbers = PreparedEdition(original).labels
        typed = re.sub(r"\[\^(\w+)\]", lambda it, n=numbers: f"[^{n[it[1]]}]", wanted)
        content = typed.encode()
        if kind == "docx":
            file = in_word(original)
            body = [it for it in file.paragraphs if it.style.name == "Normal"]
            for text in typed.split("\n\n"):
                new = body[0].insert_paragraph_before()
                for words, number in re.findall(r"([^\[]+)(?:\[\^(\d)\])?", text):
                    new.add_run(words)
                    link = f'w:hyperlink {nsdecls("w")} w:anchor="source_{number}"'
                    xml = f"<{link}><w:r><w:t>[{number}]</w:t></w:r></w:hyperlink>"
                    new._p.extend([parse_xml(xml)] if number else [])
            for old in body:
                file.element.body.remove(old._p)
            content = saved(file)

        assert (await upload(f"a.{kind}", content, original)).strip() == wanted, seed


async def test_two_sentences_made_one_cite_both_passages():
    original = piece("High water is at six.[^high]\n\nLow water is at noon.[^low]\n")
    content = retyped("md", ".[^1]\n\nLow", ", and low", original)

    assert (await upload("a.md", content, original)).endswith("at noon.[^high][^low]\n")


@both
@pytest.mark.parametrize("title", ["Tide tables", "Harbour notes (notes.pdf)"])
async def test_a_corrected_title_keeps_its_citations(kind, title):
    file = in_word()
    for entry in file.paragraphs[-2:]:
        if title in entry.text:
            entry.text = f"{entry.text[:4]}Annual report"
    content = saved(file) if kind == "docx" else retyped(kind, title, "Annual report")

    assert b"Annual" in content or kind == "docx"
    assert await upload(f"a.{kind}", content) == ARTICLE


async def test_a_list_that_is_reordered_renumbered_and_retitled_keeps_its_citations():
    *text, first, second = export(piece(), "md").decode().splitlines()
    text = "\n".join([*text, second.replace("Harbour notes", "Log"), first])
    swapped = re.sub(r"\[\^([12])\]", lambda it: f"[^{3 - int(it[1])}]", text)

    assert await upload("a.md", swapped.encode()) == ARTICLE


@pytest.mark.parametrize("gap", ["", "\n", "    ", "\n    ", "line in Word", "paragraph in Word"])
async def test_a_line_under_the_last_source_is_kept(gap):
    name, content = "a.md", export(piece(), "md") + f"{gap}Thanks to Ines.\n".encode()
    if "Word" in gap:
        file = in_word()
        last = file.paragraphs[-1]
        (last.add_run("\n") if "line" in gap else file.add_paragraph(style=last.style))
        file.paragraphs[-1].add_run("Thanks to Ines.")
        name, content = "a.docx", saved(file)

    assert await upload(name, content) == ARTICLE + "\nThanks to Ines.\n"


async def test_text_raised_or_lowered_in_word_stays_so():
    file = in_word()
    quote = paragraph(file, "The sea")
    quote.add_run(" 10")
    quote.add_run("6").font.superscript = True
    quote.add_run(" t of H")
    quote.add_run("2").font.subscript = True
    quote.add_run("O.")

    assert "patient. 10⁶ t of H₂O.\n" in await upload("a.docx", saved(file))


@both
async def test_images_links_and_raised_text_outlast_a_move_to_another_paragraph(kind):
    own = "10⁶ or 10<sup>6</sup> H₂O ![a quay](q.png) [why](https://example.net/why)"
    original = piece(f"Calm.\n\nIt is {own}.\n", uploaded=("https://example.net/why",))
    content = retyped(kind, "a quay", "the pier", piece(f"Calm. Or {own}.\n"))

    text = await upload(f"a.{kind}", content, original)

    assert text == f"Calm. Or {own}.\n".replace("a quay", "the pier")
