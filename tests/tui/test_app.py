TALK = "I: How was it?\nR: The coffee is lovely.\n"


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


async def test_the_palette_runs_a_key_by_name(open_app, make_project):
    async with open_app(make_project({"a.txt": TALK})) as user:
        await user.press("colon", *"interviewer")
        await user.until(lambda: "(I)" in user.screen and "(P)" not in user.screen)
        await user.press("enter")
        await user.until(lambda: "with questions" in user.lines[1])


async def test_a_click_on_a_title_opens_its_tab(open_app, make_project):
    async with open_app(make_project({"a.txt": TALK})) as user:
        await user.pilot.click(offset=(user.lines[0].index("Postedit"), 0))
        await user.settle()
        assert "[Postedit]" in user.lines[0] and "Sense of" in user.screen
