"""How the expert bets. The best and the worst hand are paid, and only the best picks the target."""

from attrs import frozen

from deduction_core import Chance, Legal
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo.poker import draw, strength
from deduction_core.games.cluelo.state import View, to_call
from deduction_core.games.cluelo.terms import BETTING_ROUNDS

_FULL_HAND = 7
_TRIALS = 16
_MOST_RAISE = 3


@frozen
class Stakes:
    """What the outcomes of a Coup are worth besides the pot, in tokens."""

    investigator: float
    opportunist: float
    ruin: float
    """The cost of losing the last token. If there is any, a raise leaves that token alone."""
    edge: float
    """How far its chance of being paid must exceed an even share before it raises. Below 0, it
    raises with weak hands too, in order to thin out the field."""


def bet(
    view: View, seat: int, legal: Legal[do.AnyAction], stakes: Stakes, chance: Chance
) -> do.AnyAction:
    table, coup = view.table, view.table.coup
    price, tokens, contenders = to_call(table, seat), table.tokens[seat], len(coup.contenders)
    stay = do.Call() if price else do.Check()
    if contenders == 2:
        return stay
    best, worst = _prospects(view, seat, chance)
    paid, cost = best + worst, min(price * (1 + BETTING_ROUNDS - coup.round), tokens)
    gain = paid * (coup.pot + cost * contenders) / 2
    gain += best * stakes.investigator + worst * stakes.opportunist
    if price and gain < cost + (1 - paid) * (cost == tokens) * stakes.ruin:
        return do.Fold()
    if paid >= 2 / contenders + stakes.edge:
        spare = tokens - 1 if stakes.ruin else tokens
        highest, most = max(coup.bets), coup.bets[seat] + spare
        for total in range(min(most, highest + _MOST_RAISE), highest, -1):
            if (more := do.Raise(total) if highest else do.Bet(total)) in legal:
                return more
    return stay


def _prospects(view: View, seat: int, chance: Chance) -> tuple[float, float]:
    """How often this hand ends as the best and as the worst, if unseen cards fall at random."""
    coup, hand = view.table.coup, view.hand
    seen = {*hand.down, *hand.advantage}.union(*coup.up)
    known = [coup.up[other] for other in coup.contenders if other != seat]
    missing, best, worst = _FULL_HAND - len(coup.up[seat]), 0, 0
    for _ in range(_TRIALS):
        drawn, *rest = draw(seen, len(coup.contenders), missing, chance)
        own = strength(hand.down + coup.up[seat] + drawn[len(hand.down) :])
        rivals = list(map(strength, map(tuple.__add__, known, rest)))
        best += own > max(rivals)
        worst += own < min(rivals)
    return best / _TRIALS, worst / _TRIALS
