"""What one file shows of who is who, and of who is the interviewer.

Each sign adds to a speaker's `lean`, as log odds: what the format or the header says, what the
label means, and how they talk. A project then weighs the leans of all its files together.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.manner import EVEN, Manner, manners, within
from acamrit_pipeline.readers.shared.variants import find_variants, name_in
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Speaker, Transcript

STATED, CLEAR = 10.0, 5.0  # the lean that a format or a header gives; the least that is no guess
MOST_BY_MANNER = 4.5
_ROLE_WORD, _LEADING_WORD, _LETTER, _IN_FILE_NAME = 8.0, 4.0, 1.5, 1.0
_MOST_RESEARCHERS = 3
_TAKEN = 0.7  # of the likeliest interviewer's lean tells against each of the others


class _Company:
    """The labels of one interview, less their numbers."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels

    @cached_property
    def stems(self) -> set[str]:
        return {key_of(label).rstrip("0123456789") for label in self._labels}

    @cached_property
    def led(self) -> set[str]:
        """Those of the people who do not lead the talk."""
        stems = {judge(label).key.rstrip("0123456789") for label in self._labels}
        return stems - keys("labels", "leader")


def assign_roles(transcript: Transcript) -> None:
    """Find each speaker's other labels, and give a role to those that the format gave none."""
    speakers = transcript.speakers
    for speaker in speakers:
        if speaker.reason:
            speaker.lean = STATED if speaker.role == "interviewer" else -STATED
    may_have_variants = transcript.is_typed and len(speakers) > 2
    if may_have_variants or not all(speaker.reason for speaker in speakers):
        for said in _interviews(transcript):
            _weigh_interview(speakers, said, transcript.name)


def bare_label(label: str, part: str) -> str:
    """A label as it was typed, less the interview that is added to it in a file of several."""
    return label.removesuffix(f" ({part})") if part else label


def _interviews(transcript: Transcript) -> list[list[tuple[int, str]]]:
    """Each interview's turns. A speaker with no part is put in the first in which they speak."""
    speakers = transcript.speakers
    said = [(turn.speaker, turn.text) for turn in transcript.turns]
    part = next((speaker.part for speaker in speakers if speaker.part), "")
    if not part:
        return [said]
    parts: dict[str, list[tuple[int, str]]] = {}
    for turn in said:
        part = speakers[turn[0]].part = speakers[turn[0]].part or part
        parts.setdefault(part, []).append(turn)
    return list(parts.values())


def _weigh_interview(speakers: Sequence[Speaker], said: list[tuple[int, str]], file: str) -> None:
    places = {row: place for place, row in enumerate(dict.fromkeys(row for row, _ in said))}
    cast = [speakers[row] for row in places]
    labels = [bare_label(speaker.label, speaker.part) for speaker in cast]
    roots = find_variants(labels, [places[row] for row, _ in said] if len(cast) > 2 else ())
    signs: dict[int, tuple[float, str]] = {}
    company = _Company(labels)
    for speaker, label, root in zip(cast, labels, roots):
        sign = (speaker.lean, speaker.reason) if speaker.reason else _by_label(label, company)
        signs[root] = max(signs.get(root, sign), sign, key=lambda own: abs(own[0]))
    if {label.upper() for label in labels} == {"I", "R"}:
        _tell_informant(signs, manners([(places[row], text) for row, text in said]), labels)
    elif (
        asking := _student_who_asks(labels, [(places[row], text) for row, text in said])
    ) is not None:
        signs[asking] = MOST_BY_MANNER, "is a student who only asks"
        signs[1 - asking] = -MOST_BY_MANNER, f"answers {labels[asking]}"
    elif len(signs) > 1 and not _settle_by_labels(signs):
        found = manners([(roots[places[row]], text) for row, text in said])
        _add_manners(signs, found, labels, key_of(file.rpartition("/")[2]))
    for place, (speaker, root) in enumerate(zip(cast, roots)):
        lean, reason = signs[root]
        if len(signs) == 1 and abs(lean) < _ROLE_WORD:
            lean, reason = EVEN, "the only speaker"
        speaker.lean, speaker.role = lean, "interviewer" if lean > 0 else "respondent"
        speaker.reason = reason or "nothing marks them as an interviewer"
        speaker.same_as = cast[root].label if root != place else ""
        cast[root].name = cast[root].name or speaker.name
        cast[root].attributes |= speaker.attributes


def _by_label(label: str, company: _Company) -> tuple[float, str]:
    """What a label says of a role. Some mean different things beside different others."""
    key, kind, _ = judge(label)
    stem, reason = key.rstrip("0123456789"), f"labelled {label}"
    if len(letter := key_of(label).rstrip("0123456789")) == 1:
        return _by_letter(letter, company.stems), reason
    if kind == "interviewer" or kind == "respondent":
        return (_ROLE_WORD if kind == "interviewer" else -_ROLE_WORD), reason
    if kind == "unknown":
        return -_LETTER, "the file does not say who this is"
    words = {stem, *map(key_of, label.replace("(", " ").split())}
    if words & keys("labels", "leader"):
        led = company.led - {stem}
        is_paired = bool(led) and keys("labels", "follower").issuperset(led)
        return _ROLE_WORD if is_paired else _LEADING_WORD, reason
    if words & keys("labels", "follower"):
        return -_LEADING_WORD, reason
    return (_LETTER, reason) if words & keys("labels", "leading_titles") else (0.0, "")


