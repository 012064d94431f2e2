"""Works out which speaker of an imported text each case is, and makes the file that says so."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from acamrit_pipeline import readers
from acamrit_pipeline.readers.formats import imported
from acamrit_pipeline.readers.formats.imported import INDENT, LABELLED, ROLES, SURVEY, TYPED, Known
from acamrit_pipeline.readers.shared.builder import UNKNOWN
from acamrit_pipeline.readers.shared.marks import MARK, with_marks
from acamrit_pipeline.readers.shared.roles import CLEAR
from acamrit_pipeline.readers.sheets.respondents import attribute_name
from acamrit_pipeline.text.transcript import Transcript
from acamrit_tui.export.exchange.model import ROLE_VARIABLE, Case, Exchanged, Source
from acamrit_tui.export.exchange.positions import BOM

_LINE_END = re.compile("\r\n|[\r\n\u2029]")  # the last is Unicode's paragraph separator
_ROLE_NAMES = (attribute_name(ROLE_VARIABLE), "role")


class Share(NamedTuple):
    """Some characters of a source that are one case's."""

    start: int
    stop: int
    case: Case


def digest_of(source: Source) -> str:
    """What a later import knows a text by, whatever has become of its spaces and line endings."""
    words = " ".join(source.text.removeprefix(BOM).split())
    return hashlib.blake2b(words.encode(errors="replace"), digest_size=12).hexdigest()


class Cast:
    """A project's cases, and those of them that have been `found` among its texts' speakers."""

    def __init__(self, project: Exchanged, ids: Mapping[Case, str]) -> None:
        self.found: set[Case] = set()
        self._ids, self._by_name = ids, {case.name: case for case in project.cases if case.name}
        self._of_source: dict[str, list[Case]] = defaultdict(list)
        self._of_selection = {guid: case for case in project.cases for guid in case.selections}
        for case in project.cases:
            for guid in dict.fromkeys(case.sources):
                self._of_source[guid].append(case)

    def file_of(self, source: Source, name: str) -> bytes:
        """A source as it is saved. Raises `InputError` if a reader would refuse its text."""
        text = _tidied(source.text)

        def saved(text: str, layout: str, cases: Mapping[str, Known]) -> bytes:
            whole = imported.with_header(text, digest_of(source), layout, cases)
            return whole.encode(errors="replace")

        if labels := self._own_labels(text):
            known = self._known(source, {label: self._by_name[label] for label in labels}, labels)
            return saved(text, SURVEY if source.is_survey else LABELLED, known)
        shares = self._shares(source)
        transcript = readers.read(saved(text, TYPED, {}), name)
        if len(transcript.speakers) == 1 and _are_apart(shares):
            cases = {share.case.name: share.case for share in shares}
            known = self._known(source, cases, [*cases, UNKNOWN])
            return saved(_labelled(source.text, shares), LABELLED, known)
        cases = self._by_label(transcript) | _by_share(source.text, transcript, shares)
        answering = [own.label for own in transcript.speakers if own.role == "respondent"]
        whole = [own for own in self._of_source[source.guid] if own not in cases.values()]
        whole = [own for own in whole if self._described(own).role != "interviewer"]
        if len(answering) == len(whole) == 1:
            cases.setdefault(answering[0], whole[0])
        elif len(whole) == 1:  # the case is a group or a site, whose values hold for all there
            source.values = whole[0].values | source.values
            self.found.add(whole[0])
        may_answer = [own.label for own in transcript.speakers if own.lean < CLEAR]
        return saved(text, TYPED, self._known(source, cases, may_answer, answering))

    def _own_labels(self, text: str) -> list[str]:
        """The labels of a text that is laid out as we export it, with cases' names; else none."""
        labels: dict[str, None] = {}
        for line in text.split("\n"):
            if label := imported.label_of(line, self._by_name):
                labels[label] = None
            elif line.strip() and not (labels and line[0] == INDENT) and not MARK.fullmatch(line):
                return []
        has_roles = all(ROLE_VARIABLE in self._by_name[label].values for label in labels)
        return list(labels) if has_roles else []

    def _shares(self, source: Source) -> list[Share]:
        own = [s for s in source.selections if s.guid in self._of_selection and s.start < s.stop]
        shares = [Share(s.start, s.stop, self._of_selection[s.guid]) for s in own if s.guid]
        return sorted(shares, key=lambda share: share.start)

    def _by_label(self, transcript: Transcript) -> dict[str, Case]:
        labels = (speaker.label for speaker in transcript.speakers)
        cases = {label: self._by_name[label] for label in labels if label in self._by_name}
        return {label: case for label, case in cases.items() if case.sources or case.values}

    def _known(
        self,
        source: Source,
        cases: Mapping[str, Case],
        others: list[str],
        answering: list[str] | None = None,
    ) -> dict[str, Known]:
        """What is known of each label. The source's own values go to all who may be respondents."""
        self.found.update(cases.values())
        known = {label: Known("", "", {}) for label in others}
        known |= {label: self._described(case) for label, case in cases.items()}
        values = {attribute_name(name): value for name, value in source.values.items()}
        for label in others if answering is None else answering or others:
            if known[label].role != "interviewer":
                known[label].attributes.update(values)
        return known

    def _described(self, case: Case) -> Known:
        values = {attribute_name(name): value for name, value in case.values.items()}
        name = next((own for own in _ROLE_NAMES if values.get(own, "").lower() in ROLES), "")
        return Known(self._ids[case], values.pop(name).lower() if name else "", values)


def _tidied(text: str) -> str:
    return _LINE_END.sub("\n", text.removeprefix(BOM)).replace("\0", "")


def _are_apart(shares: list[Share]) -> bool:
    """Whether they share a text out among several named cases, as speakers do."""
    names = {share.case.name for share in shares}
    is_tidy = all(one.stop <= other.start for one, other in pairwise(shares))
    return len(names) > 1 and "" not in names and is_tidy


def _labelled(text: str, shares: list[Share]) -> str:
    """A text that has no labels, with a case's name before each share of it."""
    turns, done = [], 0
    for start, stop, case in shares:
        turns += [(UNKNOWN, text[done:start]), (case.name, text[start:stop])]
        done = stop
    turns.append((UNKNOWN, text[done:]))
    said = ((label, with_marks(_tidied(own).strip())) for label, own in turns)
    return "".join(
        f"{label}: " + own.replace("\n", "\n" + INDENT) + "\n" for label, own in said if own
    )


def _by_share(text: str, transcript: Transcript, shares: list[Share]) -> dict[str, Case]:
    """The case of each speaker who has most of that case's share of a text, if it is only one."""
    line_starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    turns = sorted(transcript.turns, key=lambda turn: turn.line)
    lines = (turn.line - 1 - imported.BARE_HEADER for turn in turns)
    starts = [line_starts[min(max(line, 0), len(line_starts) - 1)] for line in lines]
    stops = [*starts[1:], len(text)]
    sizes: dict[Case, Counter[int]] = defaultdict(Counter)
    for start, stop, case in shares:
        for n in range(max(bisect_right(starts, start) - 1, 0), bisect_right(starts, stop)):
            sizes[case][turns[n].speaker] += min(stop, stops[n]) - max(start, starts[n])
    claims: dict[str, list[Case]] = defaultdict(list)
    for case, own in sizes.items():
        claims[transcript.speakers[own.most_common(1)[0][0]].label].append(case)
    return {label: cases[0] for label, cases in claims.items() if len(cases) == 1}
