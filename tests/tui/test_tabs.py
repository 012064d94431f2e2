import pytest

from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings

ANSWERS = {
    "f": "The coffee is lovely. I drink coffee daily. The seats are not good.",
    "m": "The dog is noisy. I walk my dog daily. The seats are good.",
}
FILES = {
    f"{n:02}.txt": f"<person id=P{n} sex={sex} age={20 + 4 * n}>\n"
    f"<q> And the price?\n<r> {ANSWERS[sex]}"
    for n, sex in enumerate("fm" * 6)
}


@pytest.fixture
def root(make_project):
    return make_project(FILES)


def settings(root):
    return Settings.of(Project.at(root))


async def find_row(user, text):
    await user.press("slash")
    await user.enter(text)


async def test_profile_drills_to_words_and_lines_and_back(open_app, root):
    async with open_app(root) as user:
        assert "12 people" in user.lines[1] and "Price" not in user.screen
        await find_row(user, "drinks")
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


async def test_profile_by_word_sorts_and_shows_grammar_questions_and_columns(open_app, root):
    async with open_app(root) as user:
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
        assert "DP" in user.lines[3]


async def test_the_hierarchy_opens_and_closes(open_app, root):
    async with open_app(root) as user:
        await user.press("l")
        await user.enter("major")
        await find_row(user, "food")
        assert user.cursor_line.split()[0] == "›F"
        await user.press("o", "escape")
        await find_row(user, "drinks")
        assert user.cursor_line.split()[0] == "›F2"


async def test_groups_stand_side_by_side_and_a_cell_opens_its_lines(open_app, root):
    async with open_app(root) as user:
        await user.press("L", "end", "c")
        await find_row(user, "animals")
        assert [cell for cell in user.cursor_line.split() if cell.isdigit()] == ["0", "12"]
        await user.press("right", "enter")
        assert "by m" in user.lines[2] and "dog" in user.cursor_line
        await user.press("backspace", "backspace")
        assert "sex = m" in user.screen


async def test_a_subcorpus_applies_to_every_tab_and_can_be_saved(open_app, root):
    async with open_app(root) as user:
        await user.press("L", "end", "enter")
        assert "sex = m: 6 people" in user.lines[1]
        await user.press("c")
        assert "only one group" in user.screen
        await user.press("P")
        assert "Animals" in user.screen and "Drinks" not in user.screen
        await user.press("S")
        await user.enter("write")
        await user.enter("age <")
        assert "expected a value" in user.screen
        await user.enter(" 30")
        await user.press("S")
        await user.enter("save")
        await user.enter("young")
        assert "young: 3 people" in user.lines[1]
    assert settings(root).subcorpora == {"young": "age < 30"}


async def test_a_search_is_explained_sorted_filtered_sampled_and_tagged(open_app, root):
    async with open_app(root) as user:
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


async def test_collocates_sketch_and_plot_lead_to_lines(open_app, root):
    async with open_app(root) as user:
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


async def test_a_marked_quote_is_exported(open_app, root):
    async with open_app(root) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("m", "M", "x", "enter")
        assert "Saved exports/quotes.csv" in user.screen
    assert "The dog is noisy.,P1" in (root / "exports/quotes.csv").read_text()


async def test_a_passage_is_hidden_and_shown_again(open_app, root):
    async with open_app(root) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("h")
        await user.enter("every file")
        assert "No hits" in user.screen and settings(root).hide == ["The dog is noisy."]
        await user.press("L", "h", "enter", "C")
        assert "1/6" in user.lines[2]


async def test_the_suggested_domain_is_saved(open_app, root):
    async with open_app(root) as user:
        await user.press("d")
        assert "F2  Drinks" in user.screen
        await user.press("enter")
    assert "F2" in settings(root).domain


async def test_a_row_is_assigned_to_a_category(open_app, root):
    async with open_app(root) as user:
        await find_row(user, "drinks")
        await user.press("a")
        await user.enter("Refreshment")
        await user.press("u")
        assert "dog" in user.screen and "coffee" not in user.screen
        await user.press("escape", "b")
        await user.enter("category")
        assert user.cursor_line.split()[:2] == ["›Refreshment", "18"]
