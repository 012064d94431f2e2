"""The lines above the talk: where they end, and what they say of the speakers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from acamrit_pipeline.readers.shared.checks import COMMON_WORDS
from acamrit_pipeline.readers.shared.labels import ASIDE, STOCK, is_name, judge
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.readers.shared.variants import fullest, is_short_for, name_in
from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.typed.lines import SENTENCE_END, SHORT, Line
from acamrit_pipeline.readers.typed.particulars import field_name, roster_entry
from acamrit_pipeline.readers.typed.words import is_given_name, is_numbered_case
from acamrit_pipeline.text.transcript import Role, Speaker

_NEAR_TOP, _TOP = 60, 600  # lines; a header goes past the first only above much more talk
_MOST_STRAYS = 6  # labels that are used once, such as `Abstract`, between a header's fields
_MOST_BEFORE_FIELDS = 2  # lines that seem to be turns, such as a title with a name in it
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = rf"\d+[-/.]\d+[-/.]\d+|\d+(?:st|nd|rd|th)? {_MONTH},? \d{{4}}|{_MONTH} \d+\w*, \d{{4}}"
_TITLE = re.compile(
    rf"(?:[\w-]+ ){{0,3}}(?:interview|transcript|focus group)\b|(?:\w+day,? )?(?:{_DATE})",
    re.IGNORECASE,
)
_LEGEND = re.compile(
    r"(?P<label>\w{1,12}) ?(?P<sign>=|:|[–-] )\s*(?P<meaning>\w.{0,60}|[^=]{1,60}=.*)"
)
_NAME = r"((?:[A-Z][\w'’-]*\.? ){1,3}[A-Z][\w'’-]+)"
_IN_PROSE: list[tuple[Role, re.Pattern[str]]] = [
    (
        "interviewer",
        re.compile(
            rf"(?i:(?:conduct|interview|moderat|facilitat|host)ed by) {_NAME}(?: and {_NAME})?"
        ),
    ),
    ("respondent", re.compile(rf"(?i:interview (?:with|of)|oral history of) {_NAME}")),
]
_WITH_ROLE = re.compile(r"((?:[A-Z][\w'’-]* ){0,2}[A-Z][\w'’-]*) \((\w{4,12})\)")
_WITH_INITIALS = re.compile(
    r"(?:^|[,;&/]| and )((?:(?! and )[^,;&/(])++)\(([A-Z]+)\)"
)  # `Jo (JAM)`
_KEYED = re.compile(r"\b(\w{1,4}) ?= ?(\w[\w ]{2,30})(?=[,;.)]|$)")  # `R = researcher, N = nurse`
_BROKEN = re.compile(r"(?<= by)\n|(?<=\band)\n|\n(?=and\b)", re.IGNORECASE)  # amid a list of names
_SPOKEN = frozenset(entries("english", "spoken")) | {"I", "I'm", "I've"}
_DASHED = re.compile(r"([A-Za-z ]{2,30}?) ?[-–—] (.+)")  # `Age - 34`
_BETWEEN_NAMES = re.compile(r"[,;&/]| and | [-–] ")


def header_length(lines: Sequence[Line]) -> int:
    """How many lines at the top are titles and fields, `Interviewer: Ann Lee` among them."""
    if len(lines) < 2 or (lines[0].label and lines[0].text.endswith(("?", "!"))):
        return 0
    counts = Counter(line.key for line in lines if line.label)
    has_labels = any(line.is_turn for line in lines)
    top = lines[: max(_NEAR_TOP, min(len(lines) // 2, _TOP))]
    length = max(_above_fields(top, counts), _through_fields(top, counts)) if has_labels else 0
    strays, seen = 0, set[str]()
    for index, line in enumerate(top[length:], length):
        is_again = line.style == "colon" and line.key in seen and line.kind != "field"
        if line.timed or (is_again and not names_someone(line)):
            break
        below = lines[min(index + 1, len(lines) - 1)]
        is_field = _is_field(line, below, counts[line.key], index == length > 0, has_labels)
        is_caption = index == 0 and _is_caption(line, lines)
        is_heading = is_caption or (is_title(line) and not strays)
        if is_field or is_heading or (has_labels and _is_legend(line)):
            length = index + 1 + (is_field and not line.text and not below.is_turn)
            seen.add(line.key)
        elif index < length:
            continue
        elif not has_labels or counts[line.key] > 1 or line.kind in STOCK or strays > _MOST_STRAYS:
            break
        else:
            strays += line.is_turn
    return length if length < len(lines) else 0


def _above_fields(lines: Sequence[Line], counts: Counter[str]) -> int:
    """How many lines stand above the last two fields running that come before any exchange.

    Whatever they are, they are not talk, even if one starts with a speaker's name and a colon.
    """
    length, turns, was_field = 0, 0, False
    for index, line in enumerate(lines):
        is_field = line.style == "colon" and (line.kind == "field" or names_someone(line))
        if is_field and was_field and turns:
            length = index - 1
        turns += bool(line.label) and not is_field and (counts[line.key] > 1 or line.kind in STOCK)
        if turns > _MOST_BEFORE_FIELDS or line.timed:
            break
        was_field = is_field
    return length


def _through_fields(lines: Sequence[Line], counts: Counter[str]) -> int:
    """How many lines stand down to the last field above anyone who speaks again or at length."""
    length = 0
    for index, line in enumerate(lines):
        if line.kind == "field" and line.style == "colon" and line.text:
            length = index + 1
        elif line.timed or (line.label and _is_said(line, counts[line.key])):
            return length
    return 0


def _is_said(line: Line, uses: int) -> bool:
    return (uses > 1 and not names_someone(line)) or len(line.text) > SHORT or asks(line.text)


def is_title(line: Line) -> bool:
    text = line.whole
    if len(text) > SHORT or text.endswith((*SENTENCE_END, ",")) or line.timed:
        return False
    if line.kind in STOCK:
        return False
    is_spoken = text.startswith(("I ", "My ", "The ", "the ", "So ", "We ")) or text[:1].islower()
    return not is_spoken and bool(_TITLE.match(text))


def _is_caption(line: Line, lines: Sequence[Line]) -> bool:
    """Whether a first line heads fields, or is like `P1 - day 2` where P1's turns have a colon."""
    is_brief = len(line.whole) < SHORT and not line.whole.endswith(SENTENCE_END)
    if is_brief and lines[1].kind == "field" and not line.is_turn:
        return True
    is_code = line.style in ("alone", "space") and judge(line.whole).kind in ("respondent", "code")
    if is_brief and (is_code or is_numbered_case(line.whole)):
        word = line.whole.partition(" ")[0].rstrip("0123456789")
        alike = (own for own in lines[1:_NEAR_TOP] if own.label and own.style == line.style)
        return not any(own.label.startswith(word) for own in alike)  # or it is a label among them
    if not is_brief or line.style not in ("loose", "space") or line.kind == "interviewer":
        return False
    return any(other.key == line.key and other.is_turn for other in lines[:_NEAR_TOP])


