"""Makes the guide's screenshots and the tables of docs/reference/keys.md from the running app."""

from __future__ import annotations

import asyncio
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from textual.binding import Binding

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_tui.demo import copy_sample
from acamrit_tui.tui.app import AcamritApp
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS
from acamrit_tui.tui.widgets.keyboard import class_keys

DOCS = Path(__file__).parents[1] / "docs"
SCREENSHOTS = {  # the keys that lead to each, from the opening screen
    "themes": "2",
    "answers": "L 2 right r",
    "suggested": "4 down down down down down down down e",
    "groups": "L down down c",
}


def key_tables(app: AcamritApp) -> Iterator[str]:
    """A table for the keys of every view, of every view of text, and then of each view."""
    shared = [*DECIDING_KEYS, *REFINING_KEYS]
    yield _table("Everywhere", class_keys(type(app)))
    yield _table("On a passage, in every view of text", shared)
    for view in app.views:
        keys = (key for key in class_keys(type(view)) if key not in shared)
        yield _table(f"{view.TITLE}: {view.NAME.lower()}", keys)


def _table(title: str, keys: Iterable[Binding]) -> str:
    rows = "".join(f"| `{key.key_display}` | {key.tooltip} |\n" for key in keys if key.tooltip)
    return f"## {title}\n\n| Key | Does |\n|---|---|\n{rows}\n"


async def screenshot(app: AcamritApp, keys: list[str]) -> str:
    async with app.run_test(size=(80, 24)) as pilot:
        app.theme = "dark"
        for key in ["home", *keys]:
            await pilot.press(key)
            await pilot.pause(0.3)
            while app.session.corpus is None or app.session.is_working:
                await pilot.pause(0.1)
        await pilot.pause(0.3)
        picture = app.export_screenshot(title="acamrit-tui study")
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # they are on the web


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = scratch
        copy_sample(Path(scratch, "study"))
        project = Project.at(Path(scratch, "study"))
        sausage.update(project)
        for name, keys in SCREENSHOTS.items():
            app = AcamritApp(project)
            picture = asyncio.run(screenshot(app, keys.split()))
            (DOCS / f"guide/pictures/{name}.svg").write_text(picture)
    page = (DOCS / "reference/keys.md").read_text()
    start, stop = page.index("## Everywhere"), page.index("## Colour themes")
    (DOCS / "reference/keys.md").write_text(page[:start] + "".join(key_tables(app)) + page[stop:])


if __name__ == "__main__":
    main()
