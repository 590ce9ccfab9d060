from collections import Counter
from itertools import permutations, product

import pytest

from deduction_core import Match, SeatLog
from deduction_core.bots import play_out
from deduction_core.games.cluelo import Options
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.deduction.evidence import Evidence
from deduction_core.games.cluelo.terms import TOPICS, Clue
from deduction_core.notebook import notebook
from tests.games.cluelo.table import (
    BANKER,
    HONEST,
    NEPHEW,
    PAPERS,
    SMALL_SCENARIO,
    SUSPECTS,
    WIDOW,
    random_moves,
    until,
)
from tests.support import played


def casebook(*events, **options):
    """Seat 0's, who is innocent."""
    book = Evidence(Options(**options))
    picks = (ev.CharacterPicked(seat, SUSPECTS[seat]) for seat in range(3))
    start = (*picks, ev.PaperWritten(0, PAPERS[0]), ev.LotsDrawn(), ev.RoleDealt(0, guilty=False))
    for event in (*start, *events):
        book.observe(event)
    return book


def search(seat, room, colour=None):
    yield ev.Searched(seat, room)
    if colour:
        yield ev.ColoursSeen((seat, 0), (Clue("search", room, colour),))


def hearing(witness, suspect, motive, colour=None):
    yield ev.Questioned(0, witness, suspect, "motive")
    yield ev.Testified(witness, suspect, "motive", motive, WIDOW)
    if colour:
        yield ev.ColoursSeen((0,), (Clue("interrogation", motive, colour, suspect, witness),))


def possible(book, suspect, part):
    return {solution[part] for solution in book.solutions() if solution[0] == suspect}


def test_at_first_every_solution_with_another_suspect_is_as_likely():
    solutions = casebook().solutions()
    assert len(solutions) == 2 * 6 * 6 * 9
    assert set(solutions.values()) == {6 * 6 * 9 * 9 * 2}


def test_a_black_search_proves_nothing_about_a_culprit_who_searched_that_room_before():
    book = casebook(*search(1, "study"), *search(2, "study", "black"))
    assert "study" in possible(book, NEPHEW, 3)
    assert "study" not in possible(book, BANKER, 3)


def test_a_red_search_clears_whoever_searched_that_room_before():
    book = casebook(*search(1, "study"), *search(0, "study", "red"))
    assert {(solution[0], solution[3]) for solution in book.solutions()} == {(BANKER, "study")}


@pytest.mark.parametrize("proof", [(WIDOW, "jealousy"), (BANKER, "honour", "red")])
def test_one_true_answer_vouches_for_all_of_a_witnesss_answers(proof):
    book = casebook(*hearing(HONEST, NEPHEW, "greed"), *hearing(HONEST, *proof))
    assert possible(book, NEPHEW, 1) == {"greed"}


def test_knowing_a_paper_makes_its_writer_no_more_or_less_likely():
    book = casebook(*hearing(HONEST, NEPHEW, "greed", "black"))
    assert "greed" not in possible(book, NEPHEW, 1)
    assert book.tally()[NEPHEW] == book.tally()[BANKER]


def count_by_brute_force(log):
    """Try every deal against every event, the way a referee would."""
    table, options, counts = log.view().table, log.setup.options, Counter()
    papers = list(product(*options.scenario.index.lists))
    own = [event.paper for event in log.events if type(event) is ev.PaperWritten]
    by_seat = [own if seat == log.seat else papers for seat in range(3)]
    kinds = ev.RoleDealt | ev.Searched | ev.Questioned | ev.Testified | ev.ColoursSeen
    events = [event for event in log.events if isinstance(event, kinds | ev.AccusationFiled)]
    casts = list(product(permutations(table.characters, 2), table.witnesses))
    for written in product(*by_seat):
        by_suspect = dict(zip(table.characters, written, strict=True))
        for (culprit, scapegoat), eyewitness in casts:
            deal = by_suspect, culprit, scapegoat, eyewitness
            counts[culprit, *by_suspect[culprit]] += fits(events, options.liar_percent, *deal)
    return +counts


