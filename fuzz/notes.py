"""Reads the input as notes from a real table, and solves them."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path

from deduction_core import DeductionError, parse_data
from deduction_core.notebook import solve

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "notebook.md"


def seeds() -> list[bytes]:
    """The manual's examples, as TOML and as JSON."""
    texts = re.findall(r"```toml[^\n]*\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    as_json = [json.dumps(tomllib.loads(text)) for text in texts]
    return [text.encode() for text in texts + as_json]


def run(data: bytes) -> None:
    with suppress(DeductionError):
        solve(parse_data(data))
