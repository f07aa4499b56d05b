"""What a site needs besides the text: slug, description, tags, author and images."""

import hashlib
import io
import zipfile

import docx
import pytest
from PIL import Image

from agents.editorial.document.front_matter.fields import split_fields
from agents.editorial.model.details import Details
from agents.intents import Export, OwnDraft, UploadEdit
from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.review import ProposedDetails, Reviewed
from agents.llm.jobs.router.locate import NewDetails, Reach, Reaches
from agents.llm.jobs.writer.revise import NoteAnswer, Revision
from tests.agents.conversation import TOPIC
from tests.agents.pictures import picture


async def exported(thread, kind="md", **fields):
    [reply] = await thread.say("", intent=Export(file=kind), **fields)
    return reply


async def front_matter(thread):
    return split_fields((await exported(thread)).file.content.decode())[0]


async def test_details_that_people_set_last_and_are_signed_off_in_every_file(thread):
    await thread.reach_draft()
    assert "Slug: how-do-small-harbours-schedule-pilots" in thread.last("draft").body

    await thread.say("slug: ../Night Pilots; tag it <b>tides; the author is Ines")
    changes = thread.last("draft").body
    assert "**night-pilots**" in changes
    assert "✅" in changes
    await thread.say("shorter ending")
    await thread.say("approve")

    record, fields = await thread.record(), await front_matter(thread)
    first, second, third = record["versions"]
    assert first["text_sha256"] == second["text_sha256"] != third["text_sha256"]
    details = {
        "slug": "night-pilots",
        "description": TOPIC,
        "tags": ["harbours", "schedule", "＜b>tides"],
        "author": "Ines",
    }
    assert record["signoffs"][0]["details"] == third["details"] == details
    assert details.items() <= fields.items()
    assert b'<meta name="author" content="Ines">' in (await exported(thread, "html")).file.content
    word = docx.Document(io.BytesIO((await exported(thread, "docx")).file.content))
    assert (word.core_properties.author, word.core_properties.comments) == ("Ines", TOPIC)


async def test_a_slug_that_cannot_be_used_is_not_ticked_and_a_stray_figure_is_flagged(thread):
    await thread.reach_draft()

    await thread.say("slug: 夜; description: Pilots wait 9,431 hours")

    assert "A slug needs letters" in thread.last("draft").body
    assert "🔶" in thread.last("draft").body
    assert "figure that the text lacks: 9,431" in thread.last("review").body
    await thread.say("go back to v1")
    assert (await front_matter(thread))["description"] == TOPIC


async def test_changed_front_matter_in_an_upload_makes_a_version(thread):
    await thread.reach_draft()
    file = (await exported(thread)).file

    edited = file.content.decode().replace("slug: how-do-small-", "author: Tom\nslug: ")
    await thread.upload(file.name, edited, intent=UploadEdit())

    fields = await front_matter(thread)
    assert (fields["version"], fields["author"]) == ("2", "Tom")
    assert fields["slug"] == "harbours-schedule-pilots"


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Fog\nslug: fog\ntags:\n- sea\nauthors: [Mara]\n---",
        '+++\ntitle = "Fog"\nslug = "fog"\ntags = [\n "sea",\n]\nauthors = ["Mara"]\n[x]\n+++',
        '{\n  "slug": "fog",\n  "tags": ["sea"],\n  "author": "Mara",\n  "title": "Fog"\n}',
        "---\ntitle: Fog\nslug: fog\ntags: sea\nauthors:\n  - name: Mara\n---",
    ],
    ids=["yaml", "toml", "json", "named"],
)
async def test_an_own_draft_brings_its_details_and_the_image_that_it_refers_to(thread, front):
    body = "\n\nShips wait.\n\n![](/img/ci-chart.png)\n"
    files = {"post.md": front + body, "ci-chart.png": picture()}
    await thread.attach("check this", files, intent=OwnDraft(file="post.md"))
    assert "ci-chart.png has no alt text" in thread.last("review").body.replace("`", "")

    await thread.say("tag it fog; slug: mist; description: Ships wait")

    reply, newest = await exported(thread), (await thread.record())["versions"][-1]
    details = {"slug": "mist", "description": "Ships wait", "tags": ["sea", "fog"]}
    assert newest["details"] == {**details, "author": "Mara"}
    assert details.items() <= split_fields(reply.file.content.decode())[0].items()
    assert reply.file.content.decode().endswith(body)
    assert [file.name for file in reply.beside] == ["ci-chart.png"]


async def test_a_slug_is_not_written_into_prose_between_two_rules(thread):
    text = "---\nThe harbour master said this: we lost 40 jobs.\n---\n\nShips wait.\n"
    await thread.attach("check this", {"post.md": text}, intent=OwnDraft(file="post.md"))

    await thread.say("slug: mist")

    assert (await exported(thread)).file.content.decode() == f'---\nslug: "mist"\n---\n\n{text}'


