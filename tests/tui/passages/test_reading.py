from acamrit_tui import api
from tests.semstat.passages.answers import SUBJECTS

LONG = {
    "a.txt": "<q> How was the trip?\n<r> The bus was late. The driver was rude. I walked home.\n"
    "<q> And the fare?\n<r> The fare is fair.\n"
}


def saved(folder, text):
    return next(row for row in api.open_project(folder).passages() if text in row["text"])


async def test_hits_are_read_whole_and_coded_rejected_quoted_and_noted(open_app, visitors):
    async with open_app(visitors) as user:
        await user.burst("C", "/", *"price", "enter")
        assert "from 4 of 8 people" in user.lines[2]
        await user.burst("r")
        assert "V1 Q1 What about the price?" in user.card and "far too high" in user.card
        await user.burst("+", *"Cost", "enter", "-")
        assert "✓ Cost" in user.screen and "✗ Cost" in user.screen and "lower price" in user.card
        await user.burst("+", "up", '"', "N", "enter", *"[/b] haggles", "enter")
        assert "✓ Cost: [/b] haggles  * quote" in user.card
        await user.burst("M", "r")
        assert "Quotes: 1 passage" in user.screen and "lower price" in user.card
        await user.burst("u", "u")
        assert "Quotes: 0 passages" in user.screen
    assert saved(visitors, "far too high")["categories"] == ["Cost"]
    assert saved(visitors, "keeps going up")["categories"] == []
    row = saved(visitors, "lower price")
    assert (row["categories"], row["quoted"], row["notes"]) == (["Cost"], False, [])


async def test_all_the_hits_being_read_are_put_in_a_category_at_once(open_app, visitors):
    async with open_app(visitors) as user:
        await user.burst("C", "/", *"price", "enter", "r", "a", *"Cost", "enter")
        assert "Cost" in user.card
    (row,) = api.open_project(visitors).categories()
    assert (row["item"], row["people"]) == ("Cost", 4)


async def test_a_category_is_read_with_its_cleanest_quotes_first(open_app, make_project):
    said = [
        "um the the fare fare is, is uh dear and the fare",
        "The fare has gone up three times this year, and I can no longer pay it.",
    ]
    files = {f"{n}.txt": f"<q> Well?\n<r> {text}" for n, text in enumerate(said)}
    async with open_app(
        make_project(files | {"categories.toml": '[Fare]\nwords = ["fare"]'})
    ) as user:
        await user.burst("4", "enter")
        assert "three times" in user.card


async def test_the_lines_the_exchange_and_postedit_have_the_same_keys(open_app, make_project):
    folder = make_project(LONG)
    async with open_app(folder) as user:
        await user.burst("C", "/", *"late", "enter", "+", *"Trip", "enter", "enter", "}", "}", "]")
        assert "✓ Trip" in user.screen
        await user.burst("right", "right", "-", '"', "escape", "e", "#", *"Delay", "enter")
    rows = api.open_project(folder).passages()
    assert [(row["text"], row["categories"], row["quoted"]) for row in rows] == [
        ("The bus was late. The driver was rude.", ["Trip", "Delay"], False),
        ("I walked home.", [], False),
        ("The fare is fair.", [], True),
    ]


async def test_a_search_by_meaning_leads_to_more_like_one_passage_and_back(open_app, visitors):
    async with open_app(visitors) as user:
        await user.burst("C", "/", *"too costly", "enter")
        assert "Nobody said “too costly”" in user.screen
        assert any(answer in user.card for answer in SUBJECTS["price"])
        await user.burst("/", *"meal", "tab")
        found = user.card
        await user.burst("~")
        assert user.card != found and any(answer in user.card for answer in SUBJECTS["food"])
        await user.burst("escape")
        assert user.card == found


async def test_an_opinion_a_tone_and_a_question_are_corrected(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.burst("3", "/", *"coffee", "enter")
        assert user.cursor_line.split()[:4] == ["›coffee", "6", "6", "0"]
        await user.burst("right", "enter")
        assert "For coffee: 6 passages" in user.screen and "for coffee?" in user.card
        await user.burst("!", *"of coffee", "enter", *"Against", "enter")
        assert "against coffee ✓" in user.card
        await user.burst("!", *"tone", "enter", *"Neutral", "enter")
        assert "neutral ✓" in user.card and "Q1" in user.card
        await user.burst("!", *"question", "enter", *"No question", "enter")
        assert "Q1" not in user.card
        await user.burst("escape")
        assert user.cursor_line.split()[:4] == ["›coffee", "6", "5", "1"]


async def test_a_hidden_passage_that_is_lost_is_announced_on_opening(open_app, make_project):
    folder = make_project(LONG)
    async with open_app(folder) as user:
        await user.burst("C", "/", *"rude", "enter", "h", "enter")
    make_project({"a.txt": "<q> How was the trip?\n<r> That driver was so very unkind to us.\n"})
    async with open_app(folder) as user:
        assert "hidden passage “The driver was rude" in user.screen
