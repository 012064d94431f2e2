TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_one_key_corrects_a_role_and_another_merges_two_people(open_app, make_project):
    root = make_project({"a.txt": TALK, "b.txt": TALK})
    async with open_app(root) as user:
        await user.press("W", "r")
        assert "respondent" in user.cursor_line and "set in acamrit.toml" in user.screen
        await user.press("down", "m", "end", "down", "down", "enter", "escape")
        assert "2 people" in user.lines[1]
    assert "[aliases]" in (root / "acamrit.toml").read_text()
