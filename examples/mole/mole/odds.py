"""A seat's notebook: the odds of who the mole is."""

from deduction_core.gamekit import (
    SOLUTION,
    Candidate,
    Holder,
    Notebook,
    Row,
    Section,
    Translated,
    in_language,
)

from .evidence import Log, count_cases

THE_MOLE = Translated(en="Mole", de="Maulwurf", fr="Taupe")
AGENTS = Translated(en="Agents", de="Agenten", fr="Agents")


def suspicions(log: Log, lang: str) -> Notebook:
    """A row for each agent, whose id is its seat, and one column."""
    setup, counts = log.setup, count_cases(log)
    words = setup.rules.wording(setup.players, setup.options, lang)
    rows = tuple(Row(str(seat), words.seat(seat), (count,)) for seat, count in enumerate(counts))
    suspects = [Candidate((row.id,), row.label, row.counts[0]) for row in rows if row.counts[0]]
    return Notebook(
        deals=sum(counts),
        holders=(Holder(SOLUTION, in_language(THE_MOLE, lang)),),
        sections=(Section("agents", in_language(AGENTS, lang), rows),),
        solutions=tuple(sorted(suspects, key=lambda suspect: -suspect.deals)),
    )
