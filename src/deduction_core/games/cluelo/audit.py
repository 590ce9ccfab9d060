"""Which events can stand where in a log of Cluelo."""

from typing import get_args

from deduction_core.gamekit import Audience, Audit, dispatch_table
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.checks import (
    Check,
    Known,
    always,
    are_undealt,
    by_awaited_seat,
    known_hands,
    when,
)
from deduction_core.games.cluelo.coup import audit as audit_coup
from deduction_core.games.cluelo.inquiry import audit as audit_inquiry
from deduction_core.games.cluelo.options import Options, count_seats
from deduction_core.games.cluelo.poker import DECK
from deduction_core.games.cluelo.state import State, View
from deduction_core.games.cluelo.storyteller import audit as audit_story
from deduction_core.games.cluelo.storyteller.texts import MOST_IN_AN_ITEM, is_text
from deduction_core.games.cluelo.terms import ADVANTAGE_CARDS, STARTING_TOKENS, Paper, Solution


class ClueloAudit(Audit[State, View, ev.AnyEvent]):
    def __init__(self, players: int, options: Options) -> None:
        index = options.scenario.index
        self._judges = tuple(range(players, count_seats(players, options)))
        self.values = {
            "seat": range(players),  # No action or event names the Judge's seat.
            "amount": range(players * STARTING_TOKENS + 1),
            "card": frozenset(DECK),
            "suspect": index.characters,
            "witness": index.characters,
            "motive": index.motives,
            "weapon": index.weapons,
            "room": index.rooms,
            "item": frozenset(index.characters).union(*index.lists),
        }
        self._checks = _CHECKS
        if options.judge == "storyteller":
            self._checks = _STORY_CHECKS
            # A game that ends without a threat names no scapegoat.
            self.values = {**self.values, **audit_story.VALUES, "suspect": (*index.characters, "")}

    def may_address(self, event: ev.AnyEvent, audience: Audience) -> bool:
        match event:
            case ev.RoleDealt() | ev.AdvantageDealt() | ev.DownCardsDealt() | ev.AdvantageUsed():
                return audience == (event.seat,)
            case (
                ev.WitnessesCast()
                | ev.SolutionHidden()
                | ev.ScapegoatChosen()
                | ev.DepositionUpheld()
            ):
                return audience == self._judges
            case ev.ColoursSeen() | ev.FindDescribed():
                return audience == (*sorted(event.seats), *self._judges)
            case (
                ev.PaperWritten()
                | ev.EvidenceCleaned()
                | ev.WitnessThreatened()
                | ev.AccusationFiled()
                | ev.DepositionWritten()
            ):
                return audience == (event.seat, *self._judges)
            case _:
                return audience == "all"

    def can_follow(self, known: Known, event: ev.AnyEvent) -> bool:
        phases, fits = self._checks.get(type(event), _NEVER)
        return known.table.phase in phases and fits(known, event)

    def can_pause(self, state: State) -> bool:
        table = state.table
        if state.story is not None and not audit_story.can_pause(state, state.story):
            return False
        match table.phase:
            case "write_paper":
                papers = enumerate(state.secrets.papers)
                return all(paper or seat in table.waiting for seat, paper in papers)
            case "choose_scapegoat":
                return state.secrets.culprit is not None and not table.tokens
            case _:
                return True


def _is_paper(known: Known, paper: Paper) -> bool:
    lists = known.table.options.scenario.index.lists
    if known.story is not None:
        return len(paper) == len(lists) and all(is_text(each, MOST_IN_AN_ITEM) for each in paper)
    return len(paper) == len(lists) and all(map(tuple.__contains__, lists, paper))


def _is_solution(known: Known, named: Solution) -> bool:
    return _is_paper(known, named[1:]) and named[0] in known.table.characters


def _is_shown_to(known: Known, seat: int) -> bool:
    """Whether the log can hold what only this seat and the Judge see."""
    return known.secrets is not None or seat in known_hands(known)


def _character_picked(known: Known, event: ev.CharacterPicked) -> bool:
    return by_awaited_seat(known, event) and event.character in known.table.witnesses


def _witnesses_cast(known: Known, event: ev.WitnessesCast) -> bool:
    cast = event.eyewitness, *event.liars
    return len(set(cast).intersection(known.table.witnesses)) == len(cast)


def _papers_requested(known: Known, event: ev.PapersRequested) -> bool:
    return known.secrets is None or known.secrets.eyewitness is not None


def _handed_in(known: Known, event: ev.PaperFiled | ev.DepositionSealed) -> bool:
    return event.seat in known.table.waiting


def _paper_written(known: Known, event: ev.PaperWritten) -> bool:
    filed = event.seat not in known.table.waiting
    return filed and _is_shown_to(known, event.seat) and _is_paper(known, event.paper)


def _lots_drawn(known: Known, event: ev.LotsDrawn) -> bool:
    own = [hand.paper for hand in known_hands(known).values()]
    return not known.table.waiting and all(known.secrets.papers if known.secrets else own)


