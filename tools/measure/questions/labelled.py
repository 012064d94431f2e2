"""Studies in which each question's places are labelled, and the scoring of a match against them."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.text.arrays import starts_run
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.questions import questions_of

FOLDER = Path(__file__).with_name("studies")
INVENTED = sorted(path.stem for path in FOLDER.glob("*.txt"))
Place = tuple[str, int]  # a file's name less its suffix, and a prompt's number in it


class Study(NamedTuple):
    """A project, its guide, and the questions asked at each place. A turn may ask two."""

    project: Project
    guide: list[str]
    places: dict[Place, set[int]]


class Score(NamedTuple):
    """How many places were matched rightly, were matched at all, and should have been."""

    right: int
    given: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.given, 1)

    @property
    def recall(self) -> float:
        return self.right / self.wanted

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.given + self.wanted)


def invented(name: str, folder: Path) -> Study:
    """Write an invented study's interviews into a folder."""
    head, *interviews = (FOLDER / f"{name}.txt").read_text("utf-8").split("INTERVIEW\n")
    folder.mkdir()
    places = {}
    for number, interview in enumerate(interviews):
        turns = [line.split(": ", 1) for line in interview.splitlines()]
        lines = (f"<{'r' if label == 'R' else 'q'}> {said}\n" for label, said in turns)
        (folder / f"P{number}.txt").write_text("".join(lines), "utf-8")
        for prompt, (label, _) in enumerate(turns[::2]):
            if label != "I":
                places[f"P{number}", prompt] = set(map(int, label.split("|")))
    return Study(Project.at(folder), head.partition("GUIDE\n")[2].splitlines(), places)


def labelled(name: str, folder: Path) -> Study:
    source = (FOLDER / f"{name}.tsv").read_text("utf-8")
    guide, rows = source.partition("GUIDE\n")[2].split("PLACES\n")
    places = {
        (file, int(prompt)): set(map(int, questions.split("|")))
        for file, *marks in map(str.split, rows.splitlines())
        for prompt, questions in (mark.split(":") for mark in marks)
    }
    return Study(Project.at(folder), guide.splitlines(), places)


def matched(study: Study, guided: bool) -> dict[Place, int]:
    """Each place in the labelled files where the question changes, and the new one."""
    sausage.update(study.project, jobs=1)
    corpus = Corpus.open(study.project)
    corpus.settings.guide = study.guide if guided else []
    talk, text = talk_of(corpus), corpus.text
    answers = np.flatnonzero(starts_run(talk.prompt_of) & (talk.prompt_of >= 0))
    documents = text.owners("turns")[talk.answers.first[answers]]
    numbers = np.arange(len(answers)) - documents.searchsorted(documents)
    questions = questions_of(corpus).of_answer[answers]
    changes = (starts_run(questions) | starts_run(documents)) & (questions > 0)
    files = text.documents.name[documents[changes]].map(lambda name: Path(name).stem).tolist()
    found = dict(zip(zip(files, numbers[changes].tolist()), questions[changes].tolist()))
    known = {file for file, _ in study.places}
    return {place: question for place, question in found.items() if place[0] in known}


def score(study: Study, guided: bool = True) -> Score:
    """With no guide, each question that is found stands for at most one of the guide's."""
    found = matched(study, guided)
    meant = {question: question for question in found.values()} if guided else {}
    pairs = Counter((own, true) for at, own in found.items() for true in study.places.get(at, ()))
    for (own, true), _ in pairs.most_common():
        if own not in meant and true not in meant.values():
            meant[own] = true
    right = sum(meant.get(own) in study.places.get(place, ()) for place, own in found.items())
    return Score(right, len(found), len(study.places))
