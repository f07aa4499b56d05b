"""The figures of a source of any length. A long one is read only as far as a claim needs."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from agents.editorial.figures.dense import DenseFigures, is_dense
from agents.editorial.figures.marks import without_marks
from agents.editorial.figures.meanings import Amount, Figure
from agents.editorial.figures.stated import StatedFigures
from agents.editorial.long_texts import sections
from agents.stopping import stoppable


class SourceFigures:
    def __init__(self, text: str, heading: str) -> None:
        """`heading` goes before each section, to give it the source's title and date."""
        self._text, self._heading = text, heading
        self._spans = list(pairwise(accumulate(map(len, sections(text)), initial=0)))
        self._read: dict[int, StatedFigures] = {}

    def bears_out(self, figure: Figure) -> bool:
        if figure.subject and not any(figure.subject in it for it in (self._heading, self._text)):
            return True
        plain = figure._replace(subject="")
        return any(it.bears_out(plain) for it in self._likeliest_first(figure))

    def has_in_a_name(self, figure: Figure, name: str) -> bool:
        return any(it.has_in_a_name(figure, name) for it in self._likeliest_first(figure))

    def around_first_like(self, figure: Figure) -> str | None:
        """The words around the first figure of the same kind, in the first section with figures."""
        for number in stoppable(range(len(self._spans))):
            if isinstance(figures := self._figures(number), DenseFigures):
                figures = StatedFigures(self._section(number))
            if (at := figures.first_like(figure)) is not None:
                return self._section(number)[max(at - 20, 0) : at + 30]
        return None

    def _likeliest_first(self, figure: Figure) -> Iterator[StatedFigures]:
        """The sections that have been read, then those with the figure's digits, then the rest."""
        read = dict(self._read)
        yield from read.values()
        unread = [number for number in range(len(self._spans)) if number not in read]
        amounts = (it.value / figure.scale for it in figure.meanings if isinstance(it, Amount))
        spellings = {format(value, form) for value in amounts for form in (".12g", ",.12g")}
        rest = []
        for number in stoppable(unread):
            if any(self._text.find(it, *self._spans[number]) >= 0 for it in spellings):
                yield self._figures(number)
            else:
                rest.append(number)
        yield from map(self._figures, stoppable(rest))

    def _figures(self, number: int) -> StatedFigures:
        if number not in self._read:
            text = self._section(number)
            kind = DenseFigures if len(self._spans) > 1 and is_dense(text) else StatedFigures
            self._read[number] = kind(text)
        return self._read[number]

    def _section(self, number: int) -> str:
        start, stop = self._spans[number]
        return without_marks(self._heading + self._text[start:stop])
