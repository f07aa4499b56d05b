import base64
import random
import textwrap
from email.message import EmailMessage

import pytest

from agents.editorial.model.evidence import Omission
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page

PEOPLE = "From: Harbour Office\nTo: Desk; pilot@example.org"
HEADERS = (
    "Received: from relay7.example.org; Wed, 4 Mar 2026 07:41:09 +0000\n"
    "From: Harbour Office <office@example.org>\nTo: Desk <desk@example.org>, pilot@example.org\n"
    "Date: Tue, 3 Mar 2026 23:41:07 -0800\nMessage-ID: <8812@example.org>\n"
)


def raw(body, kind="text/plain", subject=b"Dues"):
    headers = HEADERS.encode() + b"Subject: " + subject + f"\nContent-Type: {kind}\n\n".encode()
    return headers + (body if isinstance(body, bytes) else body.encode())


def composed(text):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Harbour Office <office@example.org>", "Desk <desk@example.org>"
    mail["Subject"], mail["Date"] = "Dues", "Tue, 3 Mar 2026 23:41:07 -0800"
    mail.set_content(text)
    return mail


def read(mail):
    return read_page("a.eml", bytes(mail))


def body(mail):
    return read(mail).text.partition("\n\n")[2]


def test_a_mail_gives_its_subject_day_and_people_and_none_of_its_routing():
    page = read(raw("Dues rise by 4%.\n").replace(b"\n", b"\r\n"))

    assert (page.source.title, page.source.date) == ("Dues", "2026-03-03")
    assert (page.text, page.omissions) == (f"{PEOPLE}\n\nDues rise by 4%.", ())


def test_the_body_is_read_once_as_its_reader_sees_it():
    mail = composed("View this mail in a browser.")
    html = """<div style="display:none">Save 90%</div>
        <span class="preheader">Save 80%</span>
        <div style="max-height: 0px; overflow: hidden">Save 70%</div>
        <div>&zwnj;&nbsp;&#847;&zwnj;</div>
        <table><tr><td></td><td><table><tr><td><p>Dues rise by <s>9%</s> 4%.</p><p>Fares:</p>
        <table><tr><th>Boat<th>Fare<tr><td>Gig<td>12</table></table></td><td></td></tr></table>"""
    mail.add_alternative(html, subtype="html")

    assert body(mail) == "Dues rise by 4%.\n\nFares:\n\n| Boat | Fare |\n| Gig | 12 |"


def test_the_plain_body_is_read_if_the_html_one_is_only_a_picture():
    mail = composed("Dues rise.")
    mail.add_alternative('<img src="cid:a">', subtype="html")
    mail.get_payload()[1].add_related(b"png", "image", "png", cid="<a>")

    assert body(mail) == "Dues rise."
    assert read(mail).omissions == (Omission(cause="objects", which="1"),)


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("入港料は４％上がります。", "iso2022_jp", "ISO-2022-JP"),
        ("①入港料は㈱で払う。", "cp932", "Shift_JIS"),
        ("“£30” – it’s €35", "cp1252", "ISO-8859-1"),
        ("“£30” – it’s €35", "utf-8", "ISO-8859-1"),
        ("The fee is £30 a day.", "cp1252", "utf-8"),
        ("The fee is £30 a day.", "cp1252", "unknown-8bit"),
        ("Пошлина выросла.", "koi8-r", "KOI8-R"),
    ],
)
def test_the_body_is_decoded_even_under_a_wrong_label(text, encoding, label):
    assert body(raw(text.encode(encoding), f"text/plain; charset={label}")) == text


def test_the_circled_numbers_that_windows_adds_to_iso_2022_jp_are_read():
    assert body(raw(b"\x1b$B-!9A\x1b(B", "text/plain; charset=iso-2022-jp")) == "①港"


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        (b"=?ISO-2022-JP?B?GyRCOUEbKEI=?=\n =?utf-8?q?_dues?=", "港 dues"),
        (b"=?iso-8859-1?q?It=92s_=A330?=", "It’s £30"),
        ("It’s £30".encode(), "It’s £30"),
        ("港".encode("iso2022_jp"), "港"),
        (b"", "a.eml"),
    ],
)
def test_the_subject_is_decoded(subject, title):
    assert read(raw("Text.", subject=subject)).source.title == title


def test_a_malformed_address_does_not_cost_the_mail():
    assert "Text." in read(b'From: Office <office@>\nTo: "\nCc: <\n\nText.').text


