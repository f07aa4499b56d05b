from datetime import UTC, datetime

from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Passage, Source

TIDES = Source(
    address="https://example.org/tides",
    url="https://example.org/tides",
    title="Tide tables",
    site="example.org",
    date="2026-03-31",
)
NOTES = Source(address="notes.pdf", title="Harbour notes")
PASSAGES = {
    "high": Passage(source=TIDES, text="High water is at six."),
    "low": Passage(source=TIDES, text="Low water is at noon."),
    "boats": Passage(source=NOTES, text="Forty boats moor here."),
}
APPROVED = {"approved_by": "Editor", "approved_at": datetime(2026, 4, 1, 9, 30, tzinfo=UTC)}
ARTICLE = """\
# The harbour

High water is at six.[^high] Low water is at noon. [^low, boats]

Forty __boats__ moor
here, says example.com.[^boats]

## Before you sail

* Read the [forecast](https://example.org/forecast)
* Check the *ropes*[^high]
    1. Bow
    2. Stern
* Tell someone

> The sea is patient.

Tide|Time
:-|-:
High|`06:00`
Low|12:00

~~~python
print("{{ tide }}")
~~~

***

満潮は六時です。[^high]干潮は正午です。[^low]
"""


def piece(text=ARTICLE, **fields):
    links = ("https://example.org/forecast",)
    usual = {"number": 3, "passages": PASSAGES, "links": links, "language": "en"}
    return Edition(text=text, **usual | fields)
