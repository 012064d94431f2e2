"""Decides which speaker of a changed file a remembered voice now is, if any.

`rosters` pairs those whose words are the same. The rest are judged here, against the speakers that
it left over, by how much of their words is still there and by what else they have in common.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

from acamrit_pipeline.anchors.mended import compare
from acamrit_pipeline.anchors.places import IN_DOUBT, SPEAKER_GONE, TEXT_CHANGED, Voice
from acamrit_pipeline.anchors.rosters import (
    LABEL,
    NAME,
    TRAITS,
    Pairing,
    Roster,
    are_known_to_differ,
)
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.text.tables import is_word

_DISTINCTIVE = 12  # words: two people do not say so many alike by chance
_SOME, _HALF, _MOST = 0.25, 0.5, 0.75  # shares of a voice's words
_MARGIN = 0.2  # by which one speaker's share must beat another's
_COMPARED = 4  # speakers of each kind, at most
_RARE_PIECES, _MOST_SAYERS = 4, 500
_UNBROKEN = 5  # words
_NO, _PERHAPS, _YES = range(3)


class Likeness(NamedTuple):
    """How much of a voice's words a speaker says."""

    words: int
    share: float
    in_runs: float  # the share that is still in unbroken runs, as chance would not leave it
    is_respelt: bool  # they differ in nothing but spelling and punctuation
    is_nested: bool  # one says all that the other does, and perhaps more

    @classmethod
    def of(cls, voice: Voice, said: list[str]) -> Likeness:
        new = list(filter(is_word, said))
        runs = [list(filter(is_word, run.split(" "))) for run in voice.runs]
        if len(runs) != 1:
            spaced = f" {' '.join(new)} "
            found = [len(run) for run in runs if f" {' '.join(run)} " in spaced]
            share = sum(found) / max(sum(map(len, runs)), 1)
            return cls(sum(found), share, share, is_respelt=False, is_nested=bool(found))
        (old,), kept = runs, compare(runs[0], new).kept
        unbroken = [all(kept[n : n + _UNBROKEN]) for n in range(max(len(old) - _UNBROKEN, 0) + 1)]
        has_nothing_new = 0 < len(new) <= 2 * len(old) and all(compare(new, old).kept)
        is_respelt = all(kept) and (has_nothing_new or not new)
        share = sum(kept) / max(len(old), 1)
        return cls(sum(kept), share, fmean(unbroken), is_respelt, all(kept) or has_nothing_new)

    @property
    def is_proof(self) -> bool:
        return self.words >= _DISTINCTIVE and self.in_runs >= _MOST


_UNLIKE = Likeness(0, 0, 0, is_respelt=False, is_nested=False)


