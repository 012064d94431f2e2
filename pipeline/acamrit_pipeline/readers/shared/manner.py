"""How far each speaker of an interview talks as interviewers do, whatever they are called."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import log
from operator import itemgetter
from typing import NamedTuple

from acamrit_pipeline.readers.shared.vocabulary import entries

_LEAD_IN, _REQUESTS, _QUESTIONS = (
    "|".join(entries("english", name)) for name in ("lead_ins", "requests", "questions")
)
_PROMPT = re.compile(
    rf"(?:(?:{_LEAD_IN})\W{{1,3}}){{0,3}}(?:{_REQUESTS}|(?:{_QUESTIONS})(?=[^.!]*+$))\b", re.I
)
_TAG_QUESTION = re.compile(r"(?:you know|, right|, yeah|, no|n['’]t (?:it|they|he|she))\?")
_ASKS_OF_YOU = re.compile(r"\byou[^.?!]*+\?")
_HOSTING, _VISITING = (entries("english", name) for name in ("hosting", "visiting"))
_YOU, _ME = (frozenset(entries("english", name)) for name in ("you", "me"))
_BACKCHANNEL = 25  # characters; a shorter turn that asks nothing says nothing of a role
_ENDING = 120  # characters at the end of a turn in which a question hands over the floor
_GREETING = 1000  # characters at the start of someone's talk
_TURNS_READ, _CHARACTERS_READ = 300, 4000  # of an interview, and of a speaker for pronouns
_LEAST_QUESTIONS, _NEARLY_ALL = 3, 0.7  # of the turns of someone who only asks
# What each sign adds, as log odds. Two who talk alike both come to `EVEN`, and neither leads.
EVEN = -1.8
_ASKING, _ADDRESSING, _BREVITY, _OPENING, _STEERING, _WELCOMING = 1.2, 0.7, 0.6, 0.5, 1.0, 1.5


class Manner(NamedTuple):
    """What one speaker's way of talking shows."""

    odds: float  # the log odds that they are an interviewer
    evidence: str  # the signs that they are, in words
    only_asks: bool = False


@dataclass(slots=True)
class _Tally:
    """How much one speaker talked, asked, and spoke of the listener and of themselves."""

    floors: int = 0  # times that they took the floor, less backchannels
    questions: int = 0
    size: int = 0  # characters
    you: int = 0
    me: int = 0
    welcomes: int = 0  # 1 if they greet as a host does, and -1 if as a guest


def asks(text: str) -> bool:
    """Whether some talk asks or prompts, with or without a question mark.

    >>> asks("So, tell me more."), asks("Why would I pay? It is mad."), asks("It's dear, right?")
    (True, False, False)
    """
    ending = text[-_ENDING:]
    if "?" in ending and "?" in (ending := _TAG_QUESTION.sub("", ending)):
        after = ending.rpartition("?")[2]
        if not any(map(str.isalpha, after.partition("[")[0])) or _ASKS_OF_YOU.search(ending):
            return True
    return bool(_PROMPT.match(text))


def manners(said: Sequence[tuple[int, str]]) -> dict[int, Manner]:
    """The manner of each who speaks in these turns, which are a speaker and a text each."""
    tallies = _tallies(said[:_TURNS_READ])
    fields = ("floors", "questions", "size", "you", "me", "welcomes")
    totals = [sum(getattr(tally, name) for tally in tallies.values()) for name in fields]
    most, next_most, *_ = sorted([0, *(tally.floors for tally in tallies.values())], reverse=True)
    found = {}
    for speaker, own in tallies.items():
        rest = _Tally(*(total - getattr(own, name) for total, name in zip(totals, fields)))
        rival = (next_most if own.floors == most else most) if len(tallies) > 2 else own.floors
        found[speaker] = _manner(own, rest, rival, opens=speaker == said[0][0])
    return found


def _tallies(said: Sequence[tuple[int, str]]) -> dict[int, _Tally]:
    tallies: dict[int, _Tally] = {}
    samples: dict[int, list[str]] = {}
    for speaker, turns in groupby(said, itemgetter(0)):
        texts = [text for _, text in turns]
        tally = tallies.get(speaker) or tallies.setdefault(speaker, _Tally())
        size, is_asking = (
            sum(map(len, texts)),
            asks(texts[-1]) or (len(texts) > 1 and asks(texts[-2])),
        )
        if tally.size < _CHARACTERS_READ:
            samples.setdefault(speaker, []).extend(texts)
        tally.questions += is_asking
        tally.floors += is_asking or size > _BACKCHANNEL
        tally.size += size
    for speaker, texts in samples.items():
        sample = " ".join(texts)[:_CHARACTERS_READ].lower().replace("’", "'")
        hosts, visits = (
            any(map(sample[:_GREETING].__contains__, own)) for own in (_HOSTING, _VISITING)
        )
        tallies[speaker].welcomes = -1 if visits else int(hosts)
        words = sample.replace("you know", "").replace("?", " ").replace(".", " ").split()
        tallies[speaker].you = sum(map(_YOU.__contains__, words))
        tallies[speaker].me = sum(map(_ME.__contains__, words))
    return tallies


def _manner(own: _Tally, rest: _Tally, rival: int, opens: bool) -> Manner:
    """`rival` is how often the busiest other speaker of a group takes the floor."""
    rate, rest_rate = ((t.questions + 0.5) / (t.floors + 1.5) for t in (own, rest))
    asking = within(log(rate / rest_rate), 2.5) * min(1, max(rate, rest_rate) / 0.4)
    if not own.questions:
        asking = min(asking, 0)
    addressing = within(log((own.you + 1) / (own.me + 1) * (rest.me + 1) / (rest.you + 1)), 2.5)
    length, rest_length = ((t.size + 20) / (t.floors + 1) for t in (own, rest))
    brevity = within(log(rest_length / length), 1.5)
    steering = min(log((own.floors + 1) / (rival + 1)), 1)
    signs = {
        f"asks in {own.questions} of {own.floors} turns": _ASKING * asking,
        "talks of “you” more than of “I”": _ADDRESSING * addressing,
        "has the shortest turns": _BREVITY * brevity,
        "speaks first": _OPENING if opens else -_OPENING * (own.floors == rival),
        "welcomes the others": _WELCOMING * within(own.welcomes - rest.welcomes, 1),
        "takes the most turns": _STEERING * steering,
    }
    strongest = sorted(signs, key=lambda sign: -signs[sign])[:2]
    evidence = ", ".join(sign for sign in signs if sign in strongest and signs[sign] >= _OPENING)
    only_asks = own.questions >= max(_LEAST_QUESTIONS, _NEARLY_ALL * own.floors)
    return Manner(EVEN + sum(signs.values()), evidence, only_asks and own.you > own.me)


def within(odds: float, limit: float) -> float:
    return max(-limit, min(odds, limit))