def _is_legend(line: Line) -> bool:
    """Whether this explains a label: `I = Ann Lee`, `R: Respondent`, `P1 (F, 34)`."""
    if line.whole.endswith(SENTENCE_END) and "=" not in line.whole:
        return False
    if len(line.whole) < SHORT and "age" in roster_entry(line.whole)[1]:
        return not line.whole.endswith(SENTENCE_END) and _SPOKEN.isdisjoint(line.whole.split()[1:])
    found = _LEGEND.fullmatch(line.whole)
    if not found or found["sign"] == "=":
        return bool(found)
    meaning = _BETWEEN_NAMES.split(found["meaning"])[0].strip()
    is_role = len(meaning) > 7 and judge(meaning).kind in ("interviewer", "respondent")
    is_full = " " in meaning and is_short_for(name_in(found["label"]), name_in(meaning))
    return (is_role or is_full) and not line.whole.endswith(SENTENCE_END)


def _is_field(line: Line, below: Line, uses: int, is_in_header: bool, has_labels: bool) -> bool:
    if line.style not in ("colon", "tab") and not (is_in_header and line.style == "loose"):
        return False
    if line.kind == "field":
        is_value = not line.text.endswith(SENTENCE_END) or line.text.count(" ") < 3
        return has_labels or (is_value and len(line.text) <= SHORT)
    if not line.text:  # its value is on the next line, or it heads a list
        return line.kind in STOCK and " " in below.whole and below.kind == "name" and not below.text
    if len(line.text) > SHORT or line.text.endswith(SENTENCE_END):
        return False
    if names_someone(line):
        return True
    words = line.text.lower().split()
    if uses == 1 and line.kind not in STOCK:
        return is_in_header and len(words) <= 8
    is_particulars = "," in line.text or any(map(str.isdigit, line.text))  # `P1: female, 34`
    return is_in_header and is_particulars and COMMON_WORDS.isdisjoint(words)


