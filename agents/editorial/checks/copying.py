"""No long run of a source's words stands outside quotation marks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.text.source_text import SourceText
from agents.editorial.checks.text.wording import length, words
from agents.editorial.model.finding import Finding

# In words, which is 40 characters of Japanese. Names and set phrases stay under it.
SHORTEST_COPY = 15
# Sources are indexed in blocks of this many words. Every copy covers at least one whole block.
BLOCK = (SHORTEST_COPY + 1) // 2
# Bounds the work on a source that repeats itself.
MOST_PLACES_OF_A_BLOCK = 8
_BREAK = ""


def check_copying(draft: CheckInput) -> Iterator[Finding]:
    own, positions = _own_words(draft)
    for start, end, source in _copied_runs(own, draft.sources):
        shares = {position: len(list(run)) for position, run in groupby(positions[start:end])}
        # A run may take in a word or two of the sentences beside it by chance.
        copied = [position for position, share in shares.items() if share >= 4] or list(shares)
        sentences = (draft.sentences[position] for position in copied)
        for _, (first, *others) in groupby(sentences, lambda sentence: sentence.line):
            _, passage = source.closest(first.text)
            blanks = {"source": source.name, "sentences": str(1 + len(others))}
            yield draft.finding(first, "copy", "several" if others else "one", passage, **blanks)


def _own_words(draft: CheckInput) -> tuple[list[str], list[int]]:
    """The words outside quotations, and the sentence that each is in."""
    quoted = defaultdict(list)
    for quotation in draft.quotations:
        for part in quotation.parts:
            quoted[part.position].append(part)
    own: list[str] = []
    positions: list[int] = []
    for position, sentence in enumerate(draft.sentences):
        done = 0
        for part in quoted[position]:
            own += [*words(sentence.text[done : part.start]), _BREAK]
            done = part.end
        own += [_BREAK] if sentence.heading or sentence.quoted else words(sentence.text[done:])
        positions += [position] * (len(own) - len(positions))
    return own, positions


def _copied_runs(
    own: list[str], sources: list[SourceText]
) -> Iterator[tuple[int, int, SourceText]]:
    blocks = defaultdict(list)
    wanted = {tuple(own[at : at + BLOCK]) for at in range(len(own))}
    for source in sources:
        for number, block in enumerate(zip(*[iter(source.words)] * BLOCK, strict=False)):
            if block in wanted:
                blocks[block].append((source, number * BLOCK))
    done = 0
    for at in range(len(own)):
        if at < done:
            continue
        for source, there in blocks.get(tuple(own[at : at + BLOCK]), [])[:MOST_PLACES_OF_A_BLOCK]:
            text, shift = source.words, there - at
            start = end = at
            while start > max(done, -shift) and own[start - 1] == text[start - 1 + shift]:
                start -= 1
            while end < min(len(own), len(text) - shift) and own[end] == text[end + shift]:
                end += 1
            # A row of figures has no other wording.
            if length(word for word in own[start:end] if not word.isdigit()) >= SHORTEST_COPY:
                yield start, end, source
                done = end
                break
            if end - start > 10 * SHORTEST_COPY:
                done = end
                break
