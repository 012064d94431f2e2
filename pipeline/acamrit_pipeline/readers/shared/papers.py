"""Tells talk from what is deposited beside it: guides, forms, codebooks, articles and logs.

A file that is named as a guide or a form, and reads as one, is never talk. Any other paper is set
aside only if the project has talk too, since someone may well mean to study documents.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from acamrit_pipeline.readers.shared.builder import sole_respondent
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.recurring import FORM_SIGNS
from acamrit_pipeline.readers.shared.vocabulary import entries, keys
from acamrit_pipeline.text.transcript import Transcript

# A `text` shows no sign of being either talk or a paper. In an `impersonal` one nobody says `I`.
# A `roster` is a paper that lists people.
Standing = Literal["interview", "talk", "text", "impersonal", "paper", "roster"]

_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_NUMBER = re.compile(r"^[\dQ.)( ]+")
_ROSTER_LINE = re.compile(r"(?m)^[^=\n]{1,40} = [^=\n]{1,60}=")
_MANY_TURNS, _TURNS_READ, _CHARACTERS_READ = 20, 200, 6000
_LEAST_WORDS = 12  # fewer show nothing by their terms
_FEW_WORDS, _MANY_WORDS = 8, 80  # nor by having no `I`; the second, under a speaker's label
_FEW_ROWS = 40
_TERMS = frozenset(t + s for t in keys("matter", "small_print", "scholarly") for s in ("", "s"))
_PERSONAL = 0.015  # of the words of talk are `I`, `my` or `um`, at least
_SCHOLARLY, _STEEPED = 0.04, 0.1  # of a paper's words are about the study; even if it says `I`
_SPEAKING = frozenset(entries("english", "me") + entries("english", "fillers")) - {"we", "our"}
_PLAINLY_ASKS = 2.0  # an interviewer's lean


class _Wording(NamedTuple):
    """How many words a text has, how many of them are about research, and whether it says `I`."""

    words: int
    scholarly: int
    is_personal: bool


def _in_name(kind: str) -> re.Pattern[str]:
    words = "|".join(entries("matter", kind)).replace(" ", ".?")
    return re.compile(rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{words})(?![a-z])")


_PAPERS, _WORKINGS = _in_name("papers"), _in_name("workings")


def is_paperwork(transcript: Transcript) -> bool:
    """Whether a file is named as a study's guide or form is, and reads as one."""
    if not transcript.is_typed or not _PAPERS.search(transcript.name.rpartition("/")[2]):
        return False
    answering = [own.role == "respondent" for own in transcript.speakers]
    text = "\n".join(turn.text for turn in transcript.turns if answering[turn.speaker])
    told = " ".join(line for line in text.split("\n") if not asks(line))
    words = _WORD.findall(told.lower())
    small_print = sum(word in keys("matter", "small_print") for word in words)
    small_print += len(FORM_SIGNS.findall(told))
    is_personal = sum(word in keys("english", "me") for word in words) * 50 > len(words)
    is_asking = len(told) * 2 < sum(len(turn.text) for turn in transcript.turns)
    if is_personal and sum(answering[turn.speaker] for turn in transcript.turns) > 3:
        return False
    return small_print * 40 > len(words) or (is_asking and not is_personal)


def standing_of(transcript: Transcript) -> Standing:
    """What a file seems to be, taken alone."""
    if not transcript.turns:
        return "text"
    if transcript.format == "survey":
        return _standing_of_table(transcript)
    speakers, turns = transcript.speakers, transcript.turns
    is_asked = len(speakers) > 1 and any(speaker.lean >= _PLAINLY_ASKS for speaker in speakers)
    spoken: Standing = "interview" if is_asked else "talk"
    is_long = len(turns) >= max(_MANY_TURNS, 4 * len(speakers))
    if not transcript.is_typed or (is_long and any(" I " in t.text for t in turns[:_TURNS_READ])):
        return spoken
    text = "\n".join(turn.text for turn in turns[:_TURNS_READ])[:_CHARACTERS_READ]
    if " = " in text and len(_ROSTER_LINE.findall(text)) * 2 > max(text.count("\n") // 2, 2):
        return "roster"
    is_exchange, wording = len(turns) > len(speakers) > 1, _wording_of(text)
    if is_exchange and wording.is_personal:
        return spoken
    is_named = not wording.is_personal and is_named_as_paper(transcript.name)
    is_notes = not is_exchange and bool(_WORKINGS.search(transcript.name.rpartition("/")[2]))
    if is_named or is_notes or _reads_as_paper(text, wording, is_exchange):
        return "paper"
    if is_exchange or is_asked:
        return spoken
    is_unlabelled = speakers[0].reason == sole_respondent().reason
    is_telling = wording.words >= (
        _FEW_WORDS if is_unlabelled or wording.scholarly else _MANY_WORDS
    )
    return "impersonal" if is_telling and not wording.is_personal else "text"


def has_personal_answers(transcript: Transcript) -> bool:
    """Whether the respondents speak of themselves, as a program's settings and messages do not."""
    turns, speakers = transcript.turns[:_TURNS_READ], transcript.speakers
    answers = (turn.text for turn in turns if speakers[turn.speaker].role == "respondent")
    return _wording_of(" ".join(answers)).is_personal


def _wording_of(text: str) -> _Wording:
    words = _WORD.findall(text.lower().replace("’", "'"))
    is_personal = sum(map(_SPEAKING.__contains__, words)) > _PERSONAL * len(words)
    return _Wording(len(words), sum(map(_TERMS.__contains__, words)), is_personal)


def is_named_as_paper(path: str) -> bool:
    name = path.rpartition("/")[2]
    return bool(_WORKINGS.search(name) or _PAPERS.search(name))


def _reads_as_paper(text: str, wording: _Wording, is_exchange: bool) -> bool:
    """Whether a text is about the study, only asks, or is no prose at all."""
    share = _STEEPED if wording.is_personal or is_exchange else _SCHOLARLY
    if wording.words >= _LEAST_WORDS and wording.scholarly >= max(2, share * wording.words):
        return True
    if wording.is_personal:
        return False
    asking = [asks(_NUMBER.sub("", line)) for line in text.split("\n") if line]
    unanswered = sum(one and other for one, other in pairwise(asking))
    pieces = text.split()
    symbols = sum(not _WORD.fullmatch(piece.strip(".,;:?!()[]\"“”'‘’…-")) for piece in pieces)
    is_output = not is_exchange and text.isascii() and symbols * 5 > max(2 * len(pieces), 5)
    return is_output or unanswered * 4 >= max(len(asking), 8)


def _standing_of_table(transcript: Transcript) -> Standing:
    """A sheet's sentences may be definitions, quotations, remarks or the questions asked."""
    headings: set[str] = set()
    answers: list[str] = []
    for turn in transcript.turns[:_TURNS_READ]:
        (answers.append if turn.speaker else headings.add)(turn.text)
    if any("?" in heading or heading.count(" ") > 3 for heading in headings):
        return "talk"
    working = keys("headings", "working")
    are_headed = all(not working.isdisjoint(_WORD.findall(own.lower())) for own in headings)
    if (headings and are_headed) or sum(map(asks, answers)) * 2 > len(answers):
        return "paper"
    is_small = len(transcript.speakers) <= _FEW_ROWS and bool(headings)
    return "impersonal" if is_small and not _wording_of(" ".join(answers)).is_personal else "talk"