def names_someone(line: Line) -> bool:
    """Whether this is like `Interviewer: Ann Lee` or `Participant: P07`, and so may be no turn."""
    if line.kind not in STOCK or not (len(line.label) > 5 or line.label.upper() in ("ID", "HOST")):
        return False
    if not line.text or len(line.text) > SHORT or line.text.endswith(SENTENCE_END):
        return False
    if line.text.endswith(",") or not _SPOKEN.isdisjoint(line.text.replace("’", "'").split()):
        return False  # a turn that goes on in the next line
    first = _BETWEEN_NAMES.split(ASIDE.sub("", line.text))[0].strip()
    if first.count(" ") > 4:
        return key_of(line.label) == "subject"
    value = judge(first)
    is_id = value.kind in STOCK or line.text.isdigit()
    return is_id or value.kind == "name" or key_of(line.label) == "subject"


@dataclass
class Header:
    """What the lines above an interview say of the people in it."""

    roles: dict[str, Role] = field(default_factory=dict)  # by name or label
    meanings: dict[str, str] = field(default_factory=dict)  # a label's key to the name it is for
    roster: dict[str, dict[str, str]] = field(default_factory=dict)  # attributes, by label's key
    id: str = ""  # these two are the respondent's
    attributes: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)  # others, if they head no speaker's name

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Header:
        header = cls()
        prose = _BROKEN.sub(" ", "\n".join(line.whole for line in lines[:_TOP]))
        for name, word in _WITH_ROLE.findall(prose):
            if (kind := judge(word).kind) == "interviewer" or kind == "respondent":
                header.roles[name] = kind
        for role, pattern in _IN_PROSE:
            names = (name for found in pattern.finditer(prose) for name in found.groups(""))
            header.roles |= {name: role for name in names if judge(name).kind == "name"}
        for line in lines[:_TOP]:
            for label, meaning in _KEYED.findall(line.whole):
                header._take(label, meaning)
        for line, below in zip(lines[:_TOP], [*lines[1:], None]):
            heading, *rest = re.split(r"[:\t=]", line.whole, maxsplit=1)
            dashed = None if rest else _DASHED.fullmatch(line.whole)
            if dashed and judge(dashed[1]).kind == "field":
                heading, *rest = dashed.groups()
            value = "".join(rest).strip(" \t\"'")
            if rest and not value and below and not below.is_turn:
                value = below.whole
            key, about = roster_entry(line.whole)
            if about:
                header.roster[key] = about
            if value:
                header._take(heading.strip(), value)
        return header

    def _take(self, heading: str, value: str) -> None:
        key, kind = key_of(heading), judge(heading).kind
        stem = key.rstrip("0123456789")
        parts = [part.strip() for part in _BETWEEN_NAMES.split(ASIDE.sub("", value))]
        if key in keys("matter", "person"):
            self.attributes[heading.lower()] = value
        elif key in keys("matter", "birth") and (year := re.search(r"\d{4}", value)):
            self.attributes["year of birth"] = year[0]
        elif key in keys("matter", "id"):
            self.id = value
        elif len(key) == 1 and (role := judge(value).kind) in ("interviewer", "respondent"):
            self.roles[heading] = "interviewer" if role == "interviewer" else "respondent"
        elif kind == "interviewer" or stem in keys("matter", "asked_by"):
            self._name("interviewer", parts, value)
        elif kind == "respondent" or key in keys("matter", "name"):
            self._name("respondent", parts[:1] if "," in value else parts, value)
            is_id = judge(parts[0]).kind in STOCK and parts[0][-1].isdigit()
            if is_id and stem == key:
                self.id = self.id or parts[0]
        elif key == "interview" and is_given_name(value):
            self._name("respondent", parts[:1], value)
        elif kind == "field":
            if name := field_name(heading, value):
                self.fields[name] = value
        else:  # `JM = Jo Marsh, interviewer`, or `Jo Marsh: Interviewer`
            for word in re.findall(r"\w{8,12}", value):
                if (role := judge(word).kind) == "interviewer" or role == "respondent":
                    self.roles[heading] = role
            if " " in parts[0] and judge(parts[0]).name:
                self.meanings[key] = parts[0]
            if heading not in self.roles and (name := field_name(heading, value)):
                self.fields[name] = value

    def _name(self, role: Role, parts: Sequence[str], value: str) -> None:
        names = [part for part in parts if judge(part).kind == "name"]
        self.roles |= dict.fromkeys(names, role)
        for name, initials in _WITH_INITIALS.findall(value):
            if name.strip() in names:
                self.meanings[key_of(initials)] = name.strip()

    def name_speakers(self, speakers: Sequence[Speaker]) -> None:
        """Give a role and a full name to each speaker whom the header names."""
        named = list(self.roles)
        names = [name_in(name) for name in named]
        for speaker in speakers:
            label = bare_label(speaker.label, speaker.part)
            self.fields.pop(label.lower(), None)
            speaker.attributes = self._listed(label) | speaker.attributes
            if judge(label).kind in ("interviewer", "respondent") and len(label) > 1:
                continue
            speaker.name = self.meanings.get(key_of(label), speaker.name)
            best = fullest(name_in(speaker.name or label), names)
            name = next((n for n in named if key_of(n) == key_of(label)), None)
            if name := name or (None if best is None else named[best]):
                if name_in(label).title and not name_in(name).title and _is_used(name, speakers):
                    continue  # `Mrs Lee`, beside the `Lee` who is meant
                speaker.role, speaker.reason = self.roles[name], "named as such above the talk"
                speaker.name = max(speaker.name, judge(name).name, key=len)

    def _listed(self, label: str) -> dict[str, str]:
        """What the roster says of a speaker. It may give `R2` as `2`, which is kept as `P2`."""
        key, kind, _ = judge(label)
        number = key.lstrip(ascii_lowercase) if kind == "respondent" else ""
        return self.roster.get(key) or (self.roster.get(f"p{number}", {}) if number else {})

    def describe_respondent(self, speakers: Sequence[Speaker]) -> None:
        """Give the id, name and attributes to the one respondent whom they can be about."""
        answering = [s for s in speakers if s.role == "respondent" and not s.same_as]
        answering.sort(key=lambda speaker: speaker.lean)
        if not answering or (answering[1:] and answering[1].lean - answering[0].lean < 2):
            return
        speaker = answering[0]
        speaker.attributes |= self.fields | self.attributes
        speaker.declared_id = self.id or speaker.declared_id
        names = [name for name, role in self.roles.items() if role == "respondent"]
        if names and is_name(names[-1]) and (len(answering) == 1 and not speaker.name):
            speaker.name = names[-1]


def _is_used(name: str, speakers: Sequence[Speaker]) -> bool:
    """Whether a label with no title is this name's."""
    labels = (name_in(bare_label(speaker.label, speaker.part)) for speaker in speakers)
    return any(not label.title and is_short_for(label, name_in(name)) for label in labels)
