TALK = "Tom: How was your {0}?\n{1}: My {0} was [b]late.\nTom: Why do you say so?\n{1}: I waited."
FILES = {"a.txt": TALK.format("bus", "Ann"), "b.txt": TALK.format("tram", "Eve")}


async def test_the_app_opens_on_a_doubt_and_a_key_settles_it_for_good(open_app, make_project):
    folder = make_project(FILES)
    async with open_app(folder) as user:
        await user.until(lambda: "Tom is taken for the interviewer" in user.screen)
        assert "Ann: My bus was [b]late." in user.screen and "s swap the two" in user.screen
        await user.press("s")
        await user.until(lambda: "b.txt: Tom is taken" in user.screen)
        await user.press("enter")
        await user.until(lambda: "Check these guesses" not in user.screen)
        assert [p.id for p in user.app.session.corpus.people.all if p.role == "interviewer"] == [
            *("Ann", "Tom")
        ]
    async with open_app(folder) as user:
        assert "Check these guesses" not in user.screen
        await user.press("D")
        assert "Nothing is in doubt" in user.screen


async def test_escape_leaves_a_doubt_for_later(open_app, make_project):
    async with open_app(make_project(FILES)) as user:
        await user.until(lambda: "Check these guesses" in user.screen)
        await user.press("escape")
        assert "Check these guesses" not in user.screen
        await user.press("D")
        await user.until(lambda: "Tom is taken" in user.screen)