def _by_letter(letter: str, stems: set[str]) -> float:
    if letter == "q":
        return _ROLE_WORD
    if letter == "i":  # unless it is the ninth of A, B, C, or the informant of a researcher
        return 0.0 if stems >= set("gh") or "researcher" in stems else _ROLE_WORD
    if letter == "r" and stems & {"p", "participant"} and "i" not in stems:
        return _ROLE_WORD
    if letter in "mf" and stems <= {letter, "p", "r", "participant", "respondent"}:
        return _LEADING_WORD
    if letter in keys("labels", "leading_letters") and not stems >= set("bcd"):
        return _LEADING_WORD if stems & keys("labels", "follower", "led_letters") else _LETTER
    if letter == "p" and all(len(stem) > 1 for stem in stems - {"p"}):
        return -_ROLE_WORD
    return -_LETTER if letter in "rp" or (letter == "a" and "q" in stems) else 0.0


def _tell_informant(
    signs: dict[int, tuple[float, str]], found: dict[int, Manner], labels: Sequence[str]
) -> None:
    """`I` and `R` are interviewer and respondent, unless they talk as informant and researcher."""
    i, r = (0, 1) if labels[0].upper() == "I" else (1, 0)
    if r in found and found[r].odds > 0:
        signs[r] = within(found[r].odds, MOST_BY_MANNER), found[r].evidence
        signs[i] = -signs[r][0], f"answers {labels[r]}"
    else:
        signs[r] = -_ROLE_WORD, signs[r][1]


def _student_who_asks(labels: Sequence[str], said: Sequence[tuple[int, str]]) -> int | None:
    """The place of a `Student` who interviews the one other speaker, and is not being taught."""
    names = [label.lower() for label in labels]
    if len(names) != 2 or "student" not in names:
        return None
    manner = manners(said).get(place := names.index("student"))
    return place if manner and manner.only_asks and manner.odds > 0 else None


def _settle_by_labels(signs: dict[int, tuple[float, str]]) -> bool:
    """Whether the labels leave nothing to guess, as when one is named and the other must answer."""
    unclear = [root for root, (lean, _) in signs.items() if abs(lean) < CLEAR]
    if not unclear:
        return True
    if not any(lean >= CLEAR for lean, _ in signs.values()):
        return False
    if len(unclear) > 1 or any(lean <= -CLEAR for lean, _ in signs.values()):
        return False
    signs[unclear[0]] = -_ROLE_WORD, "answers the interviewer"
    return True


def _are_researchers(signs: dict[int, tuple[float, str]], guessed: list[int]) -> bool:
    """Whether one is labelled as the respondent and a few are not, so that all of those may ask."""
    labelled = [lean for root, (lean, _) in signs.items() if root not in guessed]
    return len(labelled) == 1 and labelled[0] < 0 and len(guessed) <= _MOST_RESEARCHERS


def _add_manners(
    signs: dict[int, tuple[float, str]], found: dict[int, Manner], labels: Sequence[str], file: str
) -> None:
    """Add how each talks. The likelier one of them is to be the interviewer, the less the rest."""
    guessed = [root for root, (lean, _) in signs.items() if abs(lean) < CLEAR]
    are_researchers = _are_researchers(signs, guessed)
    for root in guessed:
        (lean, reason), manner = signs[root], found.get(root, Manner(2 * EVEN, ""))
        odds = manner.odds - EVEN * (are_researchers or len(guessed) == 1 or lean >= _LEADING_WORD)
        odds -= _IN_FILE_NAME * any(len(w) > 2 and w in file for w in name_in(labels[root]).words)
        total = within(odds, MOST_BY_MANNER) + lean
        total = total if abs(lean) >= _LEADING_WORD else within(total, MOST_BY_MANNER)
        evidence = [reason if lean * total > 0 else "", manner.evidence if total > 0 else ""]
        signs[root] = total, ", ".join(filter(None, evidence))
    if are_researchers:
        return
    askers = [root for root in signs if judge(labels[root]).key != "q"]  # the guide is nobody
    leader = max(askers, key=lambda root: signs[root][0])
    taken = _TAKEN * min(max(signs[leader][0], 0), MOST_BY_MANNER)
    for root in guessed:
        is_second = len(signs) > 2 and root in found and found[root].only_asks
        if root != leader and taken and not is_second:
            lean, reason = signs[root]
            lean = max(lean - taken, min(lean, -MOST_BY_MANNER))
            signs[root] = lean, reason if lean > 0 else f"answers {labels[leader]}"
