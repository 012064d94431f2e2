"""Who is the interviewer: by label, or else by who asks the questions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.vocabulary import entries
from acamrit_pipeline.text.transcript import Note, Speaker, Transcript, Turn

_LEAD_IN, _REQUESTS, _QUESTIONS = (
    "|".join(entries("english", name)) for name in ("lead_ins", "requests", "questions")
)
_PROMPT = re.compile(
    rf"(?:(?:{_LEAD_IN})\W{{1,3}}){{0,3}}(?:{_REQUESTS}|(?:{_QUESTIONS})(?=[^.!]*+$))\b", re.I
)
_TAG_QUESTION = re.compile(r"(?:you know|, right|, yeah|, no|n['’]t (?:it|they|he|she))\?")
_BACKCHANNEL = 25  # characters; a shorter turn that asks nothing says nothing of a role
_ENDING = 120  # characters at the end of a turn in which a question hands over the floor


@dataclass(slots=True)
class _Tally:
    """How much one speaker talked and asked."""

    turns: int = 0  # less backchannels
    questions: int = 0
    size: int = 0  # characters


def assign_roles(transcript: Transcript) -> None:
    """Give a role and a reason to each speaker that the format itself gave none."""
    speakers = transcript.speakers
    for speaker in speakers:
        if not speaker.reason:
            _by_label(speaker)
    _settle_letters(speakers)
    _settle_informant(transcript)
    undecided = [index for index, speaker in enumerate(speakers) if not speaker.reason]
    has_interviewer = any(speaker.role == "interviewer" for speaker in speakers)
    if undecided and len(speakers) > 1 and not has_interviewer:
        for index, reason in _askers(speakers, undecided, transcript.turns).items():
            speakers[index].role, speakers[index].reason = "interviewer", reason
            message = f"{speakers[index].label} is taken for the interviewer: {reason}"
            transcript.notes.append(Note("guessed", message))
    for speaker in speakers:
        speaker.reason = speaker.reason or (
            "the only speaker" if len(speakers) == 1 else "nothing marks them as an interviewer"
        )


def _by_label(speaker: Speaker) -> None:
    kind = judge(speaker.label).kind
    if kind == "interviewer" or kind == "respondent":
        speaker.role, speaker.reason = kind, f"labelled {speaker.label}"
    elif kind == "unknown":
        speaker.reason = "the file does not say who this is"


def _settle_letters(speakers: Sequence[Speaker]) -> None:
    """Single letters mean different things in different company."""
    letters = {speaker.label.upper(): speaker for speaker in speakers if len(speaker.label) == 1}
    if not letters:
        return
    stems = {speaker.label.upper().rstrip("0123456789 ") for speaker in speakers}
    asked = any(speaker.role == "interviewer" for speaker in speakers)
    if "I" in letters and stems >= set("GH"):  # the ninth of A, B, C...
        letters["I"].role, letters["I"].reason, asked = "respondent", "", False
    if asked:
        return
    if "R" in letters and stems & {"P", "PARTICIPANT"}:
        letters["R"].role, letters["R"].reason = "interviewer", "R beside P is the researcher"
    elif "M" in letters and "F" not in stems and any(len(s.label) > 1 for s in speakers):
        if stems <= {"M", "P", "R"}:
            letters["M"].role, letters["M"].reason = "interviewer", "M is the moderator"
    else:
        for letter in letters.values():  # with nobody asking, A and P are initials
            letter.reason = ""


def _settle_informant(transcript: Transcript) -> None:
    """`I` is the informant where `R` or `Researcher` does the asking."""
    by_label = {speaker.label.upper(): n for n, speaker in enumerate(transcript.speakers)}
    if len(transcript.speakers) != 2 or by_label.keys() not in ({"I", "R"}, {"I", "RESEARCHER"}):
        return
    informant, other = transcript.speakers[by_label["I"]], 1 - by_label["I"]
    if reason := _askers(transcript.speakers, [0, 1], transcript.turns).get(other):
        researcher = transcript.speakers[other]
        researcher.role, researcher.reason = "interviewer", reason
        informant.role, informant.reason = "respondent", f"answers {researcher.label}"
        message = f"I is taken for the informant, since {researcher.label} {reason}"
        transcript.notes.append(Note("guessed", message))


def _askers(
    speakers: Sequence[Speaker], undecided: list[int], turns: Sequence[Turn]
) -> dict[int, str]:
    """Those who ask while the rest answer, each with the evidence. A conversation has none."""
    tallies = _tally(len(speakers), turns)
    rest = [speaker for speaker in speakers if speaker.reason.startswith("labelled")]
    if len(undecided) == 1 and rest:
        other = tallies[undecided[0]]
        if other.questions and other.questions * 2 >= sum(tally.questions for tally in tallies):
            return {undecided[0]: "asks the questions, and the others are labelled as respondents"}
    askers = [i for i in undecided if tallies[i].questions >= max(1, 0.4 * tallies[i].turns)]
    askers.sort(key=lambda index: -tallies[index].questions)
    askers[1:] = [i for i in askers[1:3] if tallies[i].questions >= max(3, 0.6 * tallies[i].turns)]
    asking = _pooled([tallies[index] for index in askers])
    answering = _pooled([tally for index, tally in enumerate(tallies) if index not in askers])
    if not askers or not _is_interview(asking, answering, opens=turns[0].speaker in askers):
        return {}
    return {
        index: f"asks a question in {tallies[index].questions} of {tallies[index].turns} turns"
        for index in askers
    }


def _is_interview(asking: _Tally, answering: _Tally, opens: bool) -> bool:
    if not answering.size:
        return False
    says_less = asking.size < answering.size
    if asking.questions == 1:
        return opens and says_less and asking.turns == 1 and not answering.questions
    rate = asking.questions / asking.turns
    answerers_rate = answering.questions / max(answering.turns, 1)
    one_sided = rate >= 3 * answerers_rate and asking.questions >= 1.5 * answering.questions
    return one_sided and (says_less or rate >= 0.6)


def _tally(speakers: int, turns: Sequence[Turn]) -> list[_Tally]:
    tallies = [_Tally() for _ in range(speakers)]
    for turn in turns:
        tally, asks = tallies[turn.speaker], _asks(turn.text)
        tally.questions += asks
        tally.turns += asks or len(turn.text) > _BACKCHANNEL
        tally.size += len(turn.text)
    return tallies


def _pooled(tallies: Sequence[_Tally]) -> _Tally:
    return _Tally(
        sum(tally.turns for tally in tallies),
        sum(tally.questions for tally in tallies),
        sum(tally.size for tally in tallies),
    )


def _asks(text: str) -> bool:
    ending = text[-_ENDING:]
    return ("?" in ending and "?" in _TAG_QUESTION.sub("", ending)) or bool(_PROMPT.match(text))
