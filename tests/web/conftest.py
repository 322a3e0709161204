import importlib
import shutil

import pytest

from rules import Card, Throw

SIZES = {"phone": (390, 720), "phone on its side": (740, 340), "tablet": (820, 1100), "tv": (1920, 1080)}
# What is cut off, pushed off the screen, scrolled out of sight or broken within a word, and the smallest lettering in
# pixels.
MEASURE = """(within) => {
    const walker = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
    const [cut, sizes] = [[], []];
    while (walker.nextNode()) {
        const text = walker.currentNode, owner = text.parentElement, range = new Range();
        if (!text.data.trim() || owner.closest(".unseen") || !owner.checkVisibility()) continue;
        range.selectNode(text);
        const ink = range.getBoundingClientRect(), size = parseFloat(getComputedStyle(owner).fontSize);
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let each = owner; each; each = each.parentElement)
            if (getComputedStyle(each).overflow !== "visible") frames.push(each.getBoundingClientRect());
        const slack = size / 5;  // a line's box is taller than its letters
        const holds = (frame) => ink.left >= frame.left - 1 && ink.right <= frame.right + 1
            && ink.top >= frame.top - slack && ink.bottom <= frame.bottom + slack;
        if (!frames.every(holds)) cut.push(text.data);
        for (const { index, 0: word } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1 && !owner.closest(".breaking")) cut.push(word);
        }
        sizes.push(size);
    }
    return [cut, Math.min(...sizes)];
}"""


@pytest.fixture
def served(data):
    pytest.importorskip("websockets", "15", reason="websockets 15 or later is not installed")
    with importlib.import_module("tests.support.served").Served(data) as device:
        yield device


@pytest.fixture
def win(served):
    """Plays a game of Give and Take at a table, which the first of two players wins."""

    def play(table, winner, loser):
        at = served.app.room.tables[table]
        at.start("give-and-take", [winner, loser], counters=1)
        at.flow.commit(Throw(1), Card("take"))

    return lambda *how, times=1: served.call(lambda: [play(*how) for _ in range(times)])


@pytest.fixture(scope="session")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    sync_api.expect.set_options(timeout=30_000)
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


class Screen:
    """A page in the browser, with what the tests do to one."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        self.page.bring_to_front()  # a tab at the back draws once a second, so each click there would take two
        return getattr(self.page, name)

    def tap(self, *names):
        """Tap each button, and wait until the page has drawn what follows from it."""
        for name in names:
            button = self.locator(name) if name.startswith("#") else self.get_by_role("button", name=name).first
            button.wait_for()
            before = self.locator("main").inner_html()
            button.click()
            self.wait_for_function("before => document.querySelector('main').innerHTML !== before", arg=before)

    def organise(self, name, outcome="saved"):
        """Tap a button or a tick, and return the words of the outcome."""
        with self.expect_response("**/organise?*"):
            self.get_by_role("button", name=name, exact=True).or_(self.get_by_label(name, exact=True)).first.click()
        return self.locator(f"#outcome .{outcome}") if outcome else None

    def measured(self, within="main"):
        self.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self.evaluate(MEASURE, within)

    def serious_faults(self):
        from axe_playwright_python.sync_playwright import Axe

        self.wait_for_selector("h1", state="attached")
        found = Axe().run(self.page).response["violations"]
        return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]


@pytest.fixture
def open_page(browser, served):
    """Opens tabs of one browser. A fault in a script fails the test."""
    served.call(lambda: served.app.room.change_setting("repeat_delay", 0))
    context, faults = browser.new_context(locale="en-GB", reduced_motion="reduce", has_touch=True), []
    context.on("weberror", lambda fault: faults.append(fault.error))

    def opened(fragment="", size="tablet", role="play", before=""):
        page = context.new_page()
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        page.add_init_script(before)
        page.goto(served.url(role) + fragment)
        return Screen(page)

    yield opened
    context.close()
    assert faults == []
