"""Decides who the interviewers are, from what all of a project's files show together.

A name or a telling label has one role everywhere, save in a file that is clear about it. A code
that a tool hands out, such as `Speaker 1`, may be someone else in each file.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log2
from statistics import fmean

from acamrit_pipeline.readers.shared.labels import is_declared_id, judge
from acamrit_pipeline.readers.shared.manner import EVEN, within
from acamrit_pipeline.readers.shared.roles import CLEAR, MOST_BY_MANNER
from acamrit_pipeline.readers.shared.variants import Name, fullest, name_in
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Role
from acamrit_tui.semstat.tables.wording import plural

_PLAIN = 3.0  # a lean, by manner alone, that outweighs other files if nobody else fits the role
_RECURRING = 1.5  # is added for each doubling of the interviews in which one meets new people
_EVERYWHERE, _MOST_FOR_RECURRING = 3.0, 7.0  # the first is added for being in every interview
_MOST_FOR_A_CODE = 1.5
_LITTLE, _NEARLY_ALL = 0.04, 0.9  # of the answering in one interview
_MOST_IN_A_CAST = 100
_MOST_HOSTS = 200  # full names against which short ones are tried


@dataclass(slots=True)
class Appearance:
    """One person in one interview, under whichever labels."""

    label: str  # the fullest, as it was typed
    name: str
    words: int
    lean: float
    role: Role
    reason: str
    is_told: bool  # the settings give the role

    @property
    def is_clear(self) -> bool:
        return self.is_told or abs(self.lean) >= CLEAR

    @property
    def is_guide(self) -> bool:
        return judge(self.label).key == "q"


def decide_roles(interviews: Sequence[Sequence[Appearance]]) -> None:
    """Change the roles that the rest of the project tells against, and fill in short names."""
    everyone = [own for cast in interviews for own in cast]
    _fill_in_names(everyone)
    if all(own.is_clear for own in everyone):
        return
    odds = _odds(interviews)
    for cast in interviews:
        for own in cast:
            if not own.is_clear and (found := odds.get(_who(own))):
                _follow_project(own, *found, is_alone=len(cast) == 1)
        _keep_both_sides(cast)
    _find_crew(interviews)
    dialogues = [cast for cast in interviews if len(cast) > 1]
    unled = [cast for cast in dialogues if not any(own.role == "interviewer" for own in cast)]
    for cast in unled if 2 * len(unled) < len(dialogues) else ():
        likeliest = max(cast, key=lambda own: own.lean)
        is_known = not is_code(likeliest) and odds.get(_who(likeliest), (0, 0))[1] > 1
        if likeliest.lean > EVEN and not is_known and not any(own.is_told for own in cast):
            likeliest.role = "interviewer"
            likeliest.reason = "the likeliest here, and most of the files have an interviewer"


def is_code(own: Appearance) -> bool:
    """Whether a label was handed out in order, as `Speaker 2` and `B` are."""
    return not own.name and _is_handed_out(own.label)


@lru_cache(4096)
def _is_handed_out(label: str) -> bool:
    key, kind, _ = judge(label)
    stem = key.rstrip("0123456789")
    is_counted = stem != key and (not stem or stem in keys("labels", "anonymous"))
    return (is_counted and not is_declared_id(label)) or kind == "unknown" or key in ("a", "b", "c")


def _who(own: Appearance) -> Hashable:
    return name_in(own.name or own.label).words or key_of(own.label)


def _fill_in_names(everyone: Sequence[Appearance]) -> None:
    """`Marsh` or `JM` is the `Jo Marsh` who interviews in other files, unless they answer."""
    hosts = Counter(own.name for own in everyone if own.lean > 0 and " " in own.name)
    spellings = sorted(hosts, key=lambda name: (-hosts[name], name))[:_MOST_HOSTS]
    names = [name_in(name) for name in spellings]
    found: dict[Name, int | None] = {}
    for own in everyone if names else ():
        if own.lean > EVEN - 1 and (short := name_in(own.name or own.label)).words:
            best = found[short] = found[short] if short in found else fullest(short, names)
            own.name = own.name if best is None else spellings[best]


def _odds(interviews: Iterable[Sequence[Appearance]]) -> dict[Hashable, tuple[float, int]]:
    """For each name or label, the log odds that it is an interviewer's, and its interviews."""
    casts = [[(_who(own), own) for own in cast] for cast in interviews if len(cast) > 1]
    leans: dict[Hashable, list[float]] = defaultdict(list)
    for cast in casts:
        for who, own in cast:
            leans[who].append(within(own.lean, CLEAR))
    novelty: dict[Hashable, float] = defaultdict(float)
    for cast in casts:
        for who, own in cast if len(cast) <= _MOST_IN_A_CAST else ():
            if (times := len(leans[who])) > 1 and not is_code(own):
                others = [(o, len(leans[w])) for w, o in cast if w != who]
                novelty[who] += _share_of_newcomers(own, times, others) / times
    odds = {}
    for who, own_leans in leans.items():
        times = len(own_leans)
        recurring = _RECURRING * log2(times) + _EVERYWHERE * (times - 1) / len(casts)
        odds[who] = (
            fmean(own_leans) + min(recurring, _MOST_FOR_RECURRING) * novelty[who] ** 2,
            times,
        )
    return odds


