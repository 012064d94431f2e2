async def test_a_marked_quote_is_exported(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("m", "M", "x", "enter")
        assert "Saved exports/quotes.csv" in user.screen
    assert "The dog is noisy.,P1" in (twelve_people / "exports/quotes.csv").read_text()
