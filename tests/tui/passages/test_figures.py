import re

import docx

from acamrit_tui import api
from tests.semstat.passages.answers import survey
from tests.tui.conftest import QUESTIONS


def numbers(line):
    return list(map(int, re.findall(r"(?<= )\d+\b", line)))


async def test_themes_are_read_compared_adopted_renamed_and_merged(open_app, make_project):
    folder = make_project(survey())
    first, second, *_ = api.open_project(folder).themes()
    async with open_app(folder) as user:
        assert "Words" in user.lines[4]
        await user.burst("2")
        assert first["theme"] in user.cursor_line and first["words"][1] in user.cursor_line
        people, _, _, against = numbers(user.cursor_line)[:4]
        await user.burst("enter")
        assert f"from {people} of 32 people" in user.screen
        await user.burst("escape", "left", "enter")
        assert f"from {against} of 32 people" in user.screen
        await user.burst("escape", "c")
        assert "by half" in user.screen and "Sig" in user.lines[4]
        in_group = numbers(user.cursor_line)[0]
        await user.burst("enter")
        assert f"from {in_group} of 32 people" in user.screen

        await user.burst("P", "a", "down", "e")
        assert "[2 Unread]" in user.screen and f"({second['people']} unread)" in user.screen
        await user.burst("escape")
        assert user.screen.count("●") == 2
        await user.burst("4", "r", *"Gripes", "enter", "down", "m", "enter")
        assert f"{first['people'] + second['people']} of 32" in user.cursor_line
    assert [row["item"] for row in api.open_project(folder).categories()] == ["Gripes"]


async def test_each_grid_opens_its_cells_and_is_exported(open_app, visitors):
    (visitors / "categories.toml").write_text('[Price]\nwords = ["price"]\n[Low]\nwords = ["low"]')
    async with open_app(visitors) as user:
        await user.burst("L", "2", "end", "left")
        assert user.cursor_line.split() == ["›V7", "1", "1", "1", "·"]
        assert "(7 of 8)" in user.screen and "Never asked" in user.screen
        await user.burst("r")
        assert "7 passages from 7 of" in user.screen
        await user.burst("escape", "left", "enter")
        assert "V7 Q3 How were the staff?" in user.card
        await user.burst("escape", "x", "enter", "3", "down", "enter")
        assert "far too high" in user.card
        await user.burst("escape", "x", "enter", "4", "x", "enter", "enter")
        assert "A lower price" in user.card
    saved = {path.stem: path.read_text().splitlines() for path in visitors.glob("exports/*.csv")}
    assert saved["categories-that-occur-together"][1].startswith("Price,Low,1,1,")
    assert len(saved["people-by-question"]) == len(saved["people-by-category"]) == 1 + 8


async def test_the_guide_is_picked_from_a_word_file_and_then_mended_by_typing(open_app, visitors):
    document = docx.Document()
    document.add_heading("Visitor study")
    for question in QUESTIONS.values():
        document.add_paragraph(question, "List Number")
    document.save(visitors.parent / "guide.docx")
    async with open_app(visitors) as user:
        await user.burst("L", "2", "G", *"../", "enter", "enter")
        assert "4 questions in guide.docx" in user.screen and "left out" in user.screen
        await user.burst("enter", "G", "enter", *"5. Why?", "escape")
        assert "Not saved" in user.screen and "How was the food?" in user.screen
        await user.burst("tab")
        assert "Q5" in user.lines[4]
    wordings = [row["wording"] for row in api.open_project(visitors).questions()]
    assert wordings == [*QUESTIONS.values(), "Why?"]
