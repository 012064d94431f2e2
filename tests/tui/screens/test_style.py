import threading

import pytest

from acamrit_tui.semstat import style


def people(count):
    return {
        f"{kind}{n}.txt": f"<person id={kind}{n} kind={kind}>\n<r> {f'Take the {word}. ' * (9 + n)}"
        for kind, word in (("a", "dog"), ("b", "soup"))
        for n in range(count)
    }


@pytest.fixture
def held_back(monkeypatch):
    """Training reports progress until `go` is set. `ended` is set when it returns or is stopped."""
    go, ended, classify = threading.Event(), threading.Event(), style.classify

    def slowly(features, classifier, progress):
        try:
            while not go.wait(0.01):
                progress(0.5, "training")
            return classify(features, classifier, progress)
        finally:
            ended.set()

    monkeypatch.setattr(style, "classify", slowly)
    return go, ended


async def test_from_the_table_to_a_words_lines_and_striking_it_out(open_app, make_project):
    async with open_app(make_project(people(6))) as user:
        await user.press("L", "y")
        await user.until(lambda: "can be told apart" in user.screen)
        assert "all" in user.cursor_line and "100.0" in user.cursor_line
        assert "needs times" in user.screen
        await user.press("t", "enter")
        assert user.app.tab is user.app.concordance
        assert "dog, by a" in user.screen and "soup" not in user.screen
        await user.press("L", "y")
        assert "dog" in user.cursor_line and "can be told apart" in user.screen
        await user.press("s")
        await user.until(lambda: "struck" in user.screen)
        assert user.app.session.corpus.settings.topical == ["dog"]


async def test_escape_stops_the_training(open_app, make_project, held_back):
    async with open_app(make_project(people(6))) as user:
        await user.press("L", "y")
        await user.until(lambda: "Training: " in user.screen)
        await user.press("escape")
        await user.until(held_back[1].is_set)
        assert "Style by" not in user.screen


async def test_other_tabs_work_while_it_trains(open_app, make_project, held_back):
    async with open_app(make_project(people(6))) as user:
        await user.press("L", "y", "b", "c")
        assert "Style by" not in user.screen and not held_back[1].is_set()
        held_back[0].set()
        await user.until(lambda: "can be told apart" in user.screen)


async def test_too_few_speakers(open_app, make_project):
    async with open_app(make_project(people(3))) as user:
        await user.press("L", "y", "t", "s", "enter")
        assert "too few speakers" in user.screen
