"""What copy for the public must not name: the team's files, talk and private addresses."""

import re
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from agents.editorial.document.display.escaping import VERBATIM
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import Paragraph, with_prose
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source

_PRIVATE_HOST = re.compile(
    r"[^.]*|.*\.(?:internal|intranet|local|localhost|localdomain|lan|corp|home|home\.arpa|ts\.net)"
    r"|(?!api\.|docs\.|www\.).+\.slack\.com|(?:docs|drive)\.google\.com|.+\.sharepoint\.com"
)
_ON_A_DISK = re.compile(r"(?i:file|smb):|[A-Za-z]:[/\\]|\\\\|~/|/Users/|/home/[^/]+/.+\.\w+$")
_SECRET = re.compile(
    r"(?i)[?&#;](?:[\w.-]*(?:token|secret|password|signature|credential|api_?key)=[^&#]"
    r"|(?:[\w.]*[_-])?(?:key|sig|auth|jwt|session|sessionid)=[^&#]{12})"
)
_ADDRESS = (
    r"(?i:https?)://(?:\[[\da-fA-F:.]+\])?(?:[!#-'*-;=?-Z^_a-z~]|\([\w%,.-]*+\))*(?<![.,;:!?*_~'])"
)
_LABEL = r"(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+"
_LINK = re.compile(
    rf"{VERBATIM}"
    rf"""|!?\[(?P<label>{_LABEL})\]\(\s*+<?(?P<target>(?:[^\s()<>]|\([^\s()]*+\))++)>?(?:\s++["'][^\n]*?["'])?\s*+\)"""
    rf"|!?\[(?!\^)(?P<words>{_LABEL})\](?:\[(?!\^)(?P<name>[^\[\]]*+)\])?"
    rf"| ?\(<?(?P<aside>{_ADDRESS})>?\)|<(?P<bracketed>{_ADDRESS})>|(?P<bare>{_ADDRESS})"
)


class Privacy:
    def __init__(self, edition: Edition) -> None:
        sources = [it.source for it in edition.passages.values()]
        self._intranet = {_host(it.address) for it in sources if it.intranet}
        self._read = {_host(it) for it in (*edition.links, *(it.address for it in sources))}
        # In the team's own draft, a link to a file leads to a download on their site.
        self._files = set() if edition.origin else {it.address for it in sources if not it.url}

    def withholds(self, source: Source) -> bool:
        return not source.url or self._is_private(source.url)

    def cleared(self, markdown: str) -> str:
        """The text with only the words of each private link, and `…` for a bare address."""
        document = parse(markdown)
        private = [it for it in document.of_kind("definition") if self._is_private(it.target)]
        names = {it.label.casefold() for it in private}
        gone = {document.source(it.lines).strip() for it in private}

        def unlinked(found: re.Match[str]) -> str:
            if address := found["aside"] or found["bracketed"] or found["bare"]:
                return ("" if found["aside"] else "…") if self._is_private(address) else found[0]
            if not (words := found["label"] or found["words"] or "") and not found["target"]:
                return found[0]
            shown, name = _LINK.sub(unlinked, words), found["name"] or found["words"] or ""
            if self._is_private(found["target"] or "") or name.casefold() in names:
                return shown
            return self._cleared_field(found[0].replace(words, shown, 1))

        def paragraph(each: Paragraph) -> str:
            return "" if each.source.strip() in gone else _LINK.sub(unlinked, each.source)

        body = with_prose(markdown, paragraph)[len(document.front_matter) :]
        return self._cleared_field(document.front_matter) + body

    def with_clear_details(self, edition: Edition) -> Edition:
        details = edition.details
        fields = {
            "description": self._cleared_field(details.description),
            "author": self._cleared_field(details.author),
            "tags": tuple(it for it in details.tags if self._cleared_field(it) == it),
        }
        return edition.model_copy(update={"details": details.model_copy(update=fields)})

    def _cleared_field(self, text: str) -> str:
        return re.sub(_ADDRESS, lambda it: "…" if self._is_private(it[0]) else it[0], text)

    def _is_private(self, address: str) -> bool:
        if not re.match("(?i)https?://", address):
            return unquote(address) in self._files or bool(_ON_A_DISK.match(unquote(address)))
        host = _host(address)
        if (
            host in self._intranet
            or _SECRET.search(address)
            or re.match("[^/]*//[^/?#]*@", address)
        ):
            return True
        if host in ("localhost", "127.0.0.1", "::1"):
            return host in self._read  # Otherwise it is the reader's own machine, as in a tutorial.
        try:
            return not ip_address(host).is_global
        except ValueError:
            return bool(_PRIVATE_HOST.fullmatch(host))


def _host(address: str) -> str:
    try:
        return (urlsplit(address).hostname or "").rstrip(".")
    except ValueError:
        return ""
