import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_tui.tui.app import AcamritApp
from tests.semstat.passages.answers import SUBJECTS

ANSWERS = {
    "f": "The coffee is lovely. I drink coffee daily. The seats are not good.",
    "m": "The dog is noisy. I walk my dog daily. The seats are good.",
}
FILES = {
    f"{n:02}.txt": f"<person id=P{n} sex={sex} age={20 + 4 * n}>\n"
    f"<q> And the price?\n<r> {ANSWERS[sex]}"
    for n, sex in enumerate("fm" * 6)
}
QUESTIONS = {
    "price": "What about the price?",
    "food": "How was the food?",
    "staff": "How were the staff?",
    "parking": "And the parking?",
}


class User:
    """Someone at an 80x24 terminal."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def settle(self):
        await self.pilot.pause()
        while self.is_busy():
            await self.until(lambda: not self.is_busy())
            await self.pilot.pause()

    def is_busy(self):
        return self.app.session.is_working or self.app.typeahead.is_busy

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def choose(self, key, text):
        """Open a dialog with a key, and answer it."""
        await self.press(key)
        await self.enter(text)

    async def enter(self, text):
        await self.burst(*text, "enter")

    async def find_row(self, text):
        await self.press("slash")
        await self.enter(text)

    async def burst(self, *keys):
        """Keys that arrive all at once, as over a lagging link."""
        for key in keys:
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
            self.app.post_message(events.Key(name, character))
        await self.settle()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def card(self):
        """The passage under the cursor, with its heading and marks, on one line."""
        return " ".join(line[1:] for line in self.lines if line.startswith(("›", "▌")))

    @property
    def cursor_line(self):
        return next(line for line in self.lines if "›" in line[:4])


@pytest.fixture
def open_app(tmp_path, monkeypatch):
    """`async with open_app(folder) as user`: the app on a project, tagged and ready."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))

    @asynccontextmanager
    async def run(folder, tagged=True):
        project = Project.at(folder)
        if tagged:
            sausage.update(project, jobs=1)
        async with AcamritApp(project).run_test(size=(80, 24)) as pilot:
            user = User(pilot)
            if tagged:
                await user.until(lambda: user.app.session.corpus)
            await user.settle()
            yield user

    return run


@pytest.fixture
def twelve_people(make_project):
    """A project in which the women talk of coffee and the men of a dog."""
    return make_project(FILES)


@pytest.fixture
def visitors(make_project):
    """Eight interviews of four questions, the last of which V7 was never asked."""
    files = {}
    for n in range(8):
        asked = list(QUESTIONS.items())[: 3 if n == 7 else 4]
        turns = (f"<q> {question}\n<r> {SUBJECTS[subject][n]}\n" for subject, question in asked)
        files[f"{n}.txt"] = f"<person id=V{n} sex={'fm'[n % 2]}>\n" + "".join(turns)
    return make_project(files)
