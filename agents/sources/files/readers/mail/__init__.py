"""An email: who wrote to whom, its body once, and the messages that it forwards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import EmailMessage

from agents.sources.files.labels import iso_day
from agents.sources.files.readers import Reading, UnreadableError
from agents.sources.files.readers.mail.body import html_body, plain_body
from agents.sources.files.readers.mail.mime import (
    forwarded,
    header,
    names,
    parameter,
    parse_mail,
    parts,
    text_of,
)
from agents.sources.files.readers.omissions import omissions

_SIGNATURE = re.compile(r"application/(?:x-)?(?:pgp|pkcs7)-signature")
_SEALED = re.compile(r"multipart/encrypted|application/(?:x-)?pkcs7-mime|.*rpmsg.*")
_PGP_MESSAGE = re.compile(r"^-----BEGIN PGP MESSAGE-----", re.MULTILINE)


def read_mail(content: bytes) -> Reading:
    mail, reader = parse_mail(content), _MailReader()
    body = list(reader.texts(mail))
    if reader.refusal and not any(body):
        raise UnreadableError(reader.refusal)
    text = "\n\n".join(filter(None, [_people(mail), *body]))
    unread = omissions(attachments=", ".join(reader.attachments), objects=reader.pictures)
    return Reading(text, header(mail, "subject"), _day(mail), unread)


@dataclass
class _MailReader:
    attachments: list[str] = field(default_factory=list)
    pictures: int = 0
    refusal: str = ""
    """Why a part was not read, for when there is no other."""

    def texts(self, part: EmailMessage) -> Iterator[str]:
        kind = part.get_content_type()
        if _SEALED.fullmatch(kind):
            signed = parameter(part, "smime-type") == "signed-data"
            self._leave_out(part, "unsupported" if signed else "encrypted")
        elif kind in ("message/rfc822", "message/global"):
            yield from self._forwarded(forwarded(part))
        elif kind.startswith("multipart/"):
            yield from self._multipart(part)
        elif kind == "text/html" and _is_shown(part):
            yield html_body(text_of(part))
        elif kind == "text/plain" and _is_shown(part):
            yield from self._plain(part)
        elif kind.startswith("image/") and "content-id" in part and not part.is_attachment():
            self.pictures += 1
        elif not _SIGNATURE.fullmatch(kind):
            self._leave_out(part)

    def _multipart(self, whole: EmailMessage) -> Iterator[str]:
        if not whole.is_multipart():
            self._leave_out(whole, "damaged")
        elif whole.get_content_subtype() == "alternative":
            # The richest form is the one that people see: the plain one may be a stub.
            forms = (list(self.texts(it)) for it in sorted(parts(whole), key=_plainness))
            yield from next(filter(any, forms), [])
        else:
            for part in parts(whole):
                yield from self.texts(part)

    def _plain(self, part: EmailMessage) -> Iterator[str]:
        if _PGP_MESSAGE.search(text := text_of(part)):
            raise UnreadableError("encrypted")
        flowed = parameter(part, "format") == "flowed"
        yield plain_body(text, flowed=flowed, drops_space=parameter(part, "delsp") == "yes")

    def _forwarded(self, mail: EmailMessage) -> Iterator[str]:
        stated = {"Date": _day(mail), "Subject": header(mail, "subject")}
        lines = [_people(mail), *(f"{name}: {value}" for name, value in stated.items() if value)]
        yield "\n".join(["Forwarded message", *filter(None, lines)])
        yield from self.texts(mail)

    def _leave_out(self, part: EmailMessage, refusal: str = "") -> None:
        self.attachments.append(" ".join((part.get_filename() or part.get_content_type()).split()))
        self.refusal = self.refusal or refusal


def _is_shown(part: EmailMessage) -> bool:
    disposition = part.get_content_disposition()
    return disposition == "inline" or not (disposition or part.get_filename())


def _plainness(part: EmailMessage) -> int:
    kind = part.get_content_type()
    return 0 if kind == "text/html" or part.is_multipart() else 1 if kind == "text/plain" else 2


def _people(mail: EmailMessage) -> str:
    people = {name: names(mail, name) for name in ("From", "To", "Cc")}
    return "\n".join(f"{name}: {them}" for name, them in people.items() if them)


def _day(mail: EmailMessage) -> str:
    """The day where the sender was."""
    return iso_day(header(mail, "date"))
