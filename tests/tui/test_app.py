import pytest

from acamrit_pipeline import sausage
from acamrit_tui.semstat.tables.listing import Column, Listing

TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_a_new_project_is_tagged_in_the_background_and_new_files_are_picked_up(
    open_app, make_project
):
    root = make_project({"a.txt": TALK, "empty.txt": ""})
    async with open_app(root, tagged=False) as user:
        await user.press("question_mark")
        assert "Everywhere" in user.screen
        await user.press("escape")
        await user.until(lambda: "Drinks" in user.screen)
        assert "empty.txt, line 1: refused" in user.screen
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


async def test_users_text_is_never_markup_or_a_control_code(open_app, make_project):
    nasty = "[/b] [UNCLEAR] \x1b[2J\x9b"
    root = make_project({"[red]\x1b.txt": f"<person x=[/i]>\n<r> Good {nasty} coffee."})
    async with open_app(root) as user:
        await user.press("C", "slash")
        await user.enter("coffee")
        assert "[/b] [UNCLEAR]" in user.cursor_line
        for keys in (["enter"], ["escape", "F"], ["escape", "W"], ["escape", "L"], ["E"]):
            await user.press(*keys)
            assert "[/" in user.screen or "[red]" in user.screen
            assert "\x1b" not in user.screen and "\x9b" not in user.screen


async def test_one_key_corrects_a_role_and_another_merges_two_people(open_app, make_project):
    root = make_project({"a.txt": TALK, "b.txt": TALK})
    async with open_app(root) as user:
        await user.press("W", "r")
        assert "respondent" in user.cursor_line and "set in acamrit.toml" in user.screen
        await user.press("down", "m", "end", "down", "down", "enter", "escape")
        assert "2 people" in user.lines[1]
    assert "[aliases]" in (root / "acamrit.toml").read_text()


async def test_a_users_theme_is_offered_and_a_bad_one_is_reported(open_app, make_project, tmp_path):
    themes = tmp_path / "config/acamrit-tui/themes"
    themes.mkdir(parents=True)
    (themes / "sea.toml").write_text("accent = '#00aaaa'")
    (themes / "bad.toml").write_text("\naccent = 'sort of blue'")
    root = make_project({"a.txt": TALK})
    async with open_app(root) as user:
        assert "line 2: 'sort of blue' is not a colour" in " ".join(user.screen.split())
        await user.press("T")
        assert all(name in user.screen for name in ("dark", "light", "high-contrast", "sea"))
        await user.enter("sea")
    async with open_app(root) as user:
        assert user.app.current_theme.accent == "#00aaaa"


async def test_the_palette_runs_a_key_by_name(open_app, make_project):
    async with open_app(make_project({"a.txt": TALK})) as user:
        await user.press("colon", *"interviewer")
        await user.until(lambda: "(I)" in user.screen and "(P)" not in user.screen)
        await user.press("enter")
        await user.until(lambda: "with questions" in user.lines[1])


async def test_keys_that_arrive_in_a_burst_go_where_they_were_meant(open_app, make_project):
    async with open_app(make_project({"a.txt": TALK})) as user:
        await user.burst("C", "slash", *"lovely", "enter", "e", "t", *"weather", "enter", "P")
        assert "Weather" in user.screen


async def test_the_table_asks_only_for_the_rows_on_screen(open_app, make_project):
    asked = []

    def page(start, stop):
        asked.extend(range(start, stop))
        return [{"n": n} for n in range(start, stop)]

    async with open_app(make_project({"a.txt": TALK})) as user:
        user.app.tab.table.show(Listing("", [Column("n", "N", "number")], 10_000_000, page))
        await user.press("end", "pageup", "up")
        assert "9,999,98" in user.cursor_line and len(asked) < 200
