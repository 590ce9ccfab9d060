"""Chromium, and a visitor who uses a page by clicking and keeps all that it received."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from deduction_core import story
from tests.frontends.web.serving import PATIENCE
from tests.support import missing, need_program

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True}
_USUAL = {"viewport": {"width": 1280, "height": 720}, "locale": "en-GB", "reduced_motion": "reduce"}
# Skips the pause that guards Confirm against a double tap, which has a test of its own.
_NO_SETTLING = """
    const later = setTimeout;
    setTimeout = (work, ms, ...rest) => later(work, work.name === "setReady" ? 0 : ms, ...rest);
"""
MARKUP = "<img src=x onerror=alert(1)></script>"
_AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
_RUN_AXE = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
}"""


@contextmanager
def chromium():
    program = need_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


class Visitor:
    def __init__(self, browser, url, *, hasty=False, **settings):
        context = browser.new_context(**_USUAL | settings)
        if hasty:
            context.add_init_script(_NO_SETTLING)
        context.set_default_timeout(PATIENCE * 1000)
        self.faults, self.requests, self._unread, self._received = [], [], [], []
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_refused_content)
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("requestfinished", lambda request: self._unread.append(request))
        self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def received(self):
        """The address and body of every response so far."""
        while self._unread:
            response = self._unread.pop(0).response()
            self._received.append(
                (response.url, b"" if response.status in (204, 304) else response.body())
            )
        return self._received

    def reload(self):
        self.received()
        self.page.reload()

    def catch_up(self, log, lang="en"):
        """Wait until the page tells exactly this seat's story."""
        told = [line.text for line in story(log, lang)]
        expect(self["#lines span"]).to_have_text(told)

    def choose(self, match, seat, action):
        """Click through to an action, short of confirming it."""
        choices = match.legal(seat).choices
        number, choice = next((n, c) for n, c in enumerate(choices) if action in c)
        if len(choices) > 1:
            self[".choice"].nth(number).click()
        for name, values in choice.fields.items():
            if len(values) > 1:
                self[f"[name=field-{name}]"].nth(values.index(getattr(action, name))).click()

    def play(self, match, seat, action):
        self.choose(match, seat, action)
        with self.page.expect_response("**/api/act?*") as answer:
            self[".confirm"].click()
        assert answer.value.status == 204

    def overflows(self):
        """Whether anything has to be scrolled sideways."""
        return self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll(".pane, .dock, .lines")]
                .some((element) => element.scrollWidth > element.clientWidth + 1)"""
        )

    def barriers(self):
        """All that axe-core finds serious or critical on the page as it is, light and dark."""
        if not _AXE.exists():
            missing("axe-core is not installed: run `npm ci` in tests/frontends/web")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text("utf-8"))
        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            found += [f"{scheme}: {each}" for each in self.page.evaluate(_RUN_AXE)]
        return found

    def _note_refused_content(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
