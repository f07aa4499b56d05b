from bot.slack.inbound.messages import entry_for
from bot.slack.workspace import Identity

BOT = Identity(workspace="T1", user_id="UBOT", bot_id="B1", url="")
STORY = "The harbour has twelve pilots, who between them guided 1,200 ships last year. " * 4
MENTION = {"type": "user", "user_id": "UBOT"}


def words(text, **style):
    return {"type": "text", "text": text, "style": style}


def link(url, text=None):
    return {"type": "link", "url": url, "text": text}


def part(kind, *elements, **more):
    return {"type": f"rich_text_{kind}", "elements": list(elements), **more}


def heard(text, *parts, **more):
    blocks = [{"type": "rich_text", "elements": list(parts)}] if parts else []
    message = {"ts": "1.0", "user": "U1", "text": text, "blocks": blocks, **more}
    return entry_for(message, BOT, announced=True).request


def test_a_formatted_draft_becomes_markdown():
    request = heard(
        f"<@UBOT> tidy this\n{STORY}",
        part(
            "section",
            MENTION,
            words(" tidy this\n"),
            words("R&D at sea \n", bold=True),
            words(f"{STORY}See "),
            link("https://quay.example/log_(1)", "the log"),
            words(".\nIt is "),
            words("never", italic=True),
            words(" in "),
            link("http://main.rs", "main.rs"),
            words(".\n"),
        ),
        part("list", part("section", words("Board")), style="bullet"),
        part("list", part("section", words("a < b", code=True)), style="ordered", indent=1),
        part("quote", words("Slow.\nSteady.")),
        part("preformatted", words("get "), link("https://quay.example")),
    )

    assert request.text.split("\n\n") == [
        "tidy this",
        "**R&D at sea** ",
        f"{STORY}See [the log](https://quay.example/log_%281%29).",
        "It is *never* in main.rs.",
        "- Board\n    1. `a < b`",
        "> Slow.\n> Steady.",
        "```\nget https://quay.example\n```",
    ]


def test_pasted_markdown_stays_as_it_was_typed():
    start = f"---\ntitle: R&D\n---\n\n{STORY}\nAn *odd* {{{{< tide >}}}}\n\n- [log]("
    url = "https://quay.example/?a=1&b=2"
    escaped = f"{start}\0{url}\1)".replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = escaped.replace("\0", "<").replace("\1", ">")

    assert (
        heard(text, part("section", words(start), link(url), words(")"))).text == f"{start}{url})"
    )
    assert heard(text).text == f"{start}{url})"


def test_a_short_note_is_read_as_its_author_sees_it():
    rich = part("section", words("cite", bold=True), words("\n"), link("https://a.example", "this"))

    assert (
        heard("*cite*\n<https://a.example|this>", rich).text == "*cite*\nthis (https://a.example)"
    )


def test_a_snippet_is_a_text_file():
    snippet = {"id": "F1", "name": "Untitled", "mode": "snippet", "filetype": "text"}

    assert [file.name for file in heard("tidy this", files=[snippet]).uploads] == ["Untitled.txt"]
