"""`python -m fuzz TARGET [libFuzzer flags]`. The corpus and any failing input go to build/fuzz."""

import importlib
import json
import os
import sys
from pathlib import Path
from random import Random

import atheris

from fuzz.mutation import mutated

TARGETS = ("logs", "notes", "stdio")
LIMITS = ("-max_total_time=60", "-timeout=20", "-rss_limit_mb=1024", "-max_len=65536")


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Random bytes are rarely JSON, so most changes are made to the values in it."""
    dice = Random(seed)
    if dice.randrange(4):
        try:
            lines = mutated([json.loads(line) for line in data.splitlines()], dice)
            return "\n".join(map(json.dumps, lines)).encode()[:most]
        except (ValueError, RecursionError):
            pass
    return atheris.Mutate(data, most)


def fuzz(name: str, flags: list[str]) -> None:
    target = importlib.import_module(f"fuzz.{name}")
    if not (seeds := target.seeds()):
        sys.exit(f"the target {name} has no seeds")
    corpus = Path(__file__).resolve().parent.parent / "build" / "fuzz" / name / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    os.chdir(corpus.parent)
    atheris.Setup([sys.argv[0], *LIMITS, *flags, str(corpus)], target.run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"name one of the targets: {', '.join(TARGETS)}")
    # Only what is imported in here is instrumented, and games are imported on first use.
    with atheris.instrument_imports(include=["deduction_core", "frontends"]):
        fuzz(sys.argv[1], sys.argv[2:])
