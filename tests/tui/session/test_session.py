import threading

from acamrit_pipeline import sausage

TALK = "I: How was it?\nR: The coffee is lovely.\n"
NOTICE = "empty.txt, line 1: refused"


async def test_a_notice_that_comes_behind_a_dialog_waits_for_a_key_in_the_tabs(
    open_app, make_project, monkeypatch
):
    help_is_open, start = threading.Event(), sausage.start_in_background

    def start_later(project):
        help_is_open.wait(60)
        return start(project)

    monkeypatch.setattr(sausage, "start_in_background", start_later)
    async with open_app(make_project({"a.txt": TALK, "empty.txt": ""}), tagged=False) as user:
        await user.press("question_mark")
        assert "Everywhere" in user.screen
        help_is_open.set()
        await user.until(lambda: NOTICE in user.screen)
        await user.press("down", "escape")
        assert "Drinks" in user.screen and NOTICE in user.screen
        await user.press("down")
        assert NOTICE not in user.screen


async def test_a_notice_from_before_anything_was_tagged_is_shown_with_the_first_profile(
    open_app, make_project
):
    root = make_project({"empty.txt": ""})
    async with open_app(root, tagged=False) as user:
        await user.until(lambda: NOTICE in user.screen)
        (root / "a.txt").write_text(TALK)
        await user.until(lambda: "Drinks" in user.screen)
        assert NOTICE in user.screen
