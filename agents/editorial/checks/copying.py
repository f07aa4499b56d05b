"""No long run of a source's words stands outside quotation marks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from agents.editorial.checks.fault import Fault
from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.source_text import SourceText
from agents.editorial.checks.wording import length, words

# In words, which is 40 characters of Japanese. Names and set phrases stay under it.
SHORTEST_COPY = 15
# Sources are indexed in blocks of this many words. Every copy covers at least one whole block.
BLOCK = (SHORTEST_COPY + 1) // 2
# Bounds the work on a source that repeats itself.
MOST_PLACES_OF_A_BLOCK = 8
_BREAK = ""


def check_copying(dossier: CheckInput) -> Iterator[Fault]:
    draft, places = _own_words(dossier)
    for start, end, source in _copied_runs(draft, dossier.sources):
        shares = {place: len(list(run)) for place, run in groupby(places[start:end])}
        # A run may take in a word or two of the sentences beside it by chance.
        copied = [place for place, share in shares.items() if share >= 4] or list(shares)
        for _, on_one_line in groupby(copied, lambda place: dossier.sentences[place].line):
            place, *others = on_one_line
            _, passage = source.closest(dossier.sentences[place].text)
            blanks = {"source": source.name, "sentences": str(1 + len(others))}
            yield Fault(place, "copy", "several" if others else "one", blanks, passage)


def _own_words(dossier: CheckInput) -> tuple[list[str], list[int]]:
    """The words outside quotations, and the sentence that each is in."""
    quoted = defaultdict(list)
    for quotation in dossier.quotations:
        for piece in quotation.pieces:
            quoted[piece.place].append(piece)
    draft: list[str] = []
    places: list[int] = []
    for place, sentence in enumerate(dossier.sentences):
        done = 0
        for piece in quoted[place]:
            draft += [*words(sentence.text[done : piece.start]), _BREAK]
            done = piece.end
        draft += [_BREAK] if sentence.heading or sentence.quoted else words(sentence.text[done:])
        places += [place] * (len(draft) - len(places))
    return draft, places


def _copied_runs(
    draft: list[str], sources: list[SourceText]
) -> Iterator[tuple[int, int, SourceText]]:
    blocks = defaultdict(list)
    for source in sources:
        for number, block in enumerate(zip(*[iter(source.words)] * BLOCK, strict=False)):
            blocks[block].append((source, number * BLOCK))
    done = 0
    for at in range(len(draft)):
        if at < done:
            continue
        for source, there in blocks.get(tuple(draft[at : at + BLOCK]), [])[:MOST_PLACES_OF_A_BLOCK]:
            text, shift = source.words, there - at
            start = end = at
            while start > max(done, -shift) and draft[start - 1] == text[start - 1 + shift]:
                start -= 1
            while end < min(len(draft), len(text) - shift) and draft[end] == text[end + shift]:
                end += 1
            # A row of figures has no other wording.
            if length(word for word in draft[start:end] if not word.isdigit()) >= SHORTEST_COPY:
                yield start, end, source
                done = end
                break
            if end - start > 10 * SHORTEST_COPY:
                done = end
                break