def _share_of_newcomers(own: Appearance, times: int, others: list[tuple[Appearance, int]]) -> float:
    """How much of an interview's answering is by people who are in hardly any other.

    Beside a plain interviewer, a regular is a host only to one main guest, and not to a class.
    """
    answering = [(other, seen) for other, seen in others if other.lean <= 0]
    new = [other.words for other, seen in answering if is_code(other) or seen <= 1 + times // 10]
    total = sum(other.words for other, _ in answering)
    if any(other.lean >= CLEAR and not other.is_guide for other, _ in others):
        return max(new, default=0) / max(total + own.words, 1)
    return sum(new) / max(total, 1)


def _follow_project(own: Appearance, odds: float, times: int, *, is_alone: bool) -> None:
    if is_code(own):
        if is_alone or times == 1:
            return
        odds = own.lean + within(odds / 2, _MOST_FOR_A_CODE)
    role: Role = "interviewer" if odds > 0 else "respondent"
    if role != own.role:
        own.role, own.reason = role, f"by all of their {plural(times, 'interview')} together"


def _find_crew(interviews: Sequence[Sequence[Appearance]]) -> None:
    """Someone named who says next to nothing, beside one narrator after another, is no narrator."""
    asides: dict[Hashable, list[tuple[Appearance, Hashable]]] = defaultdict(list)
    speaking = set()
    for cast in interviews:
        answering = sorted(
            (own for own in cast if own.role == "respondent"), key=lambda o: -o.words
        )
        total = sum(own.words for own in answering)
        for own in answering:
            is_aside = own.words < _LITTLE * total and answering[0].words > _NEARLY_ALL * total
            if is_aside and not own.is_clear and name_in(own.name or own.label).words:
                asides[_who(own)].append((own, _who(answering[0])))
            else:
                speaking.add(_who(own))
    for who, found in asides.items():
        if who not in speaking and len({narrator for _, narrator in found}) > 1:
            for own, _ in found:
                own.role, own.reason = (
                    "interviewer",
                    "says little, beside one respondent after another",
                )


def _keep_both_sides(cast: Sequence[Appearance]) -> None:
    """Where the project's choice leaves nobody to answer or to ask, the interview's own stands."""
    guessed = [own for own in cast if not own.is_clear]
    if len(cast) < 2 or not guessed:
        return
    if all(own.role == "interviewer" for own in cast):
        own = min(guessed, key=lambda own: own.lean)
        has_asker = any(other.is_clear and not other.is_guide for other in cast)
        if has_asker or is_code(own) or own.lean <= -MOST_BY_MANNER:
            own.role, own.reason = "respondent", "answers the interviewer here"
    elif all(own.role == "respondent" for own in cast):
        own = max(guessed, key=lambda own: own.lean)
        if own.lean >= _PLAIN:
            own.role, own.reason = "interviewer", "plainly asks the questions here"
