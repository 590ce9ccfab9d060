"""Run the named parts, or all, and print one Markdown table. Exit with 1 if a target is missed.

A part is a module with `measure() -> list[Figure]`.
"""

import importlib
import sys

from benchmarks.release import ReleaseUnavailable
from benchmarks.report import HEADER

DEFAULT_PARTS = ("play", "logs", "notebook", "hosting", "stdio", "arena", "web")
PARTS = (*DEFAULT_PARTS, "replay", "cluedo_bots")


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in PARTS]:
        return _fail(f"no part is called {unknown[0]!r}; known: {', '.join(PARTS)}")
    print(HEADER, flush=True)
    missed = False
    for name in names or DEFAULT_PARTS:
        try:
            figures = importlib.import_module(f"benchmarks.{name}").measure()
        except ReleaseUnavailable as error:
            return _fail(str(error))
        print(*figures, sep="\n", flush=True)
        missed |= not all(figure.met for figure in figures)
    return int(missed)


def _fail(problem: str) -> int:
    print(f"error: {problem}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
