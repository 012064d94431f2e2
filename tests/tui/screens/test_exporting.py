import tomllib


async def test_a_marked_quote_is_exported(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("m", "M", "x", "enter")
        assert "Saved exports/quotes.csv" in user.screen
    assert "The dog is noisy.,P1" in (twelve_people / "exports/quotes.csv").read_text()


async def test_the_report_is_edited_and_then_exported(open_app, twelve_people):
    (twelve_people / "categories.toml").write_text(
        '[Dog]\nwords = ["dog"]\n[Seats]\nwords = ["seat"]'
    )

    async def go_to(text):
        await user.press("home")
        while text not in user.cursor_line:
            await user.press("down")

    async with open_app(twelve_people) as user:
        await user.choose("x", "edit the")
        await user.choose("enter", "Dogs [/b]")
        await user.press("down", "enter")
        await user.burst(*"One.", "enter", *"Two.", "escape")
        assert "Not saved" in user.screen
        await user.press("tab")
        await go_to("What people raised")
        await user.press("plus", "down", "space")
        assert "[ ] Seats" in user.cursor_line
        await user.press("down", "enter")
        await user.burst(*"Woof.", "tab")
        await user.press("end", "minus", "down", "space")
        await user.press("x", "enter")
        assert "Saved exports/report/report.html" in user.screen
    saved = tomllib.loads((twelve_people / "report.toml").read_text())
    assert saved.pop("sections")[:2] == ["themes", "categories"]
    assert saved == {
        "version": 1,
        "title": "Dogs [/b]",
        "summary": "One.\nTwo.",
        "leave_out": ["category: Seats"],
        "attributes": ["sex"],
        "comments": {"category: Dog": "Woof."},
    }
    assert "Woof." in (twelve_people / "exports/report/report.html").read_text()
