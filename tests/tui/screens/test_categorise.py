async def test_a_row_is_assigned_to_a_category(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.find_row("drinks")
        await user.press("a")
        await user.enter("Refreshment")
        await user.press("m")
        assert "dog" in user.screen and "coffee" not in user.screen
        await user.press("escape", "b")
        await user.enter("category")
        assert user.cursor_line.split()[:2] == ["›Refreshment", "18"]
