"""The results as Markdown: the figures, the targets, then the judge's reasons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from benchmarks.quality.blinding import blinded, length
from benchmarks.quality.results import Judgement, Results
from benchmarks.quality.scoring import Contest, Pair, targets

_COLUMNS = ("Brief", "Points", "Errors", "Editing minutes", "Verdict", "Tokens", "Allowance")
_SIDES = ("Copydesk", "Pasted in")


def report(results: Mapping[str, Results]) -> tuple[str, bool]:
    """The report on these briefs, and whether every target holds."""
    contests = {name: Contest.of(stored) for name, stored in results.items()}
    judged = [contest for contest in contests.values() if contest]
    goals = targets(judged, len(contests))
    parts = [
        "# Copydesk against the sources pasted in",
        "All judgements are model-labelled. A pair of figures is Copydesk / pasted in, "
        "each the mean of the two orders.",
        _table(
            (*_COLUMNS, "Thread"),
            [*(_row(name, contest) for name, contest in contests.items()), _total(judged)],
        ),
        _table(
            ("Target", "Result", ""),
            [(it.name, it.result, "holds" if it.holds else "MISSED") for it in goals],
        ),
    ]
    for name, contest in contests.items():
        parts.append(f"## {name}")
        parts += _details(contest) if contest else ["Not judged.", *results[name].failures()]
    return "\n\n".join(parts) + "\n", all(goal.holds for goal in goals)


def _row(name: str, contest: Contest | None) -> Sequence[str]:
    if not contest:
        return name, "", "", "", "not judged", "", "", ""
    ours, over = contest.copydesk, "" if contest.is_within_allowance else " MISSED"
    thread = f"{ours.messages} messages, {ours.thread_length}"
    tokens = f"{ours.tokens:,} / {contest.pasted.tokens:,}"
    return (
        name,
        *_figures([contest]),
        contest.verdict,
        tokens,
        f"{contest.allowance:,}{over}",
        thread,
    )


def _total(judged: Sequence[Contest]) -> Sequence[str]:
    ours, pasted = sum(it.copydesk.tokens for it in judged), sum(it.pasted.tokens for it in judged)
    return (
        "**Total**",
        *_figures(judged),
        f"{sum(it.lead > 0 for it in judged)} preferred",
        f"{ours:,} / {pasted:,}",
        f"{sum(it.allowance for it in judged):,}",
        f"{sum(it.copydesk.messages for it in judged)} messages",
    )


def _figures(contests: Sequence[Contest]) -> tuple[str, str, str]:
    def summed(pairs: list[Pair]) -> str:
        return f"{sum(it.copydesk for it in pairs):g} / {sum(it.pasted for it in pairs):g}"

    return (
        summed([it.points for it in contests]),
        summed([it.errors for it in contests]),
        summed([it.minutes for it in contests]),
    )


def _details(contest: Contest) -> Iterator[str]:
    for side, article in zip(_SIDES, (contest.copydesk, contest.pasted), strict=True):
        yield f"{side}: {length(blinded(article.markdown))}, by `{article.model}`."
    yield f"Copydesk's own score: {contest.copydesk.score}"
    for judgement in contest.judgements:
        yield from _reasons(judgement, contest.listed.points)


def _reasons(judgement: Judgement, points: Sequence[str]) -> Iterator[str]:
    comparison, (ours, pasted) = judgement.comparison, judgement.letters
    winner = _SIDES[judgement.lead < 0]
    choice = f"{winner} ({comparison.margin})" if judgement.lead else "a tie"
    yield f"### Order {judgement.order}: {choice}"
    yield f"Copydesk is {ours}, and the pasted article is {pasted}. Judged by `{judgement.model}`."
    yield comparison.why
    faults = []
    for side, found in zip(_SIDES, judgement.assessments, strict=True):
        missed = (f"{n}: {it}" for n, it in enumerate(points, 1) if n not in found.points_made)
        faults += [f"- {side} misses point {point}" for point in missed]
        faults += [f"- {side} has an error: {error}" for error in found.errors]
    if faults:
        yield "\n".join(faults)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
