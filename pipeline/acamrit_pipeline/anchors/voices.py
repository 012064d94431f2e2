"""Decides which speaker of a changed file a remembered voice now is, if any.

`rosters` pairs those whose words are the same. The rest are judged here, against the speakers that
it left over, by how much of their words is still there and by what else they have in common.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from acamrit_pipeline.anchors.mended import compare
from acamrit_pipeline.anchors.places import IN_DOUBT, SPEAKER_GONE, TEXT_CHANGED, Voice
from acamrit_pipeline.anchors.rosters import LABEL, NAME, Pairing, Roster
from acamrit_pipeline.anchors.speech import RUN, Speech
from acamrit_pipeline.text.tables import is_word

DISTINCTIVE = 12  # words: two people do not say so many alike by chance
_SOME, _HALF, _MOST = 0.25, 0.5, 0.75  # shares of a voice's words
_MARGIN = 0.2  # by which one speaker's share must beat another's
_COMPARED = 12  # speakers of each kind, at most
_RARE_WORDS = 4
_NO, _PERHAPS, _YES = range(3)


class Likeness(NamedTuple):
    """How much of a voice's words a speaker says."""

    words: int
    share: float
    is_respelt: bool  # they differ in nothing but spelling and punctuation

    @classmethod
    def of(cls, voice: Voice, said: list[str]) -> Likeness:
        if len(voice.runs) != 1:
            spaced = f" {' '.join(said)} "
            found = sum(f" {run} " in spaced for run in voice.runs)
            return cls(found * RUN, found / max(len(voice.runs), 1), is_respelt=False)
        old, new = (list(filter(is_word, own)) for own in (voice.runs[0].split(" "), said))
        found = sum(compare(old, new).kept)
        share = found / max(len(old), 1)
        is_respelt = share == 1 and len(new) <= 2 * len(old) and all(compare(new, old).kept)
        return cls(found, share, is_respelt)

    @property
    def is_proof(self) -> bool:
        return self.words >= DISTINCTIVE and self.share >= _MOST


class Follower:
    """The link from the speakers of one source to those of one document."""

    def __init__(self, speech: Speech, old: Roster, document: int, *, is_survey: bool) -> None:
        self._speech, self._first = speech, speech.speakers(document).start
        self._is_survey, self.document = is_survey, document
        self.pairing = Pairing(old, Roster.of(speech, document), by_traits=is_survey)

    def is_unchanged(self, voice: Voice) -> bool:
        return voice.number in self.pairing.pairs

    def follow(self, voice: Voice) -> int:
        """The voice's row of `text.speakers`, or one of REASONS."""
        if self.is_unchanged(voice):
            return self._first + self.pairing.pairs[voice.number]
        judge = self._judge_row if self._is_survey else self._judge_speaker
        judged = []
        for number in self._candidates(voice):
            likeness = Likeness.of(voice, self._speech.words(self._first + number))
            judged.append((judge(voice, number, likeness), likeness.share, number))
        (verdict, share, number), (second, rival, _), *_ = sorted(
            [*judged, (_NO, 0, 0), (_NO, 0, 0)], reverse=True
        )
        if verdict == _YES and (second < _YES or share - rival >= _MARGIN):
            return self._first + number
        if verdict == _NO:
            return SPEAKER_GONE
        return IN_DOUBT if share >= _SOME else TEXT_CHANGED

    def follow_from_elsewhere(self, voice: Voice, *, has_moved: bool) -> int:
        """The same for a file of another name, in which a few words alike may well be chance.

        The voice's own file is no longer there if it `has_moved`.
        """
        speaker, pairing = self.follow(voice), self.pairing
        if speaker < 0:
            return speaker if has_moved and speaker == IN_DOUBT else SPEAKER_GONE
        old, new = pairing.old.roster, pairing.new.roster
        was, now = old.table[voice.number], new.table[speaker - self._first]
        likeness = Likeness.of(voice, self._speech.words(speaker))
        is_same_study = len(pairing.pairs) > max(2, min(len(old), len(new)) / 2)
        if likeness.is_proof or is_same_study or was[NAME] == now[NAME] != 0:
            return speaker
        if not has_moved or 0 != was[NAME] != now[NAME] != 0 or likeness.share < _HALF:
            return SPEAKER_GONE
        is_alike = was[LABEL:].tolist() == now[LABEL:].tolist() and likeness.is_respelt
        return speaker if is_alike and likeness.words >= RUN else IN_DOUBT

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
        return _PERHAPS if is_singled_out or likeness.share >= _MOST else _NO

    def _candidates(self, voice: Voice) -> set[int]:
        """The speakers left over; or if they are many, those with something rare in common."""
        old, new = self.pairing.old, self.pairing.new
        if len(new.unpaired) <= _COMPARED:
            return set(new.unpaired)
        words = dict.fromkeys(" ".join(voice.runs).split(" "))
        sayers = sorted(filter(None, map(self._index.get, words)), key=len)[:_RARE_WORDS]
        counts = Counter(number for own in sayers for number in own[: _COMPARED**2])
        marks = old.labels[voice.number], old.traits[voice.number]
        alike = (number for mark in marks for number in self._index.get(mark, [])[:_COMPARED])
        return {*alike, *dict(counts.most_common(_COMPARED))}

    @cached_property
    def _index(self) -> dict[str | int | bytes, list[int]]:
        """The speakers left over, by each of their words, by their label and by their traits."""
        new, index = self.pairing.new, defaultdict(list)
        for number in new.unpaired:
            words = self._speech.words(self._first + number)
            for key in {*words, new.labels[number], new.traits[number]}:
                index[key].append(number)
        return index
