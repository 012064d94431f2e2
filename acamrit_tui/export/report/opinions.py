"""The section on likes and dislikes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct_counts
from acamrit_tui.export.report import wording
from acamrit_tui.export.report.description import MUTED, NEGATIVE, POSITIVE, Bar, Chart, Part
from acamrit_tui.export.report.excerpts import Cues
from acamrit_tui.export.report.quoting import Quoter, Wish
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.report.topics import Topic
from acamrit_tui.export.report.wording import listed, people, quoted
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.passages.opinions import opinions_of
from acamrit_tui.semstat.passages.opinions.subjects import key_of

_CANDIDATES, _SHOWN, _NAMED = 20, 8, 3
_FEW_PEOPLE = 15  # in a study of fewer, two are enough for a bar
_WORTH_NAMING, _IF_OUTWEIGHED = 0.2, 0.5  # the share of the first subject's people that it takes
_WORTH_SAYING, _MANY_PEOPLE = 0.05, 15  # with a smaller share, and fewer people, a side is left out
_SIDES = {
    1: ("Likes", "praised", POSITIVE),
    -1: ("Dislikes", "criticised", NEGATIVE),
}


@dataclass(frozen=True, eq=False)
class Subject:
    """Something that people judged. Its passages and people are by side: 1 for, -1 against."""

    name: str
    numbers: dict[int, Ints]
    people: dict[int, int]

    @property
    def key(self) -> str:
        return f"subject: {self.name}"

    @property
    def cues(self) -> Cues:
        return Cues((self.name.removesuffix("s"),))


def subjects_of(study: Study) -> list[Subject]:
    """The things that most people praised or criticised, but for names that are masked."""
    opinions = opinions_of(study.corpus, study.scope)
    names, person = opinions.subject.compact(), study.passages.person[opinions.passage]
    sides = {side: opinions.polarity == side for side in _SIDES}
    counts = {
        side: distinct_counts(names.codes[own], person[own], len(names.table))
        for side, own in sides.items()
    }
    leaders = (np.argsort(-own, kind="stable")[:_CANDIDATES].tolist() for own in counts.values())
    subjects = [
        Subject(
            names.table[code],
            {side: opinions[own & (names.codes == code)].passages() for side, own in sides.items()},
            {side: int(own[code]) for side, own in counts.items()},
        )
        for code in dict.fromkeys(code for own in leaders for code in own)
    ]
    subjects = [own for own in subjects if max(own.people.values()) > 1]
    plain = [own for own in subjects if study.gate.text(own.name) == own.name]
    return sorted(plain, key=lambda own: (-sum(own.people.values()), own.name))


def opinion_parts(
    study: Study, quoter: Quoter, topics: Sequence[Topic]
) -> dict[Part, Topic | None]:
    """Each part, with any topic that has the name of its first subject.

    `topics` are all those in the report, which no figure here may contradict.
    """
    namesakes = {_stem(topic.own_label): topic for topic in topics}
    wordings = questions_of(study.corpus).wordings
    asked = [set(map(_stem, re.findall(r"\w+", own))) for own in wordings]
    subjects, general = [], []
    for subject in subjects_of(study):
        topic = namesakes.get(_stem(subject.name))
        is_at_odds = topic and topic.tone.balance * _balance(subject) < 0
        times_asked = sum(_stem(subject.name) in words for words in asked)
        if times_asked > max(len(asked) / 2, 1):
            general.append(quoted(subject.name))
        elif not is_at_odds and study.offers("opinions", subject.key):
            subjects.append(subject)
    notes = [
        "This counts outright praise or criticism of a thing by name. Tone, elsewhere, weighs "
        "whole passages, so its figures differ. Someone who gave both counts in each."
    ]
    if general:
        notes.append(f"Left out, as what most of the questions were about: {listed(general)}.")
    parts: dict[Part, Topic | None] = {}
    fewest = 2 if study.base < _FEW_PEOPLE else 3
    for side in _SIDES:
        held = [own for own in subjects if own.people[side] >= max(own.people[-side] / 3, fewest)]
        held = [own for own in held if _is_borne_out(own, side, namesakes.get(_stem(own.name)))]
        ranked = sorted(held, key=lambda own: -own.people[side])[:_SHOWN]
        most = max((own.people[side] for own in ranked if side * _balance(own) > 0), default=0)
        if most >= min(_WORTH_SAYING * study.base, _MANY_PEOPLE):
            parts[_part(study, quoter, ranked, side, notes)] = namesakes.get(_stem(ranked[0].name))
    return parts


def _is_borne_out(subject: Subject, side: int, topic: Topic | None) -> bool:
    """The lesser side is doubtful if it has more people than the topic's tone leaves room for."""
    if topic is None or side * _balance(subject) > 0:
        return True
    tone = topic.tone
    return subject.people[side] <= tone.mixed + (tone.positive if side > 0 else tone.negative)


def _part(study: Study, quoter: Quoter, ranked: list[Subject], side: int, notes: list[str]) -> Part:
    """The sentence names the longest bars, and says if the other side was the larger."""
    (heading, verb, ink), other_verb = _SIDES[side], _SIDES[-side][1]
    mostly = [own for own in ranked if side * _balance(own) > 0]
    longest = ranked[0].people[side]
    leaders = [
        own
        for own in ranked[:_NAMED]
        if own.people[side] >= longest * (_WORTH_NAMING if own in mostly else _IF_OUTWEIGHED)
    ]
    named: list[str] = []
    for own in leaders:
        base = "" if named else f" of {people(study.base)}"
        though = "" if own in mostly else f", though {own.people[-side]:,} {other_verb} it"
        named.append(f"{quoted(own.name)} ({own.people[side]:,}{base}{though})")
    wish = Wish(ranked[0].numbers[side])
    for own in leaders if leaders[1:] else leaders * 2:
        quoter.one_more(wish, own.numbers[side], side, own.cues)
    bars = [
        Bar(
            wording.capitalised(own.name),
            (own.people[side],),
            wording.figure(own.people[side], study.base),
            quoter.behind(own.numbers[side], own.cues),
            ink if own in mostly else MUTED,
        )
        for own in ranked
    ]
    if len(mostly) < len(ranked):
        notes = [*notes, f"A pale bar is for something that as many or more {other_verb}."]
    return Part(
        heading,
        f"People most often {verb} {listed(named)}.",
        notes,
        Chart(f"People, of {study.base:,} in all, who {verb} each", bars, bars[0].values[0]),
        quotes=wish.chosen,
        comment=[paragraph for own in mostly for paragraph in study.comment(own.key)],
    )


def _balance(subject: Subject) -> int:
    return subject.people[1] - subject.people[-1]


def _stem(name: str) -> str:
    return key_of(key_of(name).removesuffix("s"))
