"""`deduction solve`: odds and advice for a game at a real table, from a file or turn by turn."""

from frontends.cli.solve.command import solve

__all__ = ["solve"]
