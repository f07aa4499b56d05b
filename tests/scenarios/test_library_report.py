"""Where the library's unreadable files are named: in `doctor` and in the log."""

import asyncio
from email.message import EmailMessage

import pytest

from bot.commands.doctor import sources
from tests.scenarios.commands import copydesk


@pytest.fixture
def library(environment, tmp_path):
    mail = EmailMessage()
    mail["Subject"] = "A planted subject"
    mail.set_content("A planted body.")
    mail.add_attachment(b"1", "image", "png", filename="planted.png")
    folder = environment["COPYDESK_LIBRARY"] = tmp_path / "library"
    folder.mkdir()
    (folder / "mail.eml").write_bytes(bytes(mail))
    for name in "tides.md", "broken.docx", "a.png", "b.PNG", "old.doc":
        (folder / name).write_text("Some planted words.")
    return folder


async def test_doctor_counts_the_files_read_and_names_the_rest(environment, library):
    _, said = await copydesk(environment, "doctor")

    assert "problem  Library" not in said
    for line in (
        "Library: Files read: 2 of 6.",
        "Library: I couldn't read broken.docx: it is damaged",
        "Replace it with a good copy.",
        "Library: Part of mail.eml was not read: its attachments",
        "Library: These kinds of file are never read: .png (2), .doc (1).",
    ):
        assert line in said


async def test_doctor_reports_on_a_slow_library_as_far_as_it_got(environment, library, monkeypatch):
    read = sources.read

    async def stall_on_word(address, content, **limits):
        if address.endswith(".docx"):
            await asyncio.Future()
        return await read(address, content, **limits)

    monkeypatch.setattr(sources, "read", stall_on_word)
    (library / "mail.eml").unlink()

    _, said = await copydesk(environment, "doctor", "--timeout", "1")

    assert "Library: Files read" in said
    assert "Files not checked in time" in said


async def test_the_log_names_unread_files_and_has_none_of_their_text(replicas, thread, library):
    await replicas.start()

    await thread.until(lambda: "broken.docx: it is damaged" in replicas.log)

    assert "Part of mail.eml was not read" in replicas.log
    assert "planted" not in replicas.log
    assert list(library.parent.glob("data/library-index/*/index.sqlite"))
