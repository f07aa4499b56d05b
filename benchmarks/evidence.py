"""Measures passage ranking and the figure check on public data, beside the plain methods.

python -m benchmarks.evidence WICE.jsonl JSQUAD.json
"""

import argparse
import json
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agents.editorial.checks import check_sentences
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Sentence
from agents.sources.ranking.scoring import best_passages

CHARACTERS = 2000
TOP = 3
DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
FIGURE = re.compile(rf"(?<![\w.,])(?<![A-Za-z]-){DIGITS.pattern}(?=(?:st|nd|rd|th|s)?\b)")

SPELT = """one|first two|second three|third four(th)? five|fifth six(th)? seven(th)? eighth?
    nine|ninth ten(th)? eleven(th)? twelve|twelfth|dozen"""


class Claim(NamedTuple):
    text: str
    sentences: list[str]
    supporting: list[list[int]]

    @property
    def page(self) -> Page:
        return Page(source=Source(address="cited", title=""), text="\n\n".join(self.sentences))


class Question(NamedTuple):
    text: str
    paragraph: int


def read_wice(path: Path) -> list[Claim]:
    with path.open(encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["label"] == "supported"]
    return [Claim(row["claim"], row["evidence"], row["supporting_sentences"]) for row in rows]


def read_jsquad(path: Path) -> tuple[list[Page], list[Question]]:
    pages: list[Page] = []
    questions: list[Question] = []
    for article in json.loads(path.read_text(encoding="utf-8"))["data"]:
        for paragraph in article["paragraphs"]:
            questions += [Question(asked["question"], len(pages)) for asked in paragraph["qas"]]
            source = Source(address=str(len(pages)), title=article["title"])
            pages.append(Page(source=source, text=paragraph["context"].split("[SEP]")[-1]))
    return pages, questions


def bm25(texts: Sequence[str], split: Callable[[str], list[str]]) -> Callable[[str], list[int]]:
    """Textbook BM25, with k1 1.2 and b 0.75."""
    documents = [split(text) for text in texts]
    usual = sum(map(len, documents)) / len(documents)
    holders = defaultdict(list)
    for number, document in enumerate(documents):
        damping = 1.2 * (0.25 + 0.75 * len(document) / usual)
        for word, count in Counter(document).items():
            holders[word].append((number, count * 2.2 / (count + damping)))

    def ranked(query: str) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(split(query)):
            hits = holders.get(word, [])
            rarity = math.log1p((len(documents) - len(hits) + 0.5) / (len(hits) + 0.5))
            for number, score in hits:
                scores[number] += rarity * score
        return sorted(scores, key=lambda number: -scores[number])

    return ranked


def plain_choice(claim: Claim) -> list[str]:
    chosen, room = [], CHARACTERS
    for number in bm25(claim.sentences, lambda text: re.findall(r"\w+", text.lower()))(claim.text):
        if len(sentence := claim.sentences[number]) <= room:
            chosen.append(sentence)
            room -= len(sentence)
    return chosen


def our_choice(claim: Claim) -> list[str]:
    page = claim.page
    chosen = best_passages([page], claim.text, characters=CHARACTERS)
    return sorted((passage.text for passage in chosen), key=page.text.find)


def holds_support(claim: Claim, chosen: list[str]) -> bool:
    text = "".join("".join(chosen).split())
    return any(
        all("".join(claim.sentences[number].split()) in text for number in numbers)
        for numbers in claim.supporting
    )


def plain_hits(pages: list[Page], questions: list[Question]) -> Iterator[bool]:
    ranked = bm25(
        [f"{page.source.title} {page.text}" for page in pages],
        lambda text: [text[at : at + 2] for at in range(len(text) - 1)],
    )
    return (question.paragraph in ranked(question.text)[:TOP] for question in questions)


def our_hits(pages: list[Page], questions: list[Question]) -> Iterator[bool]:
    for question in questions:
        chosen = best_passages(pages, question.text, characters=3 * CHARACTERS)
        paragraphs = dict.fromkeys(int(passage.source.address) for passage in chosen)
        yield question.paragraph in list(paragraphs)[:TOP]


def digits_in(text: str) -> set[str]:
    return {number.replace(",", "") for number in DIGITS.findall(text)}


def plain_alarms(claim: Claim) -> set[str]:
    return digits_in(claim.text) - digits_in(claim.page.text)


def our_alarms(claim: Claim) -> set[str]:
    sentence = Sentence(line=1, text=claim.text, cites=("cited",), cites_itself=True)
    findings = check_sentences([sentence], {"cited": claim.page}, "en")
    return {finding.message for finding in findings if finding.rule == "figure"}


def falsified(claim: Claim) -> Iterator[Claim]:
    """Once for each figure in digits: one digit is changed, to give a number the page lacks."""
    chance = random.Random(claim.text)
    text = f"{claim.page.text} {claim.text}".lower()
    taken = {number.lstrip("0") for number in digits_in(text)} | {
        str(number)
        for number, word in enumerate(SPELT.split(), 1)
        if re.search(rf"\b(?:{word})\b", text)
    }
    for figure in FIGURE.finditer(claim.text):
        old = figure[0]
        places = [at for at, character in enumerate(old) if character.isdigit()]
        # A year stays in its century, since 7019 would be too easy.
        places = places[2:] if re.fullmatch(r"[12]\d{3}", old) else places
        changed = [old[:at] + digit + old[at + 1 :] for at in places for digit in "123456789"]
        if unused := [new for new in changed if not digits_in(new) & taken]:
            start, end = figure.span()
            yield claim._replace(text=claim.text[:start] + chance.choice(unused) + claim.text[end:])


def caught(claims: list[Claim], alarms: Callable[[Claim], set[str]]) -> list[bool]:
    """Only a new alarm counts, not one that the true claim raised as well."""
    return [bool(alarms(false) - alarms(claim)) for claim in claims for false in falsified(claim)]


def rate(results: Sequence[object]) -> str:
    count = sum(map(bool, results))
    return f"{count / len(results):.1%} ({count} of {len(results)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wice", type=Path, help="a claim-level split of WiCE, as JSON Lines")
    parser.add_argument("jsquad", type=Path, help="a split of JSQuAD, as JSON")
    paths = parser.parse_args()
    for path in (paths.wice, paths.jsquad):
        if not path.is_file():
            parser.error(f"{path} is not a file. docs/measurements.md says where the data is.")
    claims = read_wice(paths.wice)
    pages, questions = read_jsquad(paths.jsquad)
    choices, checks = (plain_choice, our_choice), (plain_alarms, our_alarms)
    rows: dict[tuple[str, str], Sequence[Sequence[object]]] = {
        ("WiCE: the support is in the 2,000 characters chosen", "90%"): [
            [holds_support(claim, choose(claim)) for claim in claims] for choose in choices
        ],
        ("JSQuAD: the right paragraph is in the top 3", "96%"): [
            list(hits(pages, questions)) for hits in (plain_hits, our_hits)
        ],
        ("WiCE: false alarms of the figure check", "under 3%"): [
            list(map(alarms, claims)) for alarms in checks
        ],
        ("WiCE: a changed figure is caught", "98%"): [caught(claims, alarms) for alarms in checks],
    }
    print("| Measure | Plain method | Copydesk | Target |\n| --- | --- | --- | --- |")
    for (measure, target), (plain, ours) in rows.items():
        print(f"| {measure} | {rate(plain)} | {rate(ours)} | {target} |")


if __name__ == "__main__":
    main()