def fits(events, liar_percent, papers, culprit, scapegoat, eyewitness):
    suspects, solution = list(papers), (culprit, *papers[culprit])
    honest, cleaned, threatened = {eyewitness: True}, False, False
    for event in events:
        kind = type(event)
        if kind is ev.RoleDealt:
            fit = event.guilty == (suspects[event.seat] == culprit)
        elif kind is ev.Searched:
            red = event.room in solution and not cleaned
            cleaned |= red and suspects[event.seat] == culprit
        elif kind is ev.Questioned:
            asker = suspects[event.seat]
        elif kind is ev.Testified:
            red = papers[event.suspect][TOPICS.index(event.topic)] == event.answer
            fit = (
                honest.setdefault(event.witness, {0: True, 100: False}.get(liar_percent, red))
                == red
            )
            if event.witness == eyewitness:
                fit &= event.points_at == (scapegoat if threatened else culprit)
                threatened |= asker == culprit
        elif kind is ev.ColoursSeen:
            fit = all(
                (clue.colour == "red")
                == (red if clue.source in ("search", "interrogation") else clue.item in solution)
                for clue in event.clues
            )
        else:
            fit = event.solution != solution and not (threatened and event.solution[0] == scapegoat)
        if kind not in (ev.Searched, ev.Questioned) and not fit:
            return False
    return True


@pytest.mark.parametrize("seed", range(18))
def test_the_counts_equal_brute_force(seed):
    options = {"scenario": SMALL_SCENARIO, "liar_percent": (50, 50, 50, 50, 0, 100)[seed % 6]}
    match = Match.start("cluelo", 3, seed, options)
    for _ in random_moves(match, seed):
        pass
    innocents = [seat for seat in range(3) if seat != match.state.secrets.culprit]
    for seat, step in [
        *product(innocents, [match.step // 2, match.step - 1]),
        (None, match.step - 1),
    ]:
        log = match.seen_by(seat).at(max(step, 6))
        if log.view().table.result is None:
            counted = {candidate.cards: candidate.deals for candidate in notebook(log).solutions}
            assert counted == count_by_brute_force(log)


@pytest.mark.parametrize("seed", range(12))
def test_the_truth_is_never_excluded(seed):
    match = Match.start("cluelo", 3 + seed % 3, seed, {"judge": ("auto", "human")[seed % 2]})
    play_out(match, ["notepad", "random"][: 1 + seed // 6])
    for seat in (None, *range(match.setup.seats)):
        book, drawn = Evidence(match.setup.options), False
        for event in match.events(seat):
            book.observe(event)
            drawn |= type(event) is ev.LotsDrawn
            if drawn and type(event) is ev.TurnBegan:
                assert match.state.secrets.solution in book.solutions()


def test_the_sheet():
    match = played("cluelo")
    seat = (match.state.secrets.culprit + 1) % 4
    sheet = notebook(match.seen_by(seat).at(match.step // 3), "fr")
    rows = [row for section in sheet.sections for row in section.rows]
    assert [(each.id, each.label, len(each.rows)) for each in sheet.sections] == [
        ("suspect", "Suspect", 4),
        ("motive", "Mobile", 6),
        ("weapon", "Arme", 6),
        ("room", "Pièce", 9),
    ]
    assert [holder.id for holder in sheet.holders] == ["solution"]
    assert len(sheet.odds) == len(rows)
    for row in rows:
        assert row.counts == (sum(each.deals for each in sheet.solutions if row.id in each.cards),)
    deals = [candidate.deals for candidate in sheet.solutions]
    assert (sorted(deals, reverse=True), sum(deals)) == (deals, sheet.deals)
    assert sheet.odds[match.view(seat).table.characters[seat]] == {"solution": 0}


def test_the_culprit_and_the_judge_know_the_solution_and_in_the_end_everyone():
    match = until(Match.start("cluelo", 3, 0, {"judge": "human"}), "turn")
    secrets = match.state.secrets
    logs = [match.seen_by(secrets.culprit), match.seen_by(3), until(match, "over").seen_by(None)]
    for log in logs:
        assert [candidate.cards for candidate in notebook(log).solutions] == [secrets.solution]


def test_there_is_no_notebook_before_there_is_a_culprit():
    match = until(Match.start("cluelo", 3, 0), "write_paper")
    assert notebook(match.seen_by(0)) is None
    assert notebook(SeatLog(match.setup, None, ())) is None
