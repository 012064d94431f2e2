"""The guesses about a project that may be wrong, and the changes of settings that settle each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.project.folder import SETTINGS
from acamrit_pipeline.project.settings import VERSION, editing_toml
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.roles import CLEAR, STATED
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.text import transcript
from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.roles import Appearance, is_code
from acamrit_tui.semstat.corpus.people.table import setting_key, value_key
from acamrit_tui.semstat.tables.wording import plural

_LAST_WORD = re.compile(r"(.*[-_ ])([A-Za-z]{2,})(\.\w+)")  # of a file's name
_HANDFUL, _HANDFUL_SHARE = 10, 0.02  # words, and the share of an interview's
_MOST_LONE = 5  # guessed interviewers who are in one file each; any more are one doubt
_SAMPLE_LINES, _SAMPLE_TOKENS = 3, 30
_ORDER = ("no interviewer", "role", "column", "copy", "few words", "recurring", "left out")
# The kinds of which all the cases are one doubt, whoever each is about.
_POOLED = ("no interviewer", "few words", "copy", "no row")


@dataclass(frozen=True, slots=True)
class Case:
    """A guess in one file."""

    kind: str
    file: str
    subject: str  # the label, heading or file that it is about
    guess: str
    message: str
    line: int = 0
    sample: tuple[str, ...] = ()
    speaker: int = -1  # the row of `text.speakers` that it is about, if any
    other: int = -1  # the speaker who may have the role instead, or be the same person


class Doubt(NamedTuple):
    """One guess, in all the files where it was made. The first case has its sample."""

    cases: list[Case]
    subject: str  # the label or heading that they share, if it is the same thing in every file

    def __str__(self) -> str:
        case, others = self.cases[0], len(self.cases) - 1
        more = f" (and {others:,} more like it)" if others else ""
        return f"{case.file}{more}: {case.message}"


class Fix(NamedTuple):
    """A way to settle a doubt."""

    key: str
    name: str
    table: str  # of the settings
    value: str = ""


ACCEPT = Fix("y", "right", "accepted")
_SWAP = Fix("s", "swap the two", "roles")
_SKIP, _SKIP_OTHER = (
    Fix("l", "leave this file out", "skip"),
    Fix("o", "leave the other out", "skip"),
)
_COLUMN_KEYS = {"t": "talk", "a": "attribute", "s": "speaker", "d": "id", "v": "interview"}
_FIXES = {
    "no interviewer": [Fix("i", "is the interviewer", "roles", "interviewer")],
    "role": [
        Fix("r", "is a respondent", "roles", "respondent"),
        Fix("i", "is the interviewer", "roles", "interviewer"),
        _SWAP,
    ],
    "copy": [_SKIP, _SKIP_OTHER],
    "check": [_SKIP],
    "column": [
        Fix(key, use, "columns", use) for key, use in (_COLUMN_KEYS | {"n": "ignore"}).items()
    ],
    "few words": [
        Fix("m", "is the speaker above", "aliases"),
        Fix("i", "is an interviewer", "roles", "interviewer"),
    ],
    "recurring": [Fix("c", "count these lines", "count")],
}


def fixes(doubt: Doubt) -> list[Fix]:
    """What can be done about a doubt, accepting it first."""
    case = doubt.cases[0]
    offered = (fix for fix in _FIXES.get(case.kind, ()) if not fix.value or fix.value != case.guess)
    return [ACCEPT, *(fix for fix in offered if fix is not _SWAP or case.other >= 0)]


def cases(corpus: Corpus) -> list[Case]:
    """Every doubtful guess, accepted or not, in the order of the files within each kind."""
    finders = (_of_roles, _of_few_words, _of_files, _of_rows)
    return corpus.cached("cases", lambda: [c for f in finders for c in f(corpus)], lasting=True)


def doubts(corpus: Corpus, sampled: int = 0) -> list[Doubt]:
    """Those not yet settled or accepted, the weightiest first, and so many with a sample."""
    accepted = set(map(value_key, corpus.settings.accepted))
    groups: dict[tuple[str, str, str], list[Case]] = {}
    pending = [case for case in cases(corpus) if accepted.isdisjoint(map(value_key, _keys(case)))]
    times = Counter((case.kind, value_key(case.subject)) for case in pending)
    lone = {key for key, count in times.items() if count == 1 and key[0] == "role"}
    for case in pending:
        is_lone_role = len(lone) > _MOST_LONE and (case.kind, value_key(case.subject)) in lone
        subject = "" if case.kind in _POOLED or is_lone_role else value_key(case.subject)
        groups.setdefault((case.kind, subject, case.guess), []).append(case)
    found = [Doubt(own, own[0].subject if key[1] else "") for key, own in groups.items()]
    found.sort(key=lambda doubt: _place(doubt.cases[0].kind))
    for doubt in found[:sampled]:
        if not (case := doubt.cases[0]).sample and case.speaker >= 0:
            doubt.cases[0] = replace(case, sample=tuple(_lines_of(corpus, case.speaker)))
    return found


def _place(kind: str) -> int:
    return _ORDER.index(kind) if kind in _ORDER else len(_ORDER)


def _keys(case: Case) -> tuple[str, str]:
    """How `accepted` names a case: in its own file, and in any."""
    key = f"{case.kind}: {case.subject}"
    return setting_key(case.file, key), key


def settle(corpus: Corpus, doubt: Doubt, fix: Fix, *, everywhere: bool) -> None:
    """Write to the settings what the user says of a doubt, in its first file or in all."""
    with editing_toml(corpus.project, SETTINGS, VERSION) as document:
        for table, key, value in dict.fromkeys(_changes(corpus, doubt, fix, everywhere=everywhere)):
            if value:
                document.setdefault(table, {})[key] = value
            else:
                if isinstance(document.setdefault(table, []), str):
                    document[table] = [document[table]]
                document[table].multiline(True).append(key)


def _changes(
    corpus: Corpus, doubt: Doubt, fix: Fix, *, everywhere: bool
) -> Iterator[tuple[str, str, str]]:
    """The table, key and value of each setting that a fix makes. A list's entry has no value."""
    first, people = doubt.cases[0], corpus.people
    if everywhere and (doubt.subject or len(doubt.cases) == 1) and first.kind not in _POOLED:
        is_one_person = first.speaker < 0 or not is_code(people.appearance(first.speaker))
        if fix is ACCEPT or (fix.value and is_one_person and fix.table != "aliases"):
            yield fix.table, _keys(first)[1] if fix is ACCEPT else first.subject, fix.value
            return
    for case in doubt.cases if everywhere else [first]:
        if fix is ACCEPT:
            yield fix.table, _keys(case)[0], ""
        elif fix.table == "skip":
            yield fix.table, case.subject if fix is _SKIP_OTHER else case.file, ""
        elif fix.table == "count":
            yield from ((fix.table, line, "") for line in case.sample)
        elif fix.table == "columns":
            yield fix.table, setting_key(case.file, case.subject), fix.value
        elif fix.table == "aliases":
            yield fix.table, people.key_of(case.speaker), people.key_of(case.other)
        elif fix.value:
            yield fix.table, people.key_of(case.speaker), fix.value
        else:
            yield fix.table, people.key_of(case.speaker), "respondent"
            yield fix.table, people.key_of(case.other), "interviewer"


