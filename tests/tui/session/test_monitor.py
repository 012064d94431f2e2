import pytest

from acamrit_pipeline import sausage

TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_a_new_project_is_tagged_in_the_background_and_new_files_are_picked_up(
    open_app, make_project
):
    root = make_project({"a.txt": TALK, "empty.txt": ""})
    async with open_app(root, tagged=False) as user:
        await user.until(lambda: "Drinks" in user.screen)
        await user.until(lambda: "empty.txt, line 1: refused" in user.screen)
        (root / "b.txt").write_text("My dog barks.")
        await user.until(lambda: "Animals" in user.screen)
        await user.press("F")
        assert "empty.txt" in user.cursor_line and "the file is empty" in user.screen
        await user.press("r")
        assert "done" in user.cursor_line


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no transcripts"),
        ({"a.txt": ""}, "the file is empty"),
        ({"a.txt": TALK, "acamrit.toml": "lexicons = ['gone.tsv']"}, "'gone.tsv' is missing"),
    ],
)
async def test_why_nothing_is_tagged_shows_in_the_app(open_app, make_project, files, message):
    async with open_app(make_project(files), tagged=False) as user:
        await user.until(lambda: message in " ".join(user.screen.split()))
        await user.press("b", "enter", "tab", "slash", "tab", "c", "tab", "1", "x", "S", "W")
        assert user.app.is_running


async def test_a_worker_that_is_killed_shows_in_the_app(open_app, make_project, monkeypatch):
    start = sausage.start_in_background

    def start_and_kill(project):
        child = start(project)
        child.kill()
        return child

    monkeypatch.setattr(sausage, "start_in_background", start_and_kill)
    async with open_app(make_project({"a.txt": TALK}), tagged=False) as user:
        await user.until(lambda: "killed by signal 9" in user.screen)
        assert "Tagging failed" in user.lines[0]
