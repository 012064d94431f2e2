"""Lines that no speaker's label opens, and that stand in file after file of a project.

A heading or the small print is then furniture, and a question is the discussion guide's. Anything
else that recurs, such as a stock answer, is still talk.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Container, Iterator
from itertools import groupby
from zlib import crc32

from acamrit_pipeline.readers.shared.builder import drop_silent, sole_respondent
from acamrit_pipeline.readers.shared.checks import COMMON_WORDS
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.marks import MARK
from acamrit_pipeline.readers.shared.roles import CLEAR, STATED
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Doubt, Note, Speaker, Transcript, Turn

_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
FORM_SIGNS = re.compile(r"[☐☑☒□©®|]|_{3}|www\.|https?:|\w@\w|^[\d()+ -]{9,}$")
_ENDS = (".", "?", "!", "…", ",", '"', "”", "-", "–", "—", "]", ")")
_LONGEST_HEADING, _STOCK_ANSWER = 12, 4  # words
_MOST_SAMPLES = 20
_LONG_PASSAGE = 40  # words; nobody says so many in the same words as others


def is_heading(text: str) -> bool:
    """Whether a line is written as a heading or a letterhead is, and not as speech.

    >>> [is_heading(t) for t in ("2. Early Life and Work", "Tel: 555 0100", "Yes I Do", "In Leeds")]
    [True, True, False, False]
    """
    if text.endswith(_ENDS) or not (words := _WORD.findall(text)):
        return False
    lower = [word.lower() for word in words]
    if len(words) > _LONGEST_HEADING or "i" in lower or lower[0] in keys("names", "openers"):
        return False
    full = [word for word in words if len(word) > 3]
    is_set_off = len(full) > 1 or text.isupper() or any(map(str.isdigit, text))
    is_set_off &= words[0].lower() not in COMMON_WORDS or words[0].lower() == "the"
    return is_set_off and not words[0].islower() and all(word[0].isupper() for word in full)


def digest_of_line(line: str) -> int:
    return crc32("".join(line.lower().split()).encode(errors="replace"))


def loose_lines(transcript: Transcript) -> bytes:
    """The digests of the lines that would be doubted if they recurred, as 32-bit numbers."""
    digests = {digest_of_line(line) for lines in _loose(transcript) for line in lines if line}
    return array("I", sorted(digests)).tobytes()


def _loose(transcript: Transcript) -> Iterator[list[str]]:
    """Each turn's lines, with an empty one in place of any that is surely its speaker's."""
    if not transcript.is_typed or transcript.tokenised or not transcript.turns:
        return
    is_unlabelled = transcript.speakers[0].reason == sole_respondent().reason
    for turn in transcript.turns:
        if is_unlabelled or "\n" in turn.text:
            lines = ["" if _is_stock(line) else line for line in turn.text.split("\n")]
            yield lines if is_unlabelled else ["", *lines[1:]]
        else:
            yield []


def _is_stock(line: str) -> bool:
    if line.startswith("[") and MARK.fullmatch(line):
        return True
    if line.count(" ") >= _STOCK_ANSWER or line.endswith("?"):
        return False
    return key_of(line) in keys("names", "openers") or (line.endswith(_ENDS) and not asks(line))


def settle_recurring(transcript: Transcript, recurring: Container[int]) -> None:
    """Take the furniture out of a transcript's turns, and give the guide to an interviewer."""
    turns: list[Turn] = []
    furniture: list[tuple[int, str]] = []
    guide = len(transcript.speakers)
    for turn, loose in zip(transcript.turns, _loose(transcript)):
        lines = turn.text.split("\n")
        recurs = [bool(line) and digest_of_line(line) in recurring for line in loose]
        if not any(recurs):
            turns.append(turn)
            continue
        is_asking = transcript.speakers[turn.speaker].lean >= CLEAR
        fates = [*_fates(lines, recurs, is_asking)]
        numbered = [(turn.line + n, line) for n, line in enumerate(lines)]
        furniture += [own for own, fate in zip(numbered, fates) if fate == "furniture" and own[1]]
        kept = [(fate, own) for own, fate in zip(numbered, fates) if fate != "furniture"]
        for fate, run in groupby(kept, lambda pair: pair[0]):
            numbers, texts = zip(*(own for _, own in run))
            if text := re.sub(r"\n{3,}", "\n\n", "\n".join(texts)).strip():
                speaker = guide if fate == "question" else turn.speaker
                turns.append(turn._replace(speaker=speaker, text=text, line=numbers[0]))
    if any(turn.speaker != guide for turn in turns):
        reason = "the questions that recur from file to file"
        transcript.speakers.append(Speaker("Question", "interviewer", reason, lean=STATED))
        transcript.turns = turns
        transcript.timings = [t for t in transcript.timings if any(t[0] == u[0] for u in turns)]
        drop_silent(transcript)
        if len(transcript.speakers) > 1:  # it has an interviewer now
            transcript.doubts = [own for own in transcript.doubts if own.kind != "check"]
        _report(transcript, furniture)


def _fates(lines: list[str], recurs: list[bool], is_asking: bool) -> Iterator[str]:
    """For each line of a turn, whether it is `talk`, a `question` or `furniture`."""
    for index in range(1, len(lines)):
        recurs[index] |= recurs[index - 1] and not lines[index]
    for is_recurring, run in groupby(zip(lines, recurs), lambda pair: pair[1]):
        block = [line for line, _ in run]
        if not is_recurring:
            yield from ["talk"] * len(block)
            continue
        words = _WORD.findall(" ".join(block).lower())
        is_small_print = not keys("matter", "small_print").isdisjoint(words)
        is_small_print |= len(words) >= _LONG_PASSAGE and len(block) < len(lines) and not is_asking
        is_small_print |= len(block) < len(lines) and any(map(is_heading, block))
        for sentence in _sentences(block):
            yield from [_fate(" ".join(sentence).strip(), is_small_print, is_asking)] * len(
                sentence
            )


def _sentences(block: list[str]) -> Iterator[list[str]]:
    """Lines, with each that is wrapped beside the rest of its sentence."""
    start = 0
    for stop, line in enumerate(block, 1):
        if stop == len(block) or line.endswith(_ENDS[:3]) or not block[stop][:1].islower():
            yield block[start:stop]
            start = stop


def _fate(text: str, is_small_print: bool, is_asking: bool) -> str:
    if asks(text.lstrip("0123456789.) ")):
        return "talk" if is_asking else "question"
    if FORM_SIGNS.search(text) or is_heading(text):
        return "furniture"
    if is_asking:
        return "talk"  # the interviewer reads out the same script each time
    return "furniture" if is_small_print or (text.endswith(":") and text[0].isupper()) else "talk"


def _report(transcript: Transcript, furniture: list[tuple[int, str]]) -> None:
    if not furniture:
        return
    (line, first), others = furniture[0], len(furniture) - 1
    more = f" and {others} more" if others else ""
    message = f"lines that recur in other files: “{first[:60]}”{more}"
    transcript.notes.append(Note("left out", message, line))
    sample = tuple(dict.fromkeys(text for _, text in furniture))
    message = "lines that recur from file to file are left out, as headings or small print"
    transcript.doubts.append(Doubt("recurring", "lines", "", message, sample[:_MOST_SAMPLES], line))