def _of_roles(corpus: Corpus) -> Iterator[Case]:
    for cast in corpus.people.guessed_casts:
        asking = [n for n, own in cast.items() if own.role == "interviewer"]
        by_lean = sorted(cast, key=lambda n: (cast[n].role == "interviewer", -cast[n].lean))
        voice, is_told = corpus.people.voices[by_lean[0]], any(o.is_told for o in cast.values())
        if not asking and len(cast) > 1 and not is_told:
            label = cast[by_lean[0]].label
            message = f"no interviewer was found, so everyone is counted; the likeliest is {label}"
            yield Case("no interviewer", voice.document, label, "", message, speaker=by_lean[0])
        if len(cast) == 1 and not asking and not is_told and _leads(own := cast[by_lean[0]]):
            message = f"{own.label} speaks alone here, and counts as a respondent"
            yield Case("role", voice.document, own.label, own.role, message, speaker=by_lean[0])
        elif len(cast) == 1 and not asking and not is_told and _is_one_side(voice.document, corpus):
            message = "by its name this is one side of a talk, and it counts as a respondent's"
            yield Case(
                "no interviewer", voice.document, voice.label, "", message, speaker=by_lean[0]
            )
        other = by_lean[0] if len(cast) == 2 and len(asking) == 1 else -1
        for n in asking:
            if not (own := cast[n]).is_told and own.lean < CLEAR:
                message = f"{own.label} is taken for the interviewer: {own.reason}"
                about = ("role", voice.document, own.label, own.role, message)
                yield Case(*about, speaker=n, other=other)


