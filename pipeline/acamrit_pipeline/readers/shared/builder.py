"""Builds a transcript turn by turn, for every reader: one speaker a label, cut turns rejoined."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

from acamrit_pipeline.readers.shared.labels import attributes_in, judge
from acamrit_pipeline.readers.shared.marks import count_words
from acamrit_pipeline.readers.shared.roles import assign_roles
from acamrit_pipeline.readers.shared.unattributed import mark_unattributed
from acamrit_pipeline.text.transcript import Doubt, Note, Speaker, Timing, Transcript, Turn

Timed = tuple[str, float, float]  # text, start, end
UNKNOWN = "Unknown speaker"
_RESUMES_WITHIN = 1.0  # seconds; after a longer gap, an interrupted sentence was given up
_LAPSES_AFTER = 5.0  # seconds of silence after a full sentence
_SENTENCE_ENDS = (".", "?", "!", "…", '."', '?"', ".”", "?”")


@dataclass(slots=True)
class _Draft:
    """A turn to which more text may still be added."""

    speaker: int
    pieces: list[str]
    line: int
    start: float
    end: float


class Talk:
    """A transcript in the making."""

    def __init__(self, name: str, format: str) -> None:
        self.name, self.format = name, format
        self.speakers: list[Speaker] = []
        self.notes: list[Note] = []
        self.doubts: list[Doubt] = []
        self.is_typed = False
        self._timings: list[Timing] = []
        self._drafts: list[_Draft] = []
        self._by_key: dict[tuple[str, str], int] = {}
        self._latest: dict[int, _Draft] = {}

    def labelled(self, label: str, within: str = "") -> int:
        """The speaker with this label, however it is spelled. No label is the sole respondent.

        In a file of several conversations, a label is one person only `within` one of them.
        """
        judged = judge(label)
        index = self._by_key.get((judged.key, within))
        if index is None:
            speaker = Speaker(label, name=judged.name) if label else sole_respondent()
            if within:
                speaker.label, speaker.part = f"{speaker.label} ({within})", within
            if label.endswith(")"):
                speaker.attributes = attributes_in(label)
            index = self._by_key[judged.key, within] = self.declare(speaker)
        return index

    def declare(self, speaker: Speaker) -> int:
        """A new speaker, whom no other label is merged with."""
        self.speakers.append(speaker)
        return len(self.speakers) - 1

    def say(
        self,
        speaker: int,
        text: str,
        line: int,
        start: float = nan,
        end: float = nan,
        words: Sequence[Timed] = (),
    ) -> None:
        """Add a turn, with the times of its words if the file has them."""
        if text:
            self._latest[speaker] = draft = _Draft(speaker, [text], line, start, end)
            self._drafts.append(draft)
            if words or start <= end:
                self._time(speaker, (text, start, end), words)

    def cue(
        self,
        speaker: int,
        text: str,
        line: int,
        start: float = nan,
        end: float = nan,
        words: Sequence[Timed] = (),
    ) -> None:
        """Add a piece of talk: to its speaker's turn if that is still going, else as a new one."""
        draft = self._latest.get(speaker)
        if text and draft and _goes_on(draft, start, is_last=draft is self._drafts[-1]):
            draft.pieces.append(text)
            draft.end = end if end == end else draft.end
            self._time(speaker, (text, start, end), words)
        else:
            self.say(speaker, text, line, start, end, words)

    def unnamed_cue(self, start: float) -> int:
        """Whose a cue is that a tool left unnamed: the last speaker's, if they are mid-sentence."""
        last = self._drafts[-1] if self._drafts else None
        is_going = last and _goes_on(last, start, is_last=False)
        return last.speaker if last and is_going else self.labelled(UNKNOWN)

    def _time(self, speaker: int, whole: Timed, words: Sequence[Timed]) -> None:
        for text, start, end in [word for word in words if word[1] <= word[2]] or [whole]:
            if start <= end and (count := count_words(text)):  # false if either is NaN
                self._timings.append(Timing(speaker, start, end, count))

    def finish(self, joint: str = " ") -> Transcript:
        """The transcript, with the pieces of each turn joined and every role settled."""
        turns = [
            Turn(d.speaker, joint.join(d.pieces), d.line, d.start, d.end) for d in self._drafts
        ]
        if not turns:
            return left_out(self.name, self.format, "it has no talk in it")
        result = Transcript(self.name, self.format, self.speakers, turns, self._timings, self.notes)
        result.doubts, result.is_typed = self.doubts, self.is_typed
        mark_unattributed(result)
        if len(self._latest) < len(self.speakers) or result.turns is not turns:
            drop_silent(result)
        assign_roles(result)
        return result


def _goes_on(draft: _Draft, start: float, is_last: bool) -> bool:
    """Whether a turn is still going at this time. Either time may be NaN."""
    gap, has_stopped = start - draft.end, draft.pieces[-1].endswith(_SENTENCE_ENDS)
    if is_last:
        return not (has_stopped and gap > _LAPSES_AFTER)
    return gap <= _RESUMES_WITHIN and not has_stopped


def drop_silent(transcript: Transcript) -> None:
    """Remove the speakers who have no turn, and renumber the rest."""
    heard = sorted({turn.speaker for turn in transcript.turns})
    new = {old: index for index, old in enumerate(heard)}
    transcript.speakers = [transcript.speakers[old] for old in heard]
    if heard[-1] >= len(heard):
        transcript.turns = [Turn(new[turn[0]], *turn[1:]) for turn in transcript.turns]
        transcript.timings = [Timing(new[own[0]], *own[1:]) for own in transcript.timings]


def sole_respondent() -> Speaker:
    return Speaker("Respondent", reason="the file has no speaker labels")


def left_out(name: str, format: str, why: str) -> Transcript:
    """The result for a file that is not a transcript."""
    return Transcript(name, format, [], [], notes=[Note("left out", f"not a transcript: {why}")])
