from acamrit_tui import api
from tests.semstat.passages.answers import SUBJECTS, survey


def is_about(subject, card):
    return any(answer in card for answer in SUBJECTS[subject])


async def test_a_new_category_is_checked_for_everyone_in_a_key_each(open_app, visitors):
    interviews = "<q> Anything else?\n<r> No, that is all.\n"
    for path in visitors.glob("*.txt"):
        path.write_text(path.read_text() + interviews)
    async with open_app(visitors) as user:
        await user.burst("4", "a", *"Cost", "enter")
        assert "Cost: 0 of 8 people" in user.screen and "would add this person" in user.card
        people = []
        for _ in range(8):
            assert is_about("price", user.card)
            people.append(user.card.split()[0])
            await user.burst("+" if len(people) < 8 else "-")
        assert len(set(people)) == 8 and "Cost: 7 of 8 people" in user.screen
        assert "has had their best passage read" in user.screen
        await user.burst("u")
        assert user.card.startswith(people[-1])


async def test_many_are_accepted_and_dropped_at_once_and_a_sample_gives_an_estimate(
    open_app, make_project
):
    folder = make_project(survey())
    async with open_app(folder) as user:
        await user.burst("4", "a", *"Price", "enter", "+", "a", *"50%", "enter")
        assert "unread)" in user.lines[3]
        accepted = user.lines[3]
        await user.burst("u")
        assert "1 of 32 people, 1 passage" in user.lines[3]
        await user.burst("U", "2")
        assert user.lines[3] == accepted and "? Price" in user.card
        await user.burst("d")
        assert "Under 50%" in user.screen
        await user.burst("escape", "3")
        while "An estimated" not in user.screen:
            assert "likely" not in user.card
            await user.burst("+" if is_about("price", user.card) else "_")
        estimate = api.open_project(folder).estimate("Price")
        assert f"{estimate['low']:.1%} to {estimate['high']:.1%}" in user.screen
        assert estimate["low"] <= 0.25 <= estimate["high"]