class Follower:
    """The link from the speakers of one source to those of one document."""

    def __init__(self, speech: Speech, old: Roster, document: int, *, is_survey: bool) -> None:
        self._speech, self._first = speech, speech.speakers(document).start
        self._is_survey = is_survey
        self.pairing = Pairing(old, Roster.of(speech, document), by_traits=is_survey)
        self._twins = self.pairing.twins()
        self._in_doubt = {number for olds, _ in self._twins for number in olds}
        taken = {number for _, news in self._twins for number in news}
        self._free = [number for number in self.pairing.new.unpaired if number not in taken]

    def share_out(self, work: Mapping[int, Hashable]) -> None:
        """Of rows that are the same in everything, keep what is sure whichever were deleted.

        `work` has what was done to each old speaker. If five such rows had the same done to them
        and two rows have gone, three that are left must have had it.
        """
        for olds, news in self._twins:
            alike = defaultdict(list)
            for number in filter(work.__contains__, olds):
                alike[work[number], self.pairing.old.exchanges[number]].append(number)
            lost, free = len(olds) - len(news), iter(news)
            if lost <= 0 or not self.pairing.are_alike(news):
                continue
            for own in alike.values():
                self.pairing.pairs.update(zip(own[:-lost], free))
                if len(own) == len(olds):  # so the rest are surely not among them
                    self._in_doubt -= set(own)

    def is_unchanged(self, voice: Voice) -> bool:
        return voice.number in self.pairing.pairs

    def follow(self, voice: Voice) -> int:
        """The voice's row of `text.speakers`, or one of REASONS."""
        if self.is_unchanged(voice):
            return self._first + self.pairing.pairs[voice.number]
        return IN_DOUBT if voice.number in self._in_doubt else self._likeliest(voice)[0]

    def _likeliest(self, voice: Voice) -> tuple[int, Likeness]:
        judge = self._judge_row if self._is_survey else self._judge_speaker
        judged = [(_NO, 0.0, _UNLIKE, 0)] * 2
        for number in self._candidates(voice):
            likeness = self._likeness(voice, number)
            judged.append((judge(voice, number, likeness), likeness.share, likeness, number))
        (verdict, share, likeness, number), (second, rival, *_), *_ = sorted(judged, reverse=True)
        if verdict == _YES and (second < _YES or share - rival >= _MARGIN):
            return self._first + number, likeness
        if verdict == _NO:
            return SPEAKER_GONE, likeness
        return IN_DOUBT if share >= _SOME else TEXT_CHANGED, likeness

    def _likeness(self, voice: Voice, number: int) -> Likeness:
        return Likeness.of(voice, self._speech.words(self._first + number))

    def follow_from_elsewhere(self, voice: Voice, *, has_moved: bool) -> int:
        """The same for a file of another name, in which a few words alike may well be chance.

        The voice's own file is no longer there if it `has_moved`.
        """
        pairs, old, new = self.pairing.pairs, self.pairing.old.roster, self.pairing.new.roster
        if len(pairs) > max(2, min(len(old), len(new)) / 2):  # it is the same study
            return self.follow(voice)
        if self.is_unchanged(voice):
            speaker, likeness = self.follow(voice), self._likeness(voice, pairs[voice.number])
        elif voice.number in self._in_doubt:
            return IN_DOUBT if has_moved else SPEAKER_GONE
        else:
            speaker, likeness = self._likeliest(voice)
        may_be = has_moved and likeness.in_runs >= _HALF
        if speaker < 0:
            return IN_DOUBT if may_be else SPEAKER_GONE
        was, now = old.table[voice.number].tolist(), new.table[speaker - self._first].tolist()
        if likeness.is_proof or (was[NAME] == now[NAME] != 0 and likeness.share >= _HALF):
            return speaker
        if not may_be or are_known_to_differ(was[NAME], now[NAME]):
            return SPEAKER_GONE
        is_alike = (was[LABEL], was[TRAITS:]) == (now[LABEL], now[TRAITS:]) and likeness.is_respelt
        return speaker if is_alike and likeness.words >= _UNBROKEN else IN_DOUBT

    def _judge_speaker(self, voice: Voice, number: int, likeness: Likeness) -> int:
        old, new = self.pairing.old, self.pairing.new
        if old.labels[voice.number] == new.labels[number]:
            if likeness.share >= _SOME:
                return _YES
            is_named = bool(old.roster.table[voice.number, NAME])
            is_replaced = len(voice.runs) > 1 and not likeness.words and not is_named
            return _NO if is_replaced else _PERHAPS
        if new.labels[number] in old.labels:  # someone else's, unless labels have been swapped
            return _YES if likeness.is_proof or likeness.is_respelt else _NO
        if likeness.share > _HALF:
            return _YES
        return _PERHAPS if likeness.share >= _SOME else _NO

    def _judge_row(self, voice: Voice, number: int, likeness: Likeness) -> int:
        old, new, was = self.pairing.old, self.pairing.new, voice.number
        if self.pairing.are_others(was, number):
            return _PERHAPS if likeness.is_proof else _NO
        if old.names[was] == new.names[number] != 0:
            return _YES if likeness.share >= _SOME else _PERHAPS
        is_between_same = old.roster.neighbours[was] == new.roster.neighbours[number]
        is_in_place = is_between_same and was + 1 < len(old.roster)  # new rows come last
        traits = old.traits[was]
        if traits != new.traits[number]:
            if likeness.is_respelt:
                return _YES if is_in_place or likeness.is_proof else _PERHAPS
            return _PERHAPS if likeness.is_proof else _NO
        is_alone = traits and old.sharing_traits[traits] == new.sharing_traits[traits] == 1
        is_singled_out = is_in_place or is_alone or old.labels[was] == new.labels[number] != 0
        if likeness.is_respelt or likeness.is_proof or (is_singled_out and likeness.share >= _MOST):
            return _YES
        if likeness.is_nested and self._has_other_columns:
            return _YES if is_singled_out or likeness.words >= _UNBROKEN else _PERHAPS
        return _PERHAPS if is_singled_out or likeness.share >= _HALF else _NO

    @property
    def _has_other_columns(self) -> bool:
        """Whether most of a survey's rows have changed, as when a question is cut or added."""
        return len(self._free) > len(self.pairing.pairs)

    def _candidates(self, voice: Voice) -> set[int]:
        """The speakers left over; or if they are many, those most like the voice in some way."""
        if len(self._free) <= _COMPARED:
            return set(self._free)
        old, own = self.pairing.old, _pieces(" ".join(voice.runs).split(" "))
        sayers = sorted(filter(None, map(self._index.get, own)), key=len)[:_RARE_PIECES]
        nearby = {number for numbers in sayers for number in numbers[:_MOST_SAYERS]}
        likeliest = nlargest(
            _COMPARED, nearby, lambda n: len(own & self._said[n]) / len(own | self._said[n])
        )
        marks = old.labels[voice.number], old.traits[voice.number]
        alike = (self._index.get(mark, []) for mark in marks)
        return {*likeliest, *(n for numbers in alike if len(numbers) <= _COMPARED for n in numbers)}

    @cached_property
    def _said(self) -> dict[int, set[str]]:
        return {number: _pieces(self._speech.words(self._first + number)) for number in self._free}

    @cached_property
    def _index(self) -> dict[str | int | bytes, list[int]]:
        """The speakers left over, by each piece of their words, by label and by traits."""
        new, index = self.pairing.new, defaultdict(list)
        for number, said in self._said.items():
            for key in (*said, new.labels[number], new.traits[number]):
                index[key].append(number)
        return index


def _pieces(words: list[str]) -> set[str]:
    """Some words, and how each begins and ends, since one of those outlives a typo."""
    return {piece for word in words for piece in (word, f"{word[:2]}-", f"-{word[-2:]}")}
