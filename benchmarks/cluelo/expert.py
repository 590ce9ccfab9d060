"""How `expert` does against `notepad` and among its like, and how long it thinks."""

from collections import Counter
from statistics import median
from time import perf_counter

from benchmarks.cluelo.reader import best_rule, opening, regression
from benchmarks.cluelo.table import GAMES, culprit_of, games, print_wins, share
from deduction_core.games.cluelo.bots.expert.bot import Expert


def report(count: int = GAMES, seed: str = "final") -> None:
    rows = [(f"`{bot}`", games(bot, "notepad", seed, count)) for bot in ("expert", "notepad")]
    print_wins("Among three `notepad`s", rows)
    print("| Four of | Culprit wins | Named by the best single rule | Named by the regression |")
    print("|---|---|---|---|")
    notes = [_among_its_like(bot, count, seed) for bot in ("expert", "notepad")]
    print("", *notes, _thinking_time(seed), sep="\n")


def _among_its_like(bot: str, count: int, seed: str) -> str:
    """Prints a row, and returns a note on it. The readers are fitted on games of their own."""
    fitting = [opening(match) for match, _ in games(bot, bot, f"{seed}-fit", count)]
    readers = rule, _ = best_rule(fitting), regression(fitting)
    scoring, won, endings = [], [], Counter()
    for match, _ in games(bot, bot, seed, count):
        scoring.append(opening(match))
        won.append(culprit_of(match) in match.winners)
        endings[match.view(None).table.result.ending] += 1
    named = " | ".join(share(map(reader.is_right, scoring)) for reader in readers)
    print(f"| `{bot}` | {share(won)} | {named} |", flush=True)
    return f"{bot}: the best rule is {rule.weights}; endings: {dict(endings.most_common())}"


def _thinking_time(seed: str) -> str:
    seconds = []

    class Timed(Expert):
        def choose(self, view, legal, chance):
            start = perf_counter()
            action = super().choose(view, legal, chance)
            seconds.append(perf_counter() - start)
            return action

    for _ in games(Timed, Timed, seed, 100):
        pass
    middle, most = 1000 * median(seconds), 1000 * max(seconds)
    return f"Of {len(seconds):,} moves, the median took {middle:.2f} ms, the longest {most:.0f} ms"
