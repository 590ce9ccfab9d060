"""A seat's notebook: the solutions that fit its evidence, with their names."""

from deduction_core import SeatLog
from deduction_core.gamekit import SOLUTION, Candidate, Holder, Notebook, Row, Section, capitalised
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.actions import AnyAction
from deduction_core.games.cluelo.deduction.evidence import Evidence
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.terms import SOLUTION_PARTS
from deduction_core.games.cluelo.wording.vocabulary import Vocabulary


def notebook(log: SeatLog[View, AnyAction, ev.AnyEvent], words: Vocabulary) -> Notebook | None:
    evidence = Evidence(log.setup.options)
    for event in log.events:
        evidence.observe(event)
    solutions, tally = evidence.solutions(), evidence.tally()
    if not solutions:
        return None
    lists = evidence.suspects, *words.scenario.index.lists
    names = {item: words.name(item) for items in lists for item in items}
    sections = tuple(
        Section(
            part,
            words.phrase(f"field.{part}"),
            tuple(Row(item, capitalised(names[item]), (tally[item],)) for item in items),
        )
        for part, items in zip(SOLUTION_PARTS, lists, strict=True)
    )
    candidates = tuple(
        Candidate(solution, ", ".join(map(names.__getitem__, solution)), solutions[solution])
        for solution in sorted(solutions, key=solutions.__getitem__, reverse=True)
    )
    holder = Holder(SOLUTION, words.phrase("notebook.solution"))
    return Notebook(sum(solutions.values()), (holder,), sections, candidates)
