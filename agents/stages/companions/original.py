"""The version of the article that a companion is made from, which is its only source."""

from dataclasses import dataclass
from typing import Self

from agents.editorial.document.parser import MARKER
from agents.editorial.model.draft import Draft
from agents.editorial.model.research import Research, Scope
from agents.llm.jobs.writer.write import WriteInput
from agents.stages.drafting.dossier import dossier_for
from agents.stages.turn import Turn
from agents.state import MAIN


@dataclass(frozen=True)
class Original:
    draft: Draft
    dossier: WriteInput
    """The companion's format and the team's style, with the version's text as the material."""

    @classmethod
    async def of(cls, turn: Turn, before: Draft | None, number: int | None = None) -> Self:
        """Loads version `number` of the article, or else the one that `before` was made from."""
        draft = await turn.on(MAIN).draft(number or (before.made_from if before else None))
        scope = turn.state.scope
        of_style = ("style_guide", "voice_sample")
        given = {name: ref for name, ref in scope.given.items() if scope.role_of(name) in of_style}
        images = scope.images if before else {}
        turn = turn.with_scope(Scope(given=given, roles=scope.roles, images=images))
        dossier = (await dossier_for(turn, Research(brief=turn.brief), before)).given
        text = draft.text if dossier.format.translation else MARKER.sub("", draft.text)
        return cls(draft, dossier.model_copy(update={"material": (text,)}))
