"""What nobody in particular said: `All: Yes`, or a few words that a tool could not place.

It is shown in context, as a mark, and makes no respondent. Someone who is unnamed but says much is
still a person.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap

from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.marks import MAX_MARK, count_words, mark
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.text.transcript import Note, Transcript, Turn

_SHARE, _BRIEF_SHARE = 0.02, 0.1  # of an interview's words, at most; the second, in brief turns
_BRIEF = 25  # words in a turn, on average


def mark_unattributed(transcript: Transcript) -> None:
    """Put such turns, as marks, into the turn before each. Their speakers are left with none."""
    nobodies, words = _nobodies(transcript)
    if not nobodies:
        return
    speakers = transcript.speakers
    turns: list[Turn] = []
    waiting: list[str] = []  # marks that have no turn of their own interview above them
    for turn in transcript.turns:
        if turn.speaker not in nobodies:
            turns.append(turn._replace(text=" ".join([*waiting, turn.text])) if waiting else turn)
            waiting = []
            continue
        marks = map(mark, wrap(f"{nobodies[turn.speaker]}: {turn.text}", MAX_MARK))
        if turns and speakers[turns[-1].speaker].part == speakers[turn.speaker].part:
            turns[-1] = turns[-1]._replace(text=" ".join([turns[-1].text, *marks]))
        else:
            waiting += marks
    first = next(turn.line for turn in transcript.turns if turn.speaker in nobodies)
    transcript.turns = turns
    transcript.timings = [own for own in transcript.timings if own.speaker not in nobodies]
    if words:
        labels = ", ".join(dict.fromkeys(nobodies.values()))
        message = f"words of nobody in particular ({labels}), shown but not counted: {words}"
        transcript.notes.append(Note("left out", message, first))


def _nobodies(transcript: Transcript) -> tuple[dict[int, str], int]:
    """The label of each speaker who is no one person, and the number of their words."""
    speakers = transcript.speakers
    if len(speakers) < 3:
        return {}, 0
    labels = {
        n: bare_label(own.label, own.part)
        for n, own in enumerate(speakers)
        if transcript.is_typed or not own.reason
    }
    unknown = _unnamed(labels, transcript.turns)
    if not unknown:
        return {}, 0
    words, turns, totals = Counter[int](), Counter[int](), Counter[str]()
    for turn in transcript.turns:
        count = count_words(turn.text)
        words[turn.speaker] += count
        turns[turn.speaker] += 1
        totals[speakers[turn.speaker].part] += count
    known = Counter(speakers[n].part for n in turns.keys() - unknown)
    found = [
        n
        for n in unknown
        if turns[n] and known[part := speakers[n].part] > 1
        if words[n] <= totals[part] * (_SHARE if words[n] > _BRIEF * turns[n] else _BRIEF_SHARE)
    ]
    return {n: labels[n] for n in found}, sum(words[n] for n in found)


def _unnamed(labels: dict[int, str], turns: Sequence[Turn]) -> list[int]:
    """Those labelled as unknown or as several; or as `F` beside `F1` and `F2`, unless they ask."""
    judged = {n: judge(label) for n, label in labels.items()}
    numbered = {own.key for own in judged.values() if own.key[-1:].isdigit()}
    stems = Counter(key.rstrip("0123456789") for key in numbered)
    vague: dict[int, list[bool]] = {
        n: []
        for n, own in judged.items()
        if own.kind != "interviewer"
        and (stems[own.key] > 1 or own.key in keys("labels", "several"))
    }
    for turn in turns if vague else ():
        if turn.speaker in vague:
            vague[turn.speaker].append(asks(turn.text))
    answering = {n for n, asked in vague.items() if sum(asked) * 4 <= len(asked)}
    return [n for n, own in judged.items() if own.kind == "unknown" or n in answering]
