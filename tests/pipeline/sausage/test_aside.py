"""What lies beside the talk in a deposit, and what holds the same talk over again."""

import random

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.store import open_store

WORDS = ["bus", "tram", "fare", "seat", "late", "dear", "I", "was", "the", "very"]
PAPERS = {
    "requirements.txt": "pandas==1.5.3\nnumpy\n",
    "about.md": "This study asked ten participants about travel. The data are coded by hand.",
    "S1.txt": "\n".join(f"{n}. How often do you go by {w}?" for n, w in enumerate(WORDS, 1)),
    "P4.txt": "This participant did not agree to be recorded, so there is no transcript here.",
    "changes.csv": "File,Grounds\nP1,The town is very small.\nP2,It has only one school in it.",
    "story.txt": "Sam is nine and wants a phone because all of his friends have one.",
    "model.txt": "age 0.01 0.004 2.2 0.03 *\nsex 0.21 0.100 2.1 0.04 *",
    "codes.csv": "Code,Example quote\nCost,I think it is too dear.\nTime,It is always late here.",
}


def answers(person):
    return [" ".join(random.Random(person * 9 + n).choices(WORDS, k=90)) + "." for n in range(6)]


def interview(person):
    return f"Interview {person}\n" + "".join(f"I: Why?\nR: {own}\n" for own in answers(person))


def survey(people):
    return "id,Why?\n" + "".join(f"R{n},{answers(n)[0]}\n" for n in people)


def counted(root):
    project = Project.at(root)
    sausage.update(project, jobs=1)
    return set(open_store(project.store)[1].documents.name.tolist())


TALK = {f"P{n}.txt": interview(n) for n in (1, 2, 3)}


def test_papers_are_set_aside_only_while_there_is_talk(make_project):
    kept = {"ann.txt": "My bus was late and the driver was rude to all of the people on it."}
    root = make_project(TALK | PAPERS | kept)
    assert counted(root) == {*TALK, *kept}
    for name in TALK:
        (root / name).unlink()
    assert counted(root) == {*PAPERS, *kept}


def test_talk_about_data_is_no_paper_though_nobody_says_i(make_project):
    talk = {"meeting.txt": "Yeah, um, the data is all on the big disk, uh, by the door now. " * 3}
    assert counted(make_project(TALK | talk)) == {*TALK, *talk}


def test_a_series_of_files_or_the_settings_keep_what_reads_as_a_paper(make_project):
    series = {f"visit {n}.txt": f"{PAPERS['about.md']} {WORDS[n]}" for n in range(3)}
    settings = {"acamrit.toml": 'count = ["codes.csv"]'}
    assert counted(make_project(TALK | PAPERS | series | settings)) == {*TALK, *series, "codes.csv"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("all.txt", "".join(TALK.values())),
        ("themes.txt", "\n".join(f"“{answers(n)[2]}” (P{n})" for n in (1, 2, 3))),
        ("coded.csv", survey([1, 2, 3])),
    ],
)
def test_a_file_made_of_others_is_not_counted_again(make_project, name, text):
    root = make_project(TALK | {name: text})
    assert counted(root) == set(TALK)
    (root / "P1.txt").unlink()
    (root / "P2.txt").unlink()
    assert name in counted(root)


def test_of_two_exports_the_fuller_is_counted_unless_each_has_its_own(make_project):
    files = {"raw.csv": survey(range(20)), "tidy.csv": survey(range(17))}
    root = make_project(files | {"later.csv": survey(range(15, 30))})
    assert counted(root) == {"raw.csv", "later.csv"}


def test_impersonal_files_are_counted_if_they_are_what_the_project_is_made_of(make_project):
    texts = {
        f"{word}.txt": f"The {word} was late and the driver was rude." for word in "abcdefghijkl"
    }
    assert counted(make_project(TALK | texts)) == {*TALK, *texts}


def test_an_original_is_set_aside_only_beside_its_translation(make_project):
    german = (
        "I: Wie war der Bus heute?\nB: Er kam wieder viel zu spät, weil {} nicht fahren wollte.\n"
    )
    files = {f"de/P{n}_de.txt": german.format(who) * 3 for n, who in ((1, "Udo"), (7, "Eva"))}
    assert counted(make_project(TALK | files)) == {*TALK, "de/P7_de.txt"}


def test_a_brief_text_far_from_the_interviews_is_a_paper(make_project):
    files = {"docs/setup.md": "I have only tried this on my Mac.", "ann.txt": "My bus was late."}
    assert counted(make_project(TALK | files)) == {*TALK, "ann.txt"}
