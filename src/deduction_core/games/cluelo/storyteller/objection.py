"""Why a storyteller's ruling is refused."""

from deduction_core.gamekit import listing
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.storyteller.choices import rulings

_FIXED_BY_THE_RULES = {
    (do.DescribeFind, "colour"): "the room was cleaned, so every search is black",
    (do.Answer, "colour"): "the culprit's card from the eyewitness is always red",
    (do.Answer, "points_at"): "the threatened eyewitness always points at the scapegoat",
    (do.GiveVerdict, "verdict"): "it does not name the culprit, so it cannot be right",
}


def against_ruling(view: View, action: do.AnyAction) -> str | None:
    """None leaves it to the engine to name the field that is at fault."""
    offered = {choice.type: choice for choice in rulings(view)}
    if action.type not in offered:
        return f"the Judge must first answer, with one of: {listing(offered)}"
    if isinstance(action, do.AnswerThreatened) and view.secrets is not None:
        guilty = action.scapegoat == view.secrets.solution[0]
        return "the scapegoat must be innocent" if guilty else None
    for name, allowed in offered[action.type].fields.items():
        reason = _FIXED_BY_THE_RULES.get((type(action), name))
        if reason and len(allowed) == 1 and getattr(action, name) != allowed[0]:
            return reason
    return None
