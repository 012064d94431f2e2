from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings


async def test_profile_drills_to_words_and_lines_and_back(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        assert "12 people" in user.lines[1] and "Price" not in user.screen
        await user.find_row("drinks")
        assert (
            user.cursor_line.split()[:3] == ["›F2", "Drinks", "18"]
            and "6 of 12" in user.cursor_line
        )
        await user.press("w")
        assert "coffee" in user.cursor_line
        await user.press("enter")
        assert "[Concordance]" in user.lines[0] and "1/12" in user.lines[2]
        assert "the price? ¶ The coffee is lovely" in user.cursor_line
        await user.press("enter")
        assert "age=20 sex=f" in user.screen and "And the price?" in user.screen
        await user.press("escape", "backspace", "backspace")
        assert "Drinks" in user.cursor_line


async def test_profile_by_word_sorts_and_shows_grammar_questions_and_columns(
    open_app, twelve_people
):
    async with open_app(twelve_people) as user:
        await user.press("b")
        await user.enter("word")
        await user.press("g", "s")
        await user.enter("count")
        assert user.cursor_line.split()[:2] == ["›the", "24"]
        await user.press("I")
        assert user.cursor_line.split()[:2] == ["›the", "36"] and "with questions" in user.lines[1]
        await user.press("s")
        await user.enter("count")
        assert user.cursor_line.split()[1] == "6"
        await user.press("v", *["down"] * 4, "space", "enter")
        assert "DP" in user.lines[4]


async def test_the_hierarchy_opens_and_closes(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("l")
        await user.enter("major")
        await user.find_row("food")
        assert user.cursor_line.split()[0] == "›F"
        await user.press("o", "escape")
        await user.find_row("drinks")
        assert user.cursor_line.split()[0] == "›F2"


async def test_the_suggested_domain_is_saved(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("d")
        assert "F2  Drinks" in user.screen
        await user.press("enter")
    assert "F2" in Settings.of(Project.at(twelve_people)).domain
