"""How the notepad bot plays its cards."""

from deduction_core import Chance, Legal
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo.poker import draw, strength
from deduction_core.games.cluelo.state import View, to_call
from deduction_core.games.cluelo.terms import BETTING_ROUNDS, PLACES

_FULL_HAND = 7
_TRIALS = 12
_CLUE_IN_TOKENS: dict[str | None, int] = {"search": 3, "inspection": 3, "interrogation": 20}
"""What a Coup is worth besides its pot. An interrogation must not be left to the culprit."""
_RUIN_IN_TOKENS = 40
"""What it costs an innocent to go broke, which may bring the commissioner too early."""


def best_swap(view: View, seat: int, legal: Legal[do.AnyAction]) -> do.AnyAction:
    """The best three of the six cards, with no swap that is not needed."""
    dealt = dict(zip(PLACES, view.hand.down + view.table.coup.up[seat], strict=True))

    def worth(action: do.AnyAction) -> int:
        swapped = zip(action.places, action.cards, strict=True) if type(action) is do.Swap else ()
        return strength((dealt | dict(swapped)).values())

    return max(legal, key=worth)


def bet(view: View, seat: int, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
    """Chooses a betting move. Only hands between the best and the worst lose, so with two
    contenders it never folds."""
    table, coup = view.table, view.table.coup
    price, contenders = to_call(table, seat), len(coup.contenders)
    stay = do.Call() if price else do.Check()
    if contenders == 2:
        return stay
    paid = _chance_of_pay(view, seat, chance)
    stake = price * (1 + BETTING_ROUNDS - coup.round)
    prize = (coup.pot + stake * contenders) / 2 - stake + _CLUE_IN_TOKENS[coup.inquiry]
    ruinous = stake >= table.tokens[seat] and not view.hand.guilty
    if price and paid * prize < (1 - paid) * (stake + ruinous * _RUIN_IN_TOKENS):
        return do.Fold()
    highest = max(coup.bets)
    more = do.Raise(highest + 1) if highest else do.Bet(1)
    favourite = paid >= (1 + 2 / contenders) / 2
    return more if favourite and more in legal and table.tokens[seat] > price + 1 else stay


def _chance_of_pay(view: View, seat: int, chance: Chance) -> float:
    """How often this hand ends as the best or the worst, when the unseen cards fall at random."""
    coup, hand = view.table.coup, view.hand
    seen = {*hand.down, *hand.advantage}.union(*coup.up)
    rivals = [coup.up[other] for other in coup.contenders if other != seat]
    own, missing, paid = hand.down + coup.up[seat], _FULL_HAND - len(coup.up[seat]), 0
    for _ in range(_TRIALS):
        mine, *theirs = draw(seen, len(coup.contenders), missing, chance)
        worth = strength(own + mine[len(hand.down) :])
        others = [strength(up + more) for up, more in zip(rivals, theirs, strict=True)]
        paid += not min(others) <= worth <= max(others)
    return paid / _TRIALS
