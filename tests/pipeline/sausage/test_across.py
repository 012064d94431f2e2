"""What is settled across files: recurring lines and copies, whatever the order of their coming."""

import random

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.store import open_store
from acamrit_pipeline.text.tables import source_of

WORDS = [f"{thing}{n}" for thing in ("bus", "tram", "fare", "seat") for n in range(4)]
FOOTER = "\nThis transcript is confidential and may not be reproduced.\nTown Archive Service"


def talk(seed, size=60):
    return "We " + " ".join(random.Random(seed).choices(WORDS, k=size)) + "."


def stored(root):
    project = Project.at(root)
    sausage.update(project, jobs=1)
    manifest, text = open_store(project.store)
    copies = {name: entry.copy_of for name, entry in manifest.entries.items() if entry.copy_of}
    speakers = text.speakers.label[text.turn_speakers].tolist()
    return source_of(text.tokens), speakers, copies, manifest.near_copies


FILES = {f"P{n}.txt": f"I: Why?\nR: {talk(n)}\nI don't know.{FOOTER}" for n in range(4)}
FILES["again.txt"] = FILES["P1.txt"]
FILES["other.txt"] = FILES["P2.txt"].replace("We ", "They ")
FILES["P3.srt"] = f"1\n00:00:01,000 --> 00:00:09,000\n{talk(3)}"


def test_small_print_goes_and_stock_answers_stay(make_project):
    text, _, copies, near = stored(make_project(FILES))
    assert "confidential" not in text and "Archive" not in text and text.count("don't know") == 5
    assert copies == {"P1.txt": "again.txt", "P3.srt": "P3.txt"}
    assert near == {"P2.txt": "other.txt"}


@pytest.mark.parametrize("seed", range(3))
def test_the_order_in_which_files_come_and_go_makes_no_difference(make_project, seed):
    names = random.Random(seed).sample(list(FILES), len(FILES))
    for name in names:
        stored(root := make_project({name: FILES[name]}, "stepwise"))
    assert stored(root) == stored(make_project(FILES, "whole"))
    for name in names[2:]:
        (root / name).unlink()
    assert stored(root) == stored(make_project({name: FILES[name] for name in names[:2]}, "two"))


def test_adding_a_file_reads_only_that_file(make_project):
    stored(root := make_project(FILES))
    make_project({"P9.txt": f"I: Why?\nR: {talk(9)}{FOOTER}"})
    assert sausage.update(Project.at(root), jobs=1).tagged == 1


def test_a_guide_that_recurs_is_the_interviewers(make_project):
    files = {f"{n}.txt": f"{talk(n)}\nHow was the journey?\n{talk(-n)}" for n in range(1, 4)}
    text, speakers, *_ = stored(make_project(files))
    assert speakers == ["Respondent", "Question", "Respondent"] * 3 and text.count("journey") == 3


def test_a_script_that_the_interviewer_reads_stays(make_project):
    script = "I: Hello.\nAll that you say is confidential, and you may withdraw.\n"
    files = {f"{n}.txt": f"{script}R: {talk(n)}" for n in range(3)}
    assert stored(make_project(files))[0].count("confidential") == 3


def test_short_answers_that_agree_are_no_copies_and_count_keeps_a_copy(make_project):
    assert stored(make_project({"P1.txt": "Fine.", "P2.txt": "Fine."}))[2] == {}
    files = {"a.txt": talk(1), "b.txt": talk(1)}
    assert stored(make_project(files, "long"))[2] == {"b.txt": "a.txt"}
    assert stored(make_project({"acamrit.toml": 'count = ["b.txt"]'}, "long"))[2] == {}


def test_a_change_to_columns_reads_only_the_files_that_it_names(make_project):
    stored(root := make_project({f"{n}.csv": f"id,answer\n{n}1,{talk(n)}" for n in "ab"}))
    make_project({"acamrit.toml": '[columns]\n"a.csv: answer" = "talk"'})
    assert [sausage.update(Project.at(root), jobs=1).tagged for _ in range(2)] == [1, 0]
