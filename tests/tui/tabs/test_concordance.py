async def test_a_search_is_explained_sorted_filtered_sampled_and_tagged(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter('[pos="JJ"')
        assert "Search" in user.screen and "^" in user.screen
        await user.enter("]")
        await user.press("s")
        await user.enter("M")
        assert "good" in user.cursor_line
        await user.press("f")
        await user.enter("-dog")
        await user.press("n")
        await user.enter("5")
        assert "1/5" in user.lines[2] and "noisy" not in user.screen
        await user.press("t")
        assert "A5.1+" in user.screen


async def test_collocates_sketch_and_plot_lead_to_lines(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter("seats")
        await user.press("p")
        assert "Per 1,000 words" in user.screen
        await user.press("escape", "c")
        assert "logDice" in user.screen and "good" in user.screen
        await user.press("escape", "k")
        assert user.cursor_line.split()[:6] == ["│›good", "12", "12", "0", "0", "6"]
        await user.press("enter")
        assert "seats + good" in user.lines[2]
