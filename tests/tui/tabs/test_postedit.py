import json
import os

import numpy as np
import pytest

from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.search.query import find
from acamrit_tui.tui.session.messages import Corrected

TALK = "<r> My zorble is not good. It ate a zorble [/b] and icecream.\n<r> I like the bank.\n"


@pytest.fixture
def folder(make_project):
    return make_project({"a.txt": TALK})


def saved(folder, column, row):
    """What another process would see."""
    return Corpus.open(Project.at(folder)).text.tokens.column(column).tolist()[row]


async def test_find_a_tag_apply_it_to_all_and_undo(open_app, folder):
    async with open_app(folder) as user:
        await user.press("E", "o")
        await user.enter("unk")
        assert "Unknown words 1/" in user.screen and "in no lexicon" in user.screen
        assert "[/b]" in user.screen
        await user.press("t")
        await user.enter("plants")
        assert "L3✓" in user.screen and saved(folder, "sem", 1) == "L3"
        await user.press("a")
        assert "2 tokens: sem → L3 Plants" in user.screen
        await user.press("enter")
        assert user.screen.count("L3✓") == 2
        await user.press("u")
        assert user.screen.count("L3✓") == 1
        await user.press("y", "h")
        assert "redo" in user.screen and "zorble" in user.screen


async def test_digits_pick_and_enter_accepts_and_moves_on(open_app, folder):
    async with open_app(folder) as user:
        user.app.postedit.review(find(user.app.session.corpus, "bank"), "bank")
        await user.press("E")
        assert "Hits of bank 1/1" in user.screen
        second = next(line.split()[1] for line in user.lines if line.startswith(" 2 "))
        await user.press("2")
        assert saved(folder, "sem", 16) == second
        await user.press("o", "pagedown", "enter", "g", "left", "enter")
        assert saved(folder, "pos_method", 15) == "accepted"
        assert "Part of speech of “bank”" in user.screen


async def test_pointing_makes_idioms_links_and_antecedents(open_app, folder):
    async with open_app(folder) as user:
        await user.press("E", "i", "right", "enter")
        await user.enter("L3")
        assert saved(folder, "idiom_name", 0) == "my zorble"
        await user.press("i", "0", *["right"] * 3, "k", "left", "left", "3")
        assert (saved(folder, "idiom", 0), saved(folder, "head", 3)) == (0, -2)
        await user.press(*["right"] * 3, "r", "left", "escape", "r", "left", "left", "enter")
        assert saved(folder, "antecedent", 6) == -2 and "stands for good" in user.screen


async def test_lemmas_tokens_and_sentences(open_app, folder):
    async with open_app(folder) as user:
        user.app.postedit.review(find(user.app.session.corpus, "icecream"), "icecream")
        await user.press("E", "d", *["left"] * 5, "space", "enter")
        assert "Sense of “ice" in user.screen and saved(folder, "form", 12) == "cream"
        await user.press("j", "e", "m")
        await user.enter("ice")
        assert [saved(folder, name, 11) for name in ("form", "boundary", "lemma")] == [
            "icecream",
            1,
            "ice",
        ]


async def test_the_quality_check_ends_in_error_rates(open_app, folder):
    async with open_app(folder) as user:
        await user.press("E", "v", "enter", "enter")
        assert "Quality check 2/3, 1 reviewed" in user.screen
        await user.press("enter", "enter")
        assert "semantic tag" in user.screen and "3 reviewed sentences" in user.screen


async def test_another_analysts_clash_is_shown(open_app, folder):
    async with open_app(folder) as user:
        await user.press("E", "enter")
        Editor(Corpus.open(Project.at(folder)), "bob").set(np.array([0]), {"sem": "L3"})
        await user.until(lambda: "Clash on “my”" in user.screen and "L3✓" in user.screen)
        await user.press("left", "enter")
        assert json.loads((folder / "edits.jsonl").read_text().splitlines()[-1])["kind"] == "accept"


async def test_a_read_only_project_can_be_explored(open_app, folder, monkeypatch):
    async with open_app(folder) as user:
        monkeypatch.setattr("acamrit_pipeline.edits.journal.os.access", lambda *_: False)
        user.app.session.post(Corrected())
        await user.press("E", "down", "t")
        assert "This project is read-only: you may not write" in user.screen
        assert "like" in user.cursor_line or "icecream" in user.cursor_line
        assert "edits.jsonl" not in os.listdir(folder)  # noqa: PTH208


@pytest.mark.parametrize("rows_move", [False, True])
async def test_a_tag_chosen_while_the_text_changes_goes_to_its_word_or_none(
    open_app, folder, rows_move
):
    async with open_app(folder) as user:
        await user.press("E", "right", "t")
        before = user.app.session.corpus.text
        if rows_move:
            Editor(Corpus.open(Project.at(folder)), "bob").split(0, "M y")
        (folder / "acamrit.toml").write_text("norm = 'work'")
        await user.until(lambda: user.app.session.corpus.text is not before)
        await user.enter("plants")
        assert ("nothing was saved" in user.screen) == rows_move
        assert (saved(folder, "sem", 1) == "L3") != rows_move
