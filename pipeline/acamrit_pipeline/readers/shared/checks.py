"""Cheap checks on any transcript: missing speakers, a recogniser's loop, text not in English."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle

from acamrit_pipeline.readers.shared.builder import sole_respondent
from acamrit_pipeline.readers.shared.marks import MARK
from acamrit_pipeline.readers.shared.vocabulary import entries
from acamrit_pipeline.text.transcript import Doubt, Note, Transcript, Turn

COMMON_WORDS = frozenset(entries("english", "common"))
_UNLABELLED = sole_respondent().reason
NOT_ENGLISH = "this does not look like English, so its tags will be unreliable"
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_SAMPLED_TURNS, _SAMPLED_CHARACTERS = 8, 800
_SEARCHED = 20_000  # characters
_ENOUGH_WORDS = 15
_ENGLISH_SHARE = 0.12  # of common words; speech has about 0.4
_STEP, _PROBE, _LONGEST_PHRASE = 24, 8, 250  # characters
_LONG_STEP, _SHORT_PHRASE = 96, 60  # characters
_PHRASE_REPEATS, _WORD_REPEATS = 6, 20  # people do say "yeah" ten times running


def speaker_notes(transcript: Transcript) -> list[Note]:
    """A note if one side of an interview seems to have been taken for the other."""
    speakers = transcript.speakers
    if all(speaker.role == "interviewer" for speaker in speakers):
        return [Note("warning", "only an interviewer speaks, so none of it is counted")]
    return []


def unlabelled_doubts(transcript: Transcript) -> list[Doubt]:
    """A doubt if a file with no speakers' labels seems to have an interviewer's questions."""
    if len(transcript.speakers) > 1 or transcript.speakers[0].reason != _UNLABELLED:
        return []
    asked = [turn.text for turn in transcript.turns if "?" in turn.text]
    pieces = " ".join(asked)[:_SEARCHED].split("?")[:-1]
    if len(pieces) < 2:
        return []
    sample = tuple(" ".join(piece[-100:].rpartition(". ")[2].split()) + "?" for piece in pieces[:3])
    message = "no speaker labels, so no interviewer: the questions in it count as the respondent's"
    return [Doubt("check", "no labels", "", message, sample)]


def language_notes(turns: Sequence[Turn]) -> list[Note]:
    """A warning if a sample of the talk has too few of the commonest English words."""
    spread = turns[:: len(turns) // (4 * _SAMPLED_TURNS) + 1]
    texts = [turn.text for turn in spread if len(turn.text) > 30][:_SAMPLED_TURNS]
    each = _SAMPLED_CHARACTERS // max(len(texts), 1)
    sample = " ".join(text[max(len(text) - each, 0) // 2 :][:each] for text in texts).lower()
    if sum(map(COMMON_WORDS.__contains__, spaced := sample.split())) * 5 >= len(spaced):
        return []
    sample = MARK.sub("", sample).replace("’", "'")
    words = _WORD.findall(sample)
    english = sum(map(COMMON_WORDS.__contains__, words))
    is_other_script = sum(len(word) for word in words if word[0] > "\u036f") * 2 > len(sample)
    if is_other_script or (len(words) >= _ENOUGH_WORDS and english < _ENGLISH_SHARE * len(words)):
        return [Note("warning", NOT_ENGLISH)]
    return []


def loop_notes(turns: Sequence[Turn]) -> list[Note]:
    """A warning at the first place where a phrase is said many times running."""
    text = " ".join([turn.text for turn in turns]) + " "
    if "\n" in text:
        text = text.replace("\n\n", " ").replace("\n", " ")
    done = 0
    for at, period in _periods(text):
        if at >= done:
            start, end = _extent(text, at, period)
            done, phrase = end - period, text[start : start + period].strip()
            words = [word for word in MARK.sub("", phrase).split() if _WORD.search(word)]
            repeats = round((end - start) / period)
            if words and repeats >= (_PHRASE_REPEATS if len(set(words)) > 1 else _WORD_REPEATS):
                return [_loop_note(turns, start, phrase, repeats)]
    return []


def _periods(text: str) -> Iterator[tuple[int, int]]:
    """Places at which a phrase stands three times running, and its length.

    The longer a phrase, the longer its loop, and so the fewer places need be tried to find it.
    """
    reaches = cycle([_LONGEST_PHRASE, *[_SHORT_PHRASE] * (_LONG_STEP // _STEP - 1)])
    for at, reach in zip(range(0, len(text) - _STEP, _STEP), reaches):
        again = text.find(text[at : at + _PROBE], at + 1, at + reach)
        if again > 0 and text.startswith(text[at:again] * 2, again):
            yield at, again - at


def _extent(text: str, at: int, period: int) -> tuple[int, int]:
    """Where the repetition round a place starts, at a word if it can, and where it ends."""
    start = end = at
    while text.startswith(text[at : at + period], end):
        end += period
    while start and text[start - 1] == text[start - 1 + period]:
        start -= 1
    if start and text[start - 1] != " ":
        start = max(start, text.find(" ", start, start + period) + 1)
    return start, start + (end - start + period - 1) // period * period


def _loop_note(turns: Sequence[Turn], start: int, phrase: str, repeats: int) -> Note:
    ends = list(accumulate(len(turn.text) + 1 - turn.text.count("\n\n") for turn in turns))
    turn = turns[min(bisect_right(ends, start), len(turns) - 1)]
    message = f"a likely transcription loop: “{phrase[:60]}” {repeats} times running"
    return Note("warning", message, turn.line)
