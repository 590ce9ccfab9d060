"""Run the named benchmarks, or all, and print one Markdown table."""

import importlib
import multiprocessing
import os
import platform
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.harness import Figure

ALL = ("play", "logs", "notebook", "stdio", "arena", "web")


def row(figure: Figure) -> str:
    bounds = [("≥", figure.at_least), ("≤", figure.at_most)]
    target = ", ".join(
        f"{sign} {bound:.3g} {figure.unit}" for sign, bound in bounds if bound is not None
    )
    verdict = f"{target}: {'met' if figure.met else 'MISSED'}" if target else ""
    value = f"{figure.value:.3g}" if figure.value < 1000 else f"{figure.value:,.0f}"
    return f"| {figure.work} | {figure.ours} | {figure.peer} | {value} {figure.unit} | {verdict} |"


def measure(name: str) -> list[Figure]:
    return importlib.import_module(f"benchmarks.{name}").measure()


def main(names: list[str]) -> int:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Ours | Peer | Result | Target |\n|---|---|---|---|---|", flush=True)
    missed = False
    for name in names or ALL:
        # A process for each, so that none inherits the heap that another's peers left behind.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as alone:
            figures = alone.submit(measure, name).result()
        print(*map(row, figures), sep="\n", flush=True)
        missed |= not all(figure.met for figure in figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
