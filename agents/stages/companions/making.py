"""Makes the companions that a message asks for, or their next versions."""

import re
from dataclasses import replace

from agents import intents
from agents.concurrency import together
from agents.editorial.model.brief import Brief
from agents.editorial.model.draft import Draft
from agents.runtime.nodes import stage
from agents.stages.companions.labels import labelled
from agents.stages.companions.original import Original
from agents.stages.companions.review import drafted, writer_for
from agents.stages.turn import Change, Turn
from agents.stages.versioning import ledger, showing, versions
from agents.state import MAIN, Companion, Piece

MOST_COMPANIONS = 20
LONGEST_NAME = 30
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8}){0,2}")


@stage
async def make(turn: Turn, asked: intents.MakeCompanions) -> Change:
    if missing := showing.no_such_version(turn, asked.version):
        return missing
    number, made = asked.version or turn.piece.version, turn.change()
    wishes: dict[str, str] = {}
    for wanted in asked.wanted or _to_update(turn):
        names, change = await _pieces_for(turn.after(made), wanted)
        wishes |= dict.fromkeys(names, wanted.wish.strip())
        made = made.then(change)
    if len(made.state.pieces) > MOST_COMPANIONS + 1:
        return turn.tell("companion.too_many", limit=MOST_COMPANIONS)
    if not wishes:
        return made if made.effects else turn.tell("companion.none_behind")
    ready = turn.after(made)
    for name, wish in list(wishes.items()):
        its = ready.on(name)
        if its.piece.companion and its.piece.companion.made_from == number and not wish:
            made = made.then(labelled(its, its.tell("companion.current", version=number)))
            del wishes[name]
    if wishes:
        turn.progress.begin(turn.text("companion.working"), (ready.on(it).label for it in wishes))
    drafts = await together(
        _draft(ready.on(name), number, wish, task)
        for task, (name, wish) in enumerate(wishes.items())
    )
    for name, draft in zip(wishes, drafts, strict=True):
        its = turn.after(made).on(name)
        added = await versions.add_version(its, draft, [ledger.as_applied(turn)], as_wishes=False)
        made = made.then(labelled(its, added))
    return made


def _to_update(turn: Turn) -> list[intents.Wanted]:
    """What a bare "update it" means: the companion at hand if it is behind, or all that are."""
    behind, at_hand = turn.state.behind, turn.request.piece
    return [intents.Wanted(kind=name) for name in ([at_hand] if at_hand in behind else behind)]


async def _pieces_for(turn: Turn, wanted: intents.Wanted) -> tuple[list[str], Change]:
    """The names of the pieces that are meant, and the change that adds one or says why not."""
    pieces, kind = turn.state.pieces, wanted.kind.strip().casefold()
    language = wanted.language.strip().lower().replace("_", "-")
    if (known := pieces.get(kind)) and known.companion:
        if not language:
            return [kind], turn.change()
        kind = known.companion.kind
    kinds = turn.services.companions
    if kind not in kinds.names():
        return [], turn.tell("companion.unknown", kinds=", ".join(kinds.names()))
    format_ = kinds.choose(kind).model_copy(update={"research": False})
    if not _LANGUAGE.fullmatch(language) and (language or format_.translation):
        alike = [n for n, it in pieces.items() if it.companion and it.companion.kind == kind]
        if alike and not language:
            return alike, turn.change()
        return [], turn.tell("companion.which_language")
    # A gate's id starts with the name, and a file's name has it too.
    name = re.sub(r"\W+", "-", f"{kind} {language}").strip("-")
    name = f"{name}-companion" if name == MAIN else name
    if name in pieces:
        return [name], turn.change()
    label = turn.text(f"companion_kind.{kind}") if kinds.is_built_in(kind) else kind.capitalize()
    if language:
        label += f" ({' '.join(wanted.language_name.split())[:LONGEST_NAME] or language})"
    piece = Piece(
        brief=Brief(subject=f"{label}: {turn.piece.title or turn.brief.title}"),
        format=await turn.artifacts.put(format_),
        language=language or None,
        companion=Companion(kind=kind, label=label),
    )
    return [name], Change(turn.state.with_piece(name, piece))


async def _draft(turn: Turn, number: int, wish: str, task: int) -> Draft:
    turn.progress.mark(task, "running")
    before = await turn.draft() if turn.piece.draft else None
    original = await Original.of(turn, before, number)
    wishes = (*(before.wishes if before else ()), *filter(None, [wish]))
    original = replace(original, dossier=original.dossier.model_copy(update={"wishes": wishes}))
    text = await writer_for(turn, original).write(before, afresh=bool(wish))
    draft = await drafted(turn, original, text, before, before.own_words if before else ())
    turn.progress.mark(task, "done")
    return draft.model_copy(update={"wishes": wishes})
