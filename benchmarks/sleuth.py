"""Win rates in One against all, whose two sides `deduction arena` would rotate into one figure."""

from benchmarks.harness import Samples
from benchmarks.report import Figure
from deduction_core import Match
from deduction_core.bots import play_out

GAMES = 1000


def escapes(fugitive: str, detectives: list[str]) -> float:
    """The share of games that the fugitive wins, with the detectives' seats rotated."""
    escaped = 0
    for game in range(GAMES):
        first = game % len(detectives)
        options = {"variant": "one_against_all"}
        match = Match.start("cluedo", len(detectives) + 1, f"chase-{game}", options)
        play_out(match, [fugitive, *detectives[first:], *detectives[:first]])
        escaped += 0 in match.winners
    return escaped / GAMES


def measure() -> list[Figure]:
    figures = []
    for players in (3, 4, 5):
        notepads = ["notepad"] * (players - 1)
        usual = escapes("notepad", notepads)
        for side, rate, peer in [
            ("as the fugitive", escapes("sleuth", notepads), usual),
            ("as one detective", 1 - escapes("notepad", ["sleuth", *notepads[1:]]), 1 - usual),
        ]:
            work = f"Wins of the sleuth's side {side}, {players} players"
            figures.append(Figure(work, Samples([rate]), "{:.1%}".format, f"notepad: {peer:.1%}"))
    return figures