async def test_attached_images_reach_every_file_and_a_translation_without_their_place(thread):
    await thread.attach(f"{TOPIC}\nalt: A boat", {"our boat.jpg": picture("JPEG")})
    await thread.click(thread.last("research"), "approve")
    await thread.attach("Put this at the end. alt: The quay", {"quay.webp": picture("WEBP")})
    assert not [reply for reply in thread.replies if reply.kind == "notice"]
    await thread.say("approve")

    signed = thread.last("signoff")
    assert b"![A boat](our-boat.jpg)" in signed.file.content
    hashes = {it.name: hashlib.sha256(it.content).hexdigest() for it in signed.beside}
    assert (await thread.record())["signoffs"][0]["images"] == hashes
    assert list(hashes) == ["our-boat.jpg", "quay.webp"]
    for image in signed.beside:
        assert b"Secret Cove" not in image.content
        assert Image.open(io.BytesIO(image.content)).size == (20, 40)
    html = (await exported(thread, "html")).file.content.decode()
    assert html.count('<img src="data:image/') == 2
    word = (await exported(thread, "docx")).file
    assert sum("media/" in it for it in zipfile.ZipFile(io.BytesIO(word.content)).namelist()) == 2

    edited, saved = docx.Document(io.BytesIO(word.content)), io.BytesIO()
    edited.add_paragraph("That is all.")
    edited.inline_shapes[1]._inline.docPr.set("descr", "The old quay")
    edited.save(saved)
    await thread.upload(word.name, saved.getvalue(), intent=UploadEdit())
    text = (await thread.record())["versions"][-1]["text"]
    assert "![A boat](our-boat.jpg)" in text
    assert "![The old quay](quay.webp)" in text

    original = await front_matter(thread)
    await thread.say("translate it into Japanese")
    translation = await exported(thread)
    assert [it.name for it in translation.beside] == list(hashes)
    fields = split_fields(translation.file.content.decode())[0]
    assert fields["slug"] != original["slug"]
    assert fields["description"].startswith("〔ja〕")


async def test_a_file_that_is_no_image_or_too_large_is_refused_with_its_cause(thread):
    await thread.reach_draft()
    huge = io.BytesIO()
    Image.new("1", (8000, 7000)).save(huge, "PNG")
    moving = picture("GIF", save_all=True, append_images=[Image.new("RGB", (40, 20), "red")])
    files = {"fake.png": "<svg onload=x>", "huge.png": huge.getvalue(), "tide.gif": moving}

    await thread.attach("", files)

    notice = thread.last("notice").body
    assert "fake.png" in notice
    assert "50 million pixels" in notice
    [kept] = (await exported(thread)).beside
    assert Image.open(io.BytesIO(kept.content)).n_frames == 2
    assert b"Secret Cove" not in kept.content


async def test_the_writer_can_neither_lose_an_image_unasked_nor_make_one_up(thread, model):
    await thread.attach(TOPIC, {"boat.png": picture()})
    await thread.click(thread.last("research"), "approve")

    async def opens_with(words, **reach):
        edits = (Part(section=0, markdown=f"# Pilots\n\n{words}"),)
        notes = (NoteAnswer(note=0, applied=True, sections=(0,), why="", exact_words=""),)
        model.script(
            "revise", Revision(conflict="", needs_research=False, edits=edits, notes=notes)
        )
        model.script(
            "locate", Reaches(notes=(Reach(note=0, sections=(0,), may_remove=(), **reach),))
        )
        await thread.say(f"change the opening, take {len(thread.requests)}")
        return (await thread.record())["versions"][-1]

    assert list((await opens_with("Ships wait."))["images"]) == ["boat.png"]
    assert "secret.png" not in (await opens_with("![x](secret.png)"))["text"]
    assert (await opens_with("Ships go.", removes_images=("boat.png",)))["images"] == {}


async def test_a_model_can_make_up_no_author_and_no_figure_in_the_description(thread, model):
    made_up = {"description": "Pilots wait 9,431 hours", "author": "Mallory"}
    proposed = ProposedDetails(details=Details(slug="pilots", **made_up))
    model.script("review", Reviewed(works=(), points=(), for_the_site=proposed), times=3)
    await thread.reach_draft()
    reach = Reach(note=0, sections=(), may_remove=(), details=NewDetails(**made_up))
    model.script("locate", Reaches(notes=(reach,)))

    await thread.say("make the description better")

    assert "❌" in thread.last("notice").body
    assert (await front_matter(thread)).keys() & {"slug", *made_up} == {"slug"}