def test_a_reply_keeps_what_it_quotes_under_who_wrote_it_and_not_the_clock_time():
    reply = (
        "Agreed, at 10:15.\n\nOn Mon, Mar 2, 2026 at 9:47\u202fAM Desk <desk@example.org>\n"
        "wrote:\n\n"
        "> We have never had a busier summer than this one, and the\n> Board knows it.\n>\n"
        "> - 40 boats\n> - 2 ferries\n>> Was it\n>> busy?\n"
    )

    assert body(raw(reply)) == (
        "Agreed, at 10:15.\n\nOn Mon, Mar 2, 2026 Desk <desk@example.org> wrote:\n\n"
        "> We have never had a busier summer than this one, and the Board knows it.\n"
        "> - 40 boats\n> - 2 ferries\n> > Was it busy?"
    )


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("From: Desk\nSent: 2 March 2026 09:47\nSubject: Meet at 10:15", " 09:47"),
        ("From: Desk\nSubject: At 10:15\nDate: 2 March 2026 at 09:47:01 GMT", " at 09:47:01 GMT"),
        ("2026年3月2日(月) 9:47 Desk <desk@example.org>:\n> 10:15です。", " 9:47"),
        ("Open day\nDate: 2 March 2026, 10:15\nOn Monday at 10:15 we sail.", ""),
    ],
)
def test_only_the_time_of_sending_is_left_out(text, gone):
    assert body(raw(text)) == text.replace(gone, "")


def test_flowed_text_is_joined_again_however_it_was_wrapped():
    chance = random.Random(13)
    for _ in range(40):
        depth, delsp = chance.randint(0, 2), chance.choice(["yes", "no"])
        text = " ".join(chance.choices(["tide", "From", "40", "港"], k=20))
        lines = textwrap.wrap(text, chance.randint(5, 40))
        soft = "  \n" if delsp == "yes" else " \n"
        flowed = soft.join(f"{'>' * depth} {line}" for line in lines) + "\n-- \nOffice"
        kind = f"text/plain; format=flowed; delsp={delsp}"

        assert body(raw(flowed, kind)) == f"{'> ' * depth}{text}\n--\nOffice"


def test_inline_parts_and_forwarded_mail_are_read_and_attachments_are_named():
    inner = composed("Dues rise.")
    inner.add_attachment(b"%PDF", "application", "pdf", filename="料金.pdf")
    mail = composed("Before the chart.")
    mail.add_attachment(b"png", "image", "png", filename="chart.png", disposition="inline")
    mail.add_attachment("After the chart.", disposition="inline")
    mail.add_attachment("77 boats", filename="notes.txt")
    mail.add_attachment(b"x", "application", "pgp-signature")
    mail.add_attachment(inner)

    assert body(mail) == (
        "Before the chart.\n\nAfter the chart.\n\nForwarded message\nFrom: Harbour Office\n"
        "To: Desk\nDate: 2026-03-03\nSubject: Dues\n\nDues rise."
    )
    assert read(mail).omissions == (
        Omission(cause="attachments", which="chart.png, notes.txt, 料金.pdf"),
    )


def test_a_forwarded_mail_in_base64_is_read():
    encoded = base64.encodebytes(raw("Dues rise."))

    assert body(raw(encoded, "message/rfc822\nContent-Transfer-Encoding: base64")).endswith("rise.")


def nested(depth):
    opening = "--b{0}\nContent-Type: multipart/mixed; boundary=b{1}\n\n"
    return raw(
        "".join(opening.format(n, n + 1) for n in range(depth)), "multipart/mixed; boundary=b0"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (raw("--b\n\nVersion: 1\n--b--", "multipart/encrypted; boundary=b"), "encrypted"),
        (raw("MIAG", "application/pkcs7-mime; smime-type=enveloped-data"), "encrypted"),
        (raw("-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----"), "encrypted"),
        (raw("No part starts.", "multipart/mixed; boundary=b"), "damaged"),
        (b"Note: dues rise.\n\nThat is all.", "damaged"),
        (b"%PDF-1.7\n", "damaged"),
        (nested(100), "damaged"),
        (raw("--b\n\nx\n" * 1100, "multipart/mixed; boundary=b"), "damaged"),
    ],
    ids=["pgp", "smime", "inline pgp", "no parts", "notes", "pdf", "deep", "wide"],
)
def test_what_cannot_be_read_as_a_mail_is_refused(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(content)
