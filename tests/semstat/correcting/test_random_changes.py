"""Edit, rename, sort and withdraw at random: work is with its own person, or is reported."""

import random
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pytest

from acamrit_tui.semstat.corpus.decisions import CODE, Decision, in_force
from acamrit_tui.semstat.correcting import forgetting, history
from acamrit_tui.semstat.correcting.editor import Edit

THINGS = ["driver", "ticket", "shelter", "window", "timetable", "route"]
FAULTS = ["dirty", "expensive", "crowded", "broken", "excellent"]
DAYS = ["Monday", "Friday", "holidays", "weekends"]
STOCK = ["Nothing.", "It is cheap.", "The driver was rude."]
QUESTIONS = ["What did you notice?", "Is there anything else that you would like to tell us?"]


@dataclass(eq=False)
class Person:
    key: str
    age: int
    answers: list[str]
    file: str = ""  # if they were interviewed
    label: str = "Respondent"


@dataclass
class World:
    """Some interviews and a survey, in which many people say much the same."""

    rng: random.Random
    has_ids: bool
    survey: str = "survey.csv"
    people: list[Person] = field(default_factory=list)
    made: int = 0

    def sentence(self):
        thing, fault, day = map(self.rng.choice, (THINGS, FAULTS, DAYS))
        return f"The {thing} was {fault} on {day}."

    def add(self, interviewed=False):
        self.made += 1
        rng, key = self.rng, f"k{self.made}"
        if interviewed:
            answers = [f"{self.sentence()} {self.sentence()}" for _ in range(rng.randint(1, 6))]
        else:
            answers = [rng.choice([self.sentence(), rng.choice(STOCK)]) for _ in QUESTIONS]
        person = Person(key, rng.randrange(20, 60), answers, f"{key}.txt" * interviewed)
        self.people.append(person)

    def pick(self, interviewed):
        return self.rng.choice([p for p in self.people if bool(p.file) == interviewed])

    def mistype(self):
        person = self.rng.choice(self.people)
        number = self.rng.randrange(len(person.answers))
        words = person.answers[number].split()
        at = self.rng.choice([n for n, word in enumerate(words) if len(word) > 4])
        words[at] = words[at][:2] + words[at][1:]
        person.answers[number] = " ".join(words)

    def rename(self):
        self.pick(True).file = f"interview {self.rng.randrange(10**6)}.txt"

    def rename_survey(self):
        self.survey = f"wave {self.rng.randrange(10**6)}.csv"

    def relabel(self):
        self.pick(True).label = self.rng.choice(["Participant", "R", "Interviewee"])

    def sort(self):
        self.rng.shuffle(self.people)

    def strip_ids(self):
        self.has_ids = False

    def withdraw(self):
        self.people.remove(self.pick(self.rng.random() < 0.3 and len(self.files()) > 2))

    def files(self):
        rows = [["ID", "Age", *QUESTIONS]]
        rows += [[f"R{p.key[1:]}", str(p.age), *p.answers] for p in self.people if not p.file]
        files = {self.survey: "".join(",".join(row[not self.has_ids :]) + "\n" for row in rows)}
        for person in filter(lambda person: person.file, self.people):
            turns = (f"Interviewer: And then?\n{person.label}: {said}\n" for said in person.answers)
            files[person.file] = "".join(turns)
        return files

    def write(self, root):
        files = self.files()
        for path in [*root.glob("*.txt"), *root.glob("*.csv")]:
            if path.name not in files:
                path.unlink()
        for name, text in files.items():
            (root / name).write_text(text)

    def speakers(self, text):
        """The person of each respondent's row of `text.speakers`."""
        names = text.documents.name[text.owners("speakers")].tolist()
        rows = iter([person for person in self.people if not person.file])
        interviewed = {person.file: person for person in self.people}
        return {
            speaker: interviewed.get(name) or next(rows)
            for speaker, name in enumerate(names)
            if text.speakers.role.at(speaker) == "respondent"
        }


def work_on(project, world):
    """Code every answer with its person's key, and give its first word that key as its lemma."""
    text, people = project.corpus.text, world.speakers(project.corpus.text)
    turns = zip(text.turn_starts.tolist(), text.turn_starts[1:].tolist(), text.turn_speakers)
    own = [(start, stop, people[who].key) for start, stop, who in turns if who in people]
    project.editor.decide([Decision(CODE, *each) for each in own], "coded")
    project.editor.record([Edit("lemma", "", key, [start]) for start, _, key in own], "corrected")
    return Counter(key for *_, key in own * 2)


def placed(project, world):
    """For each piece of work that is applied: whose it is, and whom it is with."""
    text, codes = project.corpus.text, in_force(project.corpus, CODE)
    rows = np.flatnonzero(text.tokens.lemma.test(lambda lemma: lemma[1:].isdigit()))
    keys = [*codes.subjects.tolist(), *text.tokens.lemma[rows].tolist()]
    turns = text.turn_of(np.r_[codes.starts, rows])
    assert (text.turn_of(codes.stops - 1) == turns[: len(codes)]).all()
    people = world.speakers(text)
    return [(key, people[speaker]) for key, speaker in zip(keys, text.turn_speakers[turns])]


def reported(project):
    rows = history.listing(project.corpus, unplaced=True)
    return Counter(row["new"].partition(":")[0] for row in rows)


def play(study, seed):
    """Returns how much work by those who stayed is applied at the end, and how much there was."""
    rng = random.Random(seed)
    world = World(rng, has_ids=seed % 2 == 0)
    for number in range(24):
        world.add(interviewed=number < 4)
    everyone = {person.key: person for person in world.people}
    project = study(world.files())
    work = work_on(project, world)
    changes = [world.mistype] * 3 + [world.withdraw] * 2 + [world.sort, world.rename]
    changes += [world.relabel, world.rename_survey, world.strip_ids, world.add]
    changes += [lambda: world.add(interviewed=True)]
    for _ in range(3):
        for change in rng.choices(changes, k=4):
            change()
        world.write(project.root)
        found = placed(project.reopen(), world)
        for key, person in found:  # rows that are the same in everything cannot be told apart
            assert (everyone[key].age, everyone[key].answers) == (person.age, person.answers)
        assert Counter(key for key, _ in found) + reported(project) == work

    staying = Counter({person.key: work[person.key] for person in world.people})
    forgetting.plan(project.corpus.project).carry_out()
    assert placed(project.reopen(), world) == found
    left = Counter(key for key, _ in found) + reported(project)
    assert not staying - left
    return len(found), staying.total(), (left - staying).total(), (work - staying).total()


@pytest.mark.parametrize("seed", range(4))
def test_work_is_with_its_own_person_or_is_reported(study, seed):
    applied, wanted, *_ = play(study, seed)
    assert applied >= 0.9 * wanted
