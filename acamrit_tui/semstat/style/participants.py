"""Who takes part in a style analysis, in which group, and with which of their turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_pipeline.text.arrays import Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import groups
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.wording import plural

CORPUS = "corpus"  # the split that sets several projects against each other
FEWEST = 5  # people in a group
MOST_PARTICIPANTS = 1000
MOST_TOKENS = 5_000_000
MIN_WORDS = (500, 250, 100, 50, 20)  # by default, the first of these that keeps enough people
_MOST_OF_A_GROUP, _PLENTY = 0.8, 30


@dataclass(frozen=True, eq=False)
class ProjectShare:
    """One project's share of the participants."""

    corpus: Corpus
    parts: Parts
    participant_of: Ints  # for each part, or -1

    def tokens(self, most: int) -> tuple[Ints, Ints]:
        """The rows of random whole turns, up to `most` a participant, and whose each is."""
        text = self.corpus.text
        owners, lengths = self.participant_of[self.parts.of_turn], text.turns.length
        turns = np.random.default_rng(0).permutation(np.flatnonzero(owners >= 0))
        turns = turns[np.argsort(owners[turns], kind="stable")]
        before = offsets(lengths[turns])[:-1]
        turns = np.sort(turns[before - before[owners[turns].searchsorted(owners[turns])] < most])
        rows = ranges(text.turn_starts[turns], lengths[turns])
        shown = ~hidden(self.corpus).covers(rows)
        return rows[shown], np.repeat(owners[turns], lengths[turns])[shown]


@dataclass(frozen=True, eq=False)
class Participants:
    """The people of a style analysis. Someone in two groups, at two waves say, takes part twice."""

    groups: list[str]
    group: Ints  # for each participant
    person: Ints
    words: Ints
    by_project: bool
    notes: list[str]


def choose(
    corpora: Sequence[Corpus], scope: Scope, split: Sequence[str], min_words: int | None
) -> tuple[Participants, list[ProjectShare]]:
    by_project = len(corpora) > 1 and [name.casefold() for name in split] in ([], [CORPUS])
    parts, names, notes = _group_names(corpora, scope, [] if by_project else split, by_project)
    persons = (corpus.people.of_speaker[own.speaker] for corpus, own in zip(corpora, parts))
    people = Labels.of([_person(corpora, c, n) for c, own in zip(corpora, persons) for n in own])
    spoken = np.concatenate([own.words for own in parts])
    counted = names.test(bool) & (spoken > 0)
    keys = people.codes.astype(np.int64) * len(names.table) + names.codes
    distinct, participant_of = np.unique(keys[counted], return_inverse=True)
    person, group = np.divmod(distinct, len(names.table))
    words = np.bincount(participant_of, spoken[counted], len(distinct)).astype(np.int64)

    least = _default_minimum(words, group) if min_words is None else min_words
    kept = _in_large_groups(names.table, group, words >= least, least, notes)
    kept = _sampled(kept, group, notes)
    places = np.full(len(distinct), -1)
    places[kept] = np.arange(len(kept))
    of_part = np.full(len(counted), -1)
    of_part[counted] = places[participant_of]
    used, group = np.unique(group[kept], return_inverse=True)
    person = np.unique(person[kept], return_inverse=True)[1]
    participants = Participants(
        [names.table[n] for n in used], group, person, words[kept], by_project, notes
    )
    ends = np.cumsum([len(own) for own in parts])
    return participants, list(map(ProjectShare, corpora, parts, np.split(of_part, ends)))


def _person(corpora: Sequence[Corpus], corpus: Corpus, number: int) -> str:
    """An id that two projects share is taken for one person, who is then never on both sides."""
    return corpus.people.all[number].id if len(corpora) > 1 else str(number)


def _group_names(
    corpora: Sequence[Corpus], scope: Scope, split: Sequence[str], by_project: bool
) -> tuple[list[Parts], Labels, list[str]]:
    """Each project's parts; the group of every part, or an empty label; and notes."""
    roots = [corpus.project.root.resolve() for corpus in corpora]
    if len(set(roots)) < len(roots):
        raise UsageError("a project is named twice")
    named_alike = len({root.name for root in roots}) < len(roots)
    parts, columns, notes = [], [], []
    for corpus, root in zip(corpora, roots):
        if by_project:
            name = str(root) if named_alike else root.name
            own, counted = scope.parts(corpus)
            parts.append(own)
            columns.append(Labels(counted.astype(np.intp), ["", name]))
        else:
            grouping = groups(corpus, scope, split)
            parts.append(grouping.parts)
            columns.append(Labels(grouping.of_part + 1, ["", *(g.name for g in grouping.groups)]))
            prefix = f"{root.name}: " if len(roots) > 1 else ""
            notes += [prefix + note for note in grouping.notes]
    return parts, Labels.concatenate(columns), notes


def _default_minimum(words: Ints, group: Ints) -> int:
    """The highest minimum that keeps half of everyone, and most or plenty of each group."""
    sizes = np.bincount(group)
    wanted = np.clip(_MOST_OF_A_GROUP * sizes, FEWEST, _PLENTY)
    for least in MIN_WORDS:
        kept = np.bincount(group, words >= least)
        if 2 * kept.sum() >= len(group) and (kept >= wanted)[sizes >= FEWEST].all():
            break
    return least


def _in_large_groups(
    names: list[str], group: Ints, says_enough: Mask, least: int, notes: list[str]
) -> Ints:
    """The participants that say enough, in the groups that have enough of them."""
    sizes = np.bincount(group[says_enough], minlength=len(names))
    small = ", ".join(f"{n} has {size}" for n, size in zip(names, sizes) if n and size < FEWEST)
    enough = f"{FEWEST} people who say {plural(least, 'word')} or more"
    if np.count_nonzero(sizes >= FEWEST) < 2:
        raise AcamritError(
            f"too few speakers to compare styles: two groups must each have {enough}, and {small}"
        )
    if quiet := int(np.count_nonzero(~says_enough)):
        notes.append(f"Left out: {plural(quiet, 'person', 'people')} with under {least:,} words.")
    if small:
        notes.append(f"Left out: each group without {enough} ({small}).")
    return np.flatnonzero(says_enough & (sizes[group] >= FEWEST))


def _sampled(chosen: Ints, group: Ints, notes: list[str]) -> Ints:
    """At most `MOST_PARTICIPANTS`, drawn at random from each group in turn."""
    if len(chosen) <= MOST_PARTICIPANTS:
        return chosen
    notes.append(f"A random sample of {MOST_PARTICIPANTS:,} of the {len(chosen):,} people is used.")
    chosen = np.random.default_rng(0).permutation(chosen)
    chosen = chosen[np.argsort(group[chosen], kind="stable")]
    place_in_group = np.arange(len(chosen)) - group[chosen].searchsorted(group[chosen])
    return np.sort(chosen[np.argsort(place_in_group, kind="stable")[:MOST_PARTICIPANTS]])
