"""The projects that are timed: real ones unpacked, and large or awkward ones generated."""

from __future__ import annotations

import csv
import re
import shutil
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from acamrit_pipeline import readers
from acamrit_pipeline.project.folder import CATEGORIES, FileState, Project
from acamrit_pipeline.store import Manifest, open_store, segments
from acamrit_pipeline.store.segments import Segment
from acamrit_pipeline.store.writer import Writer
from acamrit_tui import demo
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.doubts import ACCEPT, doubts, settle
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import coding
from tools.data import Data

INTERVIEW_WORDS = 5000
_NEW_WORD_SHARE = 0.015
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_HASHES = ("digest", "talk", "fingerprint", "sketch", "runs")  # by which copies are known
_SCALE = ["Very poor", "Poor", "Fair", "Good", "Very good"]
_ENDINGS = ["", "", "s", "ing", "ed", "er", "ly", "tion"]


def made(folder: Path, fill: Callable[[Path], object]) -> Path:
    """A folder, filled unless an earlier benchmark did it."""
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        fill(draft)
        draft.rename(folder)
    return folder


def unpacked(data: Data, name: str, work: Path) -> Path:
    return made(work / name, lambda folder: data.unpack(name, folder))


def turns_of(folder: Path) -> list[str]:
    paths = sorted(path for path in folder.rglob("[!.]*.*") if ".acamrit" not in path.parts)
    read = (readers.read(p.read_bytes(), p.name) for p in paths if readers.is_transcript(p.name))
    return [" ".join(turn.text.split()) for transcript in read for turn in transcript.turns]


class Generator:
    """A source of made-up talk: runs of real turns, with some words replaced by invented ones.

    Their ranks have a long tail, so the vocabulary grows as real text's does: to about 70,000
    words at 10 million, and 250,000 at 100 million.
    """

    def __init__(self, turns: list[str]) -> None:
        self.turns, self.chance = turns, np.random.default_rng(1)
        self.ends = np.cumsum([len(re.findall(r"\S*\w\S*", turn)) for turn in turns])

    def talk(self, words: int) -> list[str]:
        first = int(self.ends.searchsorted(self.chance.integers(self.ends[-1] - words)))
        last = int(self.ends.searchsorted(self.ends[first] + words))
        tokens = " \n ".join(self.turns[first + 1 : last + 1]).split(" ")
        places = np.flatnonzero(self.chance.random(len(tokens)) < _NEW_WORD_SHARE).tolist()
        ranks = np.minimum(500 * self.chance.pareto(0.45, len(places)), 1e15).astype(int)
        for place, rank in zip(places, ranks.tolist()):
            if tokens[place].isalpha():
                tokens[place] = _invented(rank)
        return " ".join(tokens).split(" \n ")

    def interviews(self, words: int, each: int = INTERVIEW_WORDS) -> Iterator[str]:
        for number in range(words // each):
            sex, age = "fm"[number % 2], 18 + number * 7 % 60
            turns = (f"<{'r' if n % 8 != 7 else 'q'}> {t}\n" for n, t in enumerate(self.talk(each)))
            yield f"<person id=P{number} sex={sex} age={age}>\n{''.join(turns)}"

    def project(self, folder: Path, words: int, each: int = INTERVIEW_WORDS) -> None:
        for number, interview in enumerate(self.interviews(words, each)):
            (folder / f"{number:06}.txt").write_text(interview)

    def one_file(self, folder: Path, words: int) -> None:
        (folder / "all.txt").write_text("".join(self.interviews(words)))

    def long_turns(self, folder: Path, words: int, each: int = 100_000) -> None:
        for number in range(words // each):
            talk = re.sub(r"[^\w' ]", "", " ".join(self.talk(each))).lower()
            (folder / f"{number}.txt").write_text(" ".join(talk.split()))

    def survey(self, folder: Path, rows: int, each: int = 40, closed: int = 2) -> None:
        """One open question, with answers of about `each` words, and some closed ones."""
        headings = [f"Q{number} How good is service {number}?" for number in range(closed)]
        with (folder / "survey.csv").open("w", newline="") as file:
            sheet = csv.writer(file)
            sheet.writerow(["id", *headings, "What would you change about the service?"])
            for number in range(rows):
                ticked = self.chance.choice(_SCALE, closed).tolist()
                sheet.writerow([f"P{number}", *ticked, " ".join(self.talk(each))])


def with_categories(folder: Path) -> Path:
    """A project, given the sample project's 12 categories."""
    shutil.copy(Path(demo.__file__).parent / "project" / CATEGORIES, folder)
    return folder


def accept_doubts(folder: Path) -> None:
    """Generated files repeat talk, and the app would open on that doubt instead of the profile."""
    corpus = Corpus.open(Project.at(folder))
    for doubt in doubts(corpus):
        settle(corpus, doubt, ACCEPT, everywhere=True)


def work_on(folder: Path, decisions: int) -> None:
    """Make so many corrections and codings, half of each, in actions of 50 all over a project."""
    corpus, chance = Corpus.open(Project.at(folder)), np.random.default_rng(1)
    editor, passages = Editor(corpus), len(passages_of(corpus))
    nouns = np.flatnonzero(corpus.text.tokens.pos.isin({"NN1"}))
    for _ in range(decisions // 100):
        editor.set(np.sort(chance.choice(nouns, 50, replace=False)), {"sem": "M3"})
        coding.code(editor, "Read", yes=chance.choice(passages, 50, replace=False).tolist())


def multiplied(source: Path, folder: Path, times: int) -> None:
    """Fill a folder with a tagged project several times over, without tagging it again.

    In each copy the files and people have other names, and so do the words that were said once.
    """
    original, project = Project.at(source), Project.at(folder)
    manifest, text = open_store(original.store)
    assert text
    words = text.tokens.word
    rare = {word for word, count in zip(words.table, words.counts()) if count == 1}
    project.store.mkdir(mode=0o700)
    chance = np.random.default_rng(1)
    writer = Writer(project.store, Manifest(manifest.recipe), *original.access())
    for name, copy in product(manifest.segments, _SYLLABLES[:times]):
        own = Segment(original.store / name).text()
        entries = []
        for file in own.documents.name.tolist():
            path, entry = (
                Path(shutil.copy(source / file, folder / f"{copy}{file}")),
                manifest.entries[file],
            )
            status = path.stat()
            state = FileState(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            hashes: dict[str, Any] = {
                key: chance.bytes(len(getattr(entry, key))) for key in _HASHES
            }
            entries.append(
                entry._replace(name=path.name, base=path.stem, **state._asdict(), **hashes)
            )
        own.documents.name = own.documents.name.map(copy.__add__)
        for table, column, chosen in [
            (own.speakers, "declared_id", set(own.speakers.declared_id.table) - {""}),
            *((own.tokens, column, rare) for column in ("form", "word", "lemma")),
        ]:
            labels = getattr(table, column)
            setattr(table, column, labels.map(lambda w: copy + w if w in chosen else w))  # noqa: B023
        writer.add(entries, segments.encode(own))
    writer.commit()


def _invented(rank: int) -> str:
    word, rest = _ENDINGS[rank % len(_ENDINGS)], rank + len(_SYLLABLES)
    while rest:
        rest, syllable = divmod(rest, len(_SYLLABLES))
        word = _SYLLABLES[syllable] + word
    return word
