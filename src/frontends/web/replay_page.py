"""One page that steps through a log, and needs no other file and no server."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from deduction_core import AnyLog, AnySeatLog, Narrator, SeatLog, replace_file
from frontends.phrases import phrases
from frontends.web import page_data
from frontends.web.page_data import Plain

_HERE = Path(__file__).parent
_STYLES = ("base.css", "game.css", "board.css", "pieces.css", "notebook.css")
_SCRIPTS = ("dom.js", "board.js", "story.js", "notebook.js", "tabs.js", "replay.js")
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


def write_replay_page(log: AnyLog, out: Path, lang: str) -> None:
    """Write the page of a whole match, or of a seat's log with only that seat's knowledge."""
    replace_file(out, replay_page(log, lang))


def replay_page(log: AnyLog, lang: str) -> bytes:
    """The page as UTF-8."""
    style = "".join(map(_static, _STYLES))
    # The modules are joined in the order in which they need each other.
    script = "".join(_IMPORT.sub("", _static(name)) for name in _SCRIPTS)
    # Without "<", no name or remark can end the element that holds the data.
    data = json.dumps(_replay(log, lang), separators=(",", ":")).replace("<", "\\u003c")
    policy = f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}"
    page = Template((_HERE / "replay.html").read_text("utf-8"))
    return page.substitute(lang=lang, policy=policy, style=style, script=script, data=data).encode()


class _Parts:
    """Numbers each distinct panel and notebook, as most stay the same from step to step."""

    def __init__(self) -> None:
        self.all: list[object] = []
        self._numbers: dict[str, int] = {}

    def number(self, part: object) -> int:
        number = self._numbers.setdefault(json.dumps(part), len(self.all))
        if number == len(self.all):
            self.all.append(part)
        return number


def _replay(log: AnyLog, lang: str) -> Plain:
    setup, parts = log.setup, _Parts()
    logs = [log] if isinstance(log, SeatLog) else map(log.seen_by, [*range(setup.seats), None])
    return {
        **page_data.heading(setup, setup.wording(lang)),
        "phrases": phrases("web", lang),
        "last": log.step,
        "viewpoints": [_viewpoint(seen, lang, parts) for seen in logs],
        "parts": parts.all,
    }


def _viewpoint(log: AnySeatLog, lang: str, parts: _Parts) -> Plain:
    """A seat's story, and a frame for each step at which it saw something."""
    narrator = Narrator(log.setup, log.seat, lang)
    last_of_step = {delivery.step: delivery.n for delivery in log.deliveries}
    lines, frames, sheet = [], [], None
    for delivery in log.deliveries:
        lines.append(page_data.line(narrator, delivery))
        if delivery.n == last_of_step[delivery.step]:
            panels = page_data.panels(narrator.wording, narrator.view)
            # Finding out that a deck is too large takes long, so it is not done at every step.
            if sheet is not page_data.TOO_LARGE:
                sheet = page_data.sheet(log.at(delivery.step), lang)
            frames.append(
                {
                    "step": delivery.step,
                    "panels": [parts.number(panel) for panel in panels],
                    "notebook": parts.number(sheet),
                }
            )
    return {"seat": log.seat, "lines": lines, "frames": frames}


def _static(name: str) -> str:
    return (_HERE / "static" / name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
