from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings


async def test_a_subcorpus_applies_to_every_tab_and_can_be_saved(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("L", "end", "up", "enter")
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
    assert Settings.of(Project.at(twelve_people)).subcorpora == {"young": "age < 30"}


async def test_a_passage_is_hidden_and_shown_again(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("h")
        await user.enter("every file")
        assert "No hits" in user.screen and Settings.of(Project.at(twelve_people)).hide == [
            "The dog is noisy."
        ]
        await user.press("L", "h", "enter", "C")
        assert "1/6" in user.lines[2]


async def test_one_place_is_hidden_by_a_decision(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("C", "slash")
        await user.enter("noisy")
        await user.press("h", "enter")
        assert "1/5" in user.lines[2] and not Settings.of(Project.at(twelve_people)).hide
        await user.press("L", "h")
        assert "The dog is noisy." in user.screen
        await user.press("enter", "C")
        assert "1/6" in user.lines[2]