def _leads(own: Appearance) -> bool:
    return judge(own.label).key in keys("labels", "leader")


def _is_one_side(name: str, corpus: Corpus) -> bool:
    """Whether a file is named as `01_doctor.wav` is, beside a `01_patient.wav`."""
    found = _LAST_WORD.fullmatch(name)
    if not found or found[2].lower() not in keys("labels", "leader", "interviewer", "moderator"):
        return False
    sides = keys("labels", "follower", "respondent")
    others = (found[1] + word + found[3] for side in sides for word in (side, side.title()))
    return any(map(corpus.manifest.entries.__contains__, others))


def _of_few_words(corpus: Corpus) -> Iterator[Case]:
    """Someone who says next to nothing may be a mistyped label, or no speaker at all."""
    text, people = corpus.text, corpus.people
    words = np.array([person.words for person in people.all])[people.of_speaker]
    documents = text.owners("speakers")
    shares = words / np.maximum(np.bincount(documents, text.speakers.words), 1)[documents]
    is_stated = np.abs(text.speakers.lean) >= STATED
    is_few = (words < _HANDFUL) & (shares < _HANDFUL_SHARE) & people.is_respondent & ~is_stated
    rows = np.flatnonzero(is_few & (text.speakers.part.isin({""})))
    if not len(rows):
        return
    turns = np.flatnonzero(np.isin(text.turn_speakers, rows))
    speakers, firsts = np.unique(text.turn_speakers[turns], return_index=True)
    for speaker, turn in zip(speakers.tolist(), turns[firsts].tolist()):
        voice, above = people.voices[speaker], int(text.turn_speakers[max(turn - 1, 0)])
        above = above if documents[above] == documents[speaker] else speaker
        if people.sheet_rows[speaker] is None and not people.is_set(speaker):
            said = plural(int(words[speaker]), "word")
            message = f"{voice.label} says only {said}, and counts as a respondent"
            about = ("few words", voice.document, voice.label, "", message)
            yield Case(*about, int(text.turns.line[turn]), speaker=speaker, other=above)


def _of_files(corpus: Corpus) -> Iterator[Case]:
    manifest = corpus.manifest
    for entry in manifest.entries.values():
        for row in entry.doubts if not (entry.copy_of or entry.set_aside) else ():
            own = transcript.Doubt(*row)
            about = (own.kind, entry.name, own.subject, own.guess, own.message)
            yield Case(*about, own.line, tuple(own.sample))
    for name, like in manifest.near_copies.items():
        message = f"much of its talk is in {like} too; delete one, or both are counted"
        yield Case("copy", name, like, "", message)


def _of_rows(corpus: Corpus) -> Iterator[Case]:
    people = corpus.people
    for person in people.without_rows():
        message = f"{person.id} has no row in {people.sheet.name}"
        yield Case("no row", people.voices[person.speakers[0]].document, person.id, "", message)


def _lines_of(corpus: Corpus, speaker: int) -> Iterator[str]:
    """A speaker's first turn, with those round it."""
    text = corpus.text
    document = int(text.owners("speakers")[speaker])
    first, stop = text.first_rows("turns")[document : document + 2].tolist()
    start = first + int(np.argmax(text.turn_speakers[first:stop] == speaker))
    for turn in islice(range(max(start - 1, first), stop), _SAMPLE_LINES):
        top, end = text.turn_starts[turn : turn + 2].tolist()
        said = source_of(text.tokens.take(slice(top, min(end, top + _SAMPLE_TOKENS))))
        label = text.speakers.label.at(text.turn_speakers[turn])
        yield f"{label}: {' '.join(said.split())}"