def _role_dealt(known: Known, event: ev.RoleDealt) -> bool:
    hand = known_hands(known).get(event.seat)
    return hand is not None and hand.guilty is None


def _solution_hidden(known: Known, event: ev.SolutionHidden) -> bool:
    secrets, culprit = known.secrets, event.culprit
    return (
        secrets is not None
        and secrets.culprit is None
        and event.solution == (known.table.characters[culprit], *secrets.papers[culprit])
        and all(hand.guilty == (seat == culprit) for seat, hand in known_hands(known).items())
    )


def _scapegoat_chosen(known: Known, event: ev.ScapegoatChosen) -> bool:
    solution = known.secrets.solution if known.secrets else ()
    return bool(solution) and event.suspect in set(known.table.characters) - {solution[0]}


def _tokens_dealt(known: Known, event: ev.TokensDealt) -> bool:
    secrets = known.secrets
    cast = secrets is None or bool(secrets.scapegoat if known.story is None else secrets.solution)
    return cast and event.amount == STARTING_TOKENS


def _advantage_dealt(known: Known, event: ev.AdvantageDealt) -> bool:
    return event.seat in known_hands(known) and are_undealt(known, event.cards, ADVANTAGE_CARDS)


def _turn_began(known: Known, event: ev.TurnBegan) -> bool:
    table = known.table
    if table.round:
        in_time = table.round <= event.round <= min(table.round + 1, table.options.max_rounds)
        return in_time and event.seat not in table.out
    dealt = all(hand.advantage and hand.guilty is not None for hand in known_hands(known).values())
    return event.round == 1 and bool(table.tokens) and dealt


def _accusation_filed(known: Known, event: ev.AccusationFiled) -> bool:
    shown = _is_shown_to(known, event.seat)
    return shown and by_awaited_seat(known, event) and _is_solution(known, event.solution)


def _accused(known: Known, event: ev.Accused) -> bool:
    if not isinstance(known, State):
        return by_awaited_seat(known, event)
    right = known.hands[event.seat].filed == known.secrets.solution
    return by_awaited_seat(known, event) and right == (event.outcome == "right")


def _deposition_written(known: Known, event: ev.DepositionWritten) -> bool:
    sealed = event.seat not in known.table.waiting and _is_shown_to(known, event.seat)
    return sealed and (not event.solution or _is_solution(known, event.solution))


def _game_ended(known: Known, event: ev.GameEnded) -> bool:
    table, secrets = known.table, known.secrets
    revealed = event.culprit, event.papers, event.eyewitness, event.scapegoat or None
    return (
        len(event.papers) == table.players
        and all(_is_paper(known, paper) for paper in event.papers)
        and event.solution == (table.characters[event.culprit], *event.papers[event.culprit])
        and event.eyewitness in table.witnesses
        and (event.scapegoat in table.characters or not event.scapegoat)
        and bool(event.winners)
        and (
            secrets is None
            or revealed == (secrets.culprit, secrets.papers, secrets.eyewitness, secrets.scapegoat)
        )
    )


def _story_ended(known: Known, event: ev.GameEnded) -> bool:
    return audit_story.ending_is_due(known, event) and _game_ended(known, event)


_NEVER: Check = ((), always)
_CHECKS = dispatch_table(
    [cls for cls in get_args(ev.AnyEvent) if not hasattr(cls, "added_later")],
    when(ev.PrologueRead, always, "set_up"),
    when(ev.CharacterPicked, _character_picked, "pick_character"),
    when(ev.WitnessesCast, _witnesses_cast, "choose_eyewitness"),
    when(ev.PapersRequested, _papers_requested, "choose_eyewitness"),
    when(ev.PaperWritten, _paper_written, "write_paper"),
    when(ev.PaperFiled, _handed_in, "write_paper"),
    when(ev.LotsDrawn, _lots_drawn, "write_paper"),
    when(ev.SolutionHidden, _solution_hidden, "choose_scapegoat"),
    when(ev.RoleDealt, _role_dealt, "choose_scapegoat"),
    when(ev.ScapegoatChosen, _scapegoat_chosen, "choose_scapegoat"),
    when(ev.TokensDealt, _tokens_dealt, "choose_scapegoat"),
    when(ev.AdvantageDealt, _advantage_dealt, "choose_scapegoat"),
    when(ev.TurnBegan, _turn_began, "choose_scapegoat", "end_of_turn"),
    when(ev.Passed, by_awaited_seat, "turn"),
    *audit_coup.CHECKS,
    *audit_inquiry.CHECKS,
    when(ev.AccusationFiled, _accusation_filed, "turn"),
    when(ev.Accused, _accused, "turn"),
    when(ev.CommissionerArrived, always, "end_of_turn"),
    when(ev.DepositionWritten, _deposition_written, "depose"),
    when(ev.DepositionSealed, _handed_in, "depose"),
    when(ev.GameEnded, _game_ended, "turn", "depose"),
)
_STORY_CHECKS = _CHECKS | dict(
    [*audit_story.CHECKS, when(ev.GameEnded, _story_ended, "testify", "depose")]
)
