import shutil

import pytest

from acamrit_tui import api
from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.export.report.describing import Draft
from acamrit_tui.export.report.study import Study
from acamrit_tui.semstat.corpus.scope import Scope

CATEGORIES = """
[Journey.Lateness]
words = ["late"]
[Journey.Noise]
words = ["noise"]
[Drivers]
words = ["driver"]
[Unraised]
words = ["zebra"]
"""
DAYS = ["Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays"]


def interview(number):
    """Villagers complain of lateness and townspeople of noise. All but one like the drivers."""
    area, when = ["village", "town"][number % 2], f"on {DAYS[number % 7]} at {number + 1}"
    trouble = ["The bus is horribly late", "The noise is terrible"][number % 2]
    manner = "friendly and kind" if number else "rude and nasty"
    return (
        f"<person id=P{number} area={area} sex={'fm'[number // 2 % 2]}>\n"
        f"<q> How is the journey?\n<r> {trouble} {when}, and I really hate it.\n"
        f"<q> What are the staff like?\n<r> The drivers are very {manner} {when}, I must say.\n"
        f"<q> Where do you go?\n<r> I go to the library {when} with my sister.\n"
        f"<q> What do you take?\n<r> I take a sandwich and a newspaper {when}.\n"
    )


@pytest.fixture(scope="session")
def tagged_buses(tmp_path_factory):
    root = tmp_path_factory.mktemp("report") / "buses"
    root.mkdir()
    for number in range(20):
        (root / f"{number:02}.txt").write_text(interview(number))
    (root / "categories.toml").write_text(CATEGORIES)
    api.open_project(root)
    return root


@pytest.fixture
def buses(tagged_buses, tmp_path):
    return shutil.copytree(tagged_buses, tmp_path / "buses")


def draft_of(root, *where):
    return Draft(Study(gate_for(api.open_project(root).corpus), Scope.of(where)))


def described(root, *where):
    return draft_of(root, *where).finished(list)


def parts_of(report):
    return {part.heading: part for section in report.sections for part in section.parts}
