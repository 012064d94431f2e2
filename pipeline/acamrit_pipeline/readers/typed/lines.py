"""Splits a typed line into time stamp, label and text, and settles which labels are real.

A line alone cannot show whether `Price: fine` has a speaker called Price, so `split` only
proposes a label, and `settle` decides from the whole file.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import nan
from typing import Literal

from acamrit_pipeline.readers.shared.labels import STOCK, Kind, Label, judge
from acamrit_pipeline.readers.shared.times import STAMP, seconds
from acamrit_pipeline.readers.shared.variants import is_short_for, name_in
from acamrit_pipeline.readers.typed.words import is_numbered_case, is_ordinary

SHORT = 120  # characters; a longer line is no title, field or footer
SENTENCE_END = (".", "?", "!", "…")
_HABIT = 6  # times as often as any other way

# How a label is set off: `Ann: text`, `Ann  0:04`, `Ann<tab>text`, `Ann - text` or `[Ann] text`,
# `MOD text`, or on a line of its own.
Style = Literal["", "colon", "header", "tab", "loose", "space", "alone"]

_TIMES = rf"[\[(#]?(?P<start>{STAMP})(?: ?(?:-{{1,2}}>|[-–,]) ?(?P<end>{STAMP}))?(?:-\d#|[\])])?"
_LEADING_TIMES = re.compile(rf"{_TIMES}(?::|\s[-–|])?(?:\s+|$|(?<=[\])]))")
_MAY_START_LOG = frozenset("[(s0123456789")
_SPAN = r"(\d{1,6}\.\d{1,3})s?"
_SECONDS = re.compile(rf"(?:\[ ?|start=){_SPAN}(?: ?-{{1,2}}>? ?| stop=){_SPAN}\]?:?\s*")
_DAY, _CLOCK = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]", r"\d\d?:\d\d(?::\d\d)?"
_HALF_DAY = r"\s?[AaPp]\.?[Mm]\.?"
_LOGGED = re.compile(
    rf"[\[(]?(?:{_DAY}{_CLOCK}(?:{_HALF_DAY})?|{_CLOCK}{_HALF_DAY})[\])]?(?: -)?\s+"
)
_STYLES: list[tuple[Style, re.Pattern[str]]] = [
    ("colon", re.compile(r"(?P<label>[^:：\t]{1,80}+)\t?[:：](?!//|(?<=\d:)\d)[-–]?\s*")),
    ("header", re.compile(rf"(?P<label>[^:：]{{1,80}}?)(?:\s[-–|•])?\s{{1,20}}{_TIMES}\s?:?$")),
    ("colon", re.compile(rf"(?P<label>[^:：]{{1,80}}?)\s{{0,9}}{_TIMES}\s?:\s+")),
    ("loose", re.compile(rf"(?P<label>[\w.'’ -]{{1,40}}+)(?=\[){_TIMES}\s+")),
    ("tab", re.compile(r"(?P<label>[^\t]{1,80}+)\t\s*")),
    ("tab", re.compile(r"(?P<label>\S{1,20}+(?: \S{1,20}+)?)(?<![.?!,]) {3,}+")),
    ("loose", re.compile(r"[\[<{(](?P<label>[^\[\]<>{}()]{1,40})[\]>})]\s*")),
    ("loose", re.compile(r"(?P<label>[QAIRPMF]\d{0,3}|[A-Z]\d{1,3})[.)]\s+")),
    ("loose", re.compile(r"(?P<label>[\w.]{1,20}+(?: [\w.]{1,20}+)?)(?: ?[–—;>] ?| - |- )\s*")),
    (
        "space",
        re.compile(r"(?P<label>[A-Z]{2,12}[ _]?\d{1,3}|[A-Z]{3,12}|[A-Z]\d{1,3})\s+(?=[^\s=])"),
    ),
    ("space", re.compile(r"(?P<label>[QAIR]) (?=[A-Z\d\[(])")),
    ("alone", re.compile(r"(?P<label>.{1,40})(?<![.?!,…])$")),
]
# Most wrapped lines start so and have none of these, and need not be tried against each style.
_PLAIN_PROSE = re.compile(r"[A-Z]?[a-z'’,]++ [^-–—;>]{38}")
_MAY_END_LABEL = re.compile(r"[:：\t*]| {3}")
_PLAIN_HEAD, _PLAIN_LABEL = 40, re.compile(r"[A-Za-z]\w*+(?: \w++){0,2}")
_BULLET = re.compile(r"(?:>>?|[-•*–])\s+")
_DECORATED = frozenset("#>-•*–_")
_EMPHASIS = re.compile(r"(\*{1,3}|__?)(?=[^\s*_])([^*\n]{1,4000}?)(?<=[^\s*_])\1(?![^\W_])")
_SAME_SPEAKER = re.compile(
    r"\s?\((?:cont(?:'d|’d|inued|\.)?|[a-z]+ing(?: .+)?|laughs|to .+)\)$", re.I
)
_BOLD_LABEL = re.compile(r"\*\*([^*:]{1,40})\*\* +(?=[A-Z])")
_JOINT = re.compile(r" ?[&/+] ?| and ")


@dataclass(slots=True)
class Line:
    """A line of a typed transcript, split into time stamp, label and text."""

    number: int
    whole: str  # less any time stamp in front
    text: str  # less the label too
    label: str = ""
    style: Style = ""
    start: float = nan
    end: float = nan
    heading: bool = False
    listed: bool = False  # it had a bullet
    emphasised: bool = False  # all of it was bold or italic
    key: str = ""  # these two are as `judge` gives them for the label
    kind: Kind = "prose"

    @property
    def timed(self) -> bool:
        return self.start == self.start

    @property
    def is_turn(self) -> bool:
        """Whether it has a label of a style that prose seldom falls into."""
        return self.style in ("colon", "header", "tab") and self.kind != "field"

    def relabel(self, label: str, text: str) -> None:
        self.label, self.text, self.heading = label, text, False
        self.key, self.kind, _ = judge(label)

    def unlabel(self) -> None:
        self.text, self.label, self.style, self.key, self.kind = self.whole, "", "", "", "prose"


def split(number: int, text: str) -> Line:
    """A stripped line, with what may be its label.

    >>> line = split(1, "[00:01:46] **Ann:** Yes.")
    >>> line.start, line.label, line.text
    (106.0, 'Ann', 'Yes.')
    """
    head, colon, said = text[:_PLAIN_HEAD].partition(": ")
    if colon and said[:1].isalpha() and (judged := _plain_label(head)):
        return Line(
            number, text, text[len(head) + 2 :], head, "colon", key=judged.key, kind=judged.kind
        )
    line = Line(number, text, text)
    if len(text) > 40 and _PLAIN_PROSE.match(text) and not _MAY_END_LABEL.search(text):
        return line
    if text[0] in _DECORATED or "**" in text:
        _undecorate(line)
    if line.text[:1] in _MAY_START_LOG:
        _take_log_time(line)
    _take_times(line)
    line.whole = line.text
    for style, pattern in _STYLES:
        if (match := pattern.match(line.text)) and _take_label(line, style, match):
            break
    return line


@lru_cache(1024)
def _plain_label(head: str) -> Label | None:
    """What `Ann Lee` or `P2` is before a colon. Most lines start so, and need no other test."""
    is_plain = _PLAIN_LABEL.fullmatch(head) and judge(head).kind not in ("prose", "other")
    return judge(head) if is_plain else None


def _undecorate(line: Line) -> None:
    """Remove Markdown's signs for a heading, a bullet, a quotation and emphasis."""
    text = line.text
    if (title := text.lstrip("#")) != text and title.startswith(" "):
        line.heading, text = True, title.lstrip()
    if bullet := _BULLET.match(text):
        line.listed, text = True, text[bullet.end() :]
    if "**" in text or text.startswith(("*", "_")):
        if (bold := _BOLD_LABEL.match(text)) and judge(bold[1]).kind in (*STOCK, "name"):
            text = f"{bold[1]}\t{text[bold.end() :]}"
        line.emphasised = bool(_EMPHASIS.fullmatch(text))
        text = _EMPHASIS.sub(r"\2", re.sub(r"(?<=:) (?=\*\*)", "", text, count=1))
    line.text = text


def _take_log_time(line: Line) -> None:
    """Move a chat's date and time of day, or a program's seconds, from in front of a label."""
    if found := _SECONDS.match(line.text):
        line.start, line.end = float(found[1]), float(found[2])
        line.text = line.text[found.end() :]
    elif found := _LOGGED.match(line.text):
        rest = line.text[found.end() :]
        line.text = rest if _STYLES[0][1].match(rest) else line.text


def _take_times(line: Line) -> None:
    """Move a time stamp from the front of the text. `10:30 suits me` has none."""
    times = _LEADING_TIMES.match(line.text)
    if not times:
        return
    rest = line.text[times.end() :]
    is_clock = line.text[0].isdigit() and times["start"].count(":") == 1 and ">" not in times[0]
    if is_clock and rest and "\t" not in times[0] and not _has_label(rest, times[0]):
        return
    line.text = rest
    if not line.timed:
        line.start, line.end = seconds(times["start"]), seconds(times["end"])


def _has_label(text: str, stamp: str) -> bool:
    """Whether a speaker follows a time: `0:04 Ann: text`, `0:04 - Ann` or `0:04 Speaker 1`."""
    if match := _STYLES[0][1].match(text):
        return judge(match["label"].strip()).kind not in ("prose", "other")
    kind = "prose" if text.endswith((".", "?", "!")) else judge(text).kind
    return kind in STOCK or (kind == "name" and stamp.rstrip()[-1] in "-–|")


def _take_label(line: Line, style: Style, match: re.Match[str]) -> bool:
    label = match["label"].strip()
    if label.startswith(("[", "<", "(")) and label.endswith(("]", ">", ")")):
        if style == "alone":
            return False
        label = label[1:-1].strip()
    if label.endswith(")"):
        label = _SAME_SPEAKER.sub("", label)
    if label.startswith("From ") and " to " in label:  # Zoom's chat
        label = label[5:].partition(" to ")[0]
    key, kind, _ = judge(label)
    both = _JOINT.split(label) if kind in ("prose", "other") and style == "colon" else ()
    if len(both) > 1 and all(judge(one).kind in (*STOCK, "name") for one in both):
        label = both[0]  # what two say together is counted once
        key, kind, _ = judge(label)
    if kind == "prose":
        return False
    line.key, line.kind = key, kind
    line.label, line.style, line.text = " ".join(label.split()), style, line.text[match.end() :]
    if match.lastgroup != "label":
        line.start, line.end = seconds(match["start"]), seconds(match["end"])
    elif line.text[5:6] or line.text[:1] in ("[", "("):  # `Ann: 10:30` may be her answer
        _take_times(line)
    return True


def settle(lines: Sequence[Line]) -> None:
    """Take back each proposed label that the file as a whole does not bear out."""
    _keep_to_own_lines(lines)
    proposed: dict[Style, list[Line]] = {}
    for line in lines:
        if line.kind == "field":
            line.unlabel()
        elif line.label:
            proposed.setdefault(line.style, []).append(line)
    spoken = sum(1 for line in lines if line.whole)
    firm = proposed.pop("colon", []) + proposed.pop("header", [])
    speakers = _firm_speakers(firm, spoken)
    firm_lines = sum(line.key in speakers for line in firm)
    speakers -= _mid_sentence(lines, firm)
    for line in firm:
        if line.key not in speakers:
            _take_back(line)
    for style, group in proposed.items():
        own = _loose_speakers(group, style, spoken) if len(group) > firm_lines else set()
        for line in group:
            if line.key not in own and not (line.key in speakers and _is_slip(line)):
                _take_back(line)


def _keep_to_own_lines(lines: Sequence[Line]) -> None:
    """Where labels have lines of their own, a rare one that has not is talk: `Rocky: Part Two`."""
    apart = [line for line in lines if line.is_turn and not line.text]
    if len(apart) < _HABIT:
        return
    inline = [line for line in lines if line.is_turn and line.text and line.kind not in STOCK]
    if len(inline) * _HABIT <= len(apart):
        speakers = {line.key for line in apart}
        for line in inline:
            if line.key not in speakers and not line.timed:
                line.unlabel()


def _mid_sentence(lines: Sequence[Line], firm: Sequence[Line]) -> set[str]:
    """The keys of labels that stand once, in a wrapped sentence: `I saw / Rocky: Part Two`."""
    counts = Counter(line.key for line in firm)
    lone = {line.key for line in firm if counts[line.key] == 1 and line.kind not in STOCK}
    if not lone or len(firm) < _HABIT * (len(lone) + 2):
        return set()
    broken = [b for a, b in pairwise(lines) if b.is_turn and a.text[-1:].isalpha()]
    return lone & {line.key for line in broken} if len(broken) * _HABIT < len(firm) else set()


def _take_back(line: Line) -> None:
    if line.style == "header":
        line.start = line.end = nan
    line.unlabel()


def _is_slip(line: Line) -> bool:
    """Whether a known speaker's label has only lost its colon, and could not start a sentence."""
    sign = line.whole[1:2]  # after a lone letter; `I- I think` has no label
    is_stopped = sign == ";" or (sign == "." and line.text[:1].isupper())
    is_word = len(line.label) > 1 or line.style == "alone" or is_stopped
    if line.style == "space":  # `P4 clicks on it` is about P4
        return line.kind in STOCK and is_word and not (line.text[0].islower() and line.emphasised)
    is_name = line.kind == "name" and line.style == "loose" and line.text[:1].isupper()
    return line.style == "tab" or ((line.kind in STOCK or is_name) and is_word)


def _firm_speakers(lines: Sequence[Line], spoken: int) -> set[str]:
    """The keys of the real speakers among labels with a colon or a time stamp."""
    counts = Counter(line.key for line in lines)
    sure, likely = set(), set()
    is_list = sum(line.listed for line in lines) * 2 > len(lines)
    for line in {line.label: line for line in lines}.values():
        if _is_sure(line, counts[line.key], len(lines), spoken):
            sure.add(line.key)
        elif _is_likely(line, len(lines), spoken) and (is_list or not line.listed):
            likely.add(line.key)
    if sure:
        strays = _strays(lines, counts)
        sure, likely = sure - strays, likely - strays
    is_dialogue = len(likely) > 1 and len(lines) * 3 >= spoken
    return sure | likely if sure or is_dialogue or len(lines) == spoken else set()


def _strays(lines: Sequence[Line], counts: Counter[str]) -> set[str]:
    """The keys of rare labels that only head a point in someone's talk: `Price: too high`."""
    rare = [line for line in lines if counts[line.key] <= 1 + (len(lines) > 12)]
    rare = [line for line in rare if line.kind not in STOCK and not line.timed]
    if not rare:
        return set()
    names = {line.key: name_in(line.label) for line in lines}
    have_capitals = sum(line.text[:1].islower() for line in lines) <= len(rare) + len(lines) // 5
    doubtful = {line.key for line in rare if is_ordinary(line.label, may_be_people=True)}
    is_group = len(counts.keys() - doubtful) > 2
    strays = set()
    for line in rare if len(counts) > 2 else ():
        goes_on, own = have_capitals and line.text[:1].islower(), names[line.key]
        may_be_stray = goes_on or " " in line.label or (not is_group and counts[line.key] == 1)
        if line.key in doubtful and may_be_stray and (goes_on or is_ordinary(line.label)):
            others = (name for key, name in names.items() if key != line.key)
            if not any(is_short_for(own, name) or is_short_for(name, own) for name in others):
                strays.add(line.key)
    return strays


def _is_sure(line: Line, uses: int, labelled: int, spoken: int) -> bool:
    """Whether a label needs no other speaker to bear it out."""
    is_dense = labelled * 2 >= spoken
    if line.kind in STOCK:
        return labelled > 1 or is_dense or len(line.label) > 8 or line.number == 1
    if line.kind == "name":
        return uses > 1 or (line.style == "header" and (labelled > 1 or "  " in line.whole))
    return uses > 2 or (uses > 1 and is_dense)


def _is_likely(line: Line, labelled: int, spoken: int) -> bool:
    if line.kind != "other" or (line.style == "header" and "  " in line.whole):
        return True
    is_handle = " " not in line.label or line.label[-1].isdigit()
    return (is_handle and labelled == spoken > 1) or (line.timed and labelled * 2 >= spoken)


def _loose_speakers(lines: Sequence[Line], style: Style, spoken: int) -> set[str]:
    """The same for a style that prose falls into by chance, which must be the file's habit."""
    counts = Counter(line.key for line in lines)
    stock = {line.key for line in lines if line.kind in STOCK}
    names = {line.key for line in lines if line.kind == "name" and style != "space"}
    numbered = (line for line in lines if line.kind == "other" and is_numbered_case(line.label))
    names |= {line.key for line in numbered if counts[line.key] > 2 and style != "space"}
    rare = (line for line in lines if line.key in names and counts[line.key] * 8 < len(lines) + 8)
    names -= {line.key for line in rare if counts[line.key] > 1 and is_ordinary(line.label)}
    found = stock | {key for key in names if counts[key] > 1}
    is_timed = all(line.timed for line in lines)
    is_unanswered = {line.kind for line in lines if line.key in found} == {"interviewer"}
    is_unanswered &= style != "alone" or len(lines) * 2 <= spoken  # `Leeds` may be an answer
    if (
        is_timed
        or is_unanswered
        or (style == "tab" and (len(found) > 1 or len(lines) * 2 > spoken))
    ):
        found |= names
    if sum(counts[key] for key in found) * (20 if len(stock) > 1 else 6) < spoken:
        return set()
    is_plain = style != "space" or (len(lines) > 2 and len(lines[0].label) > 1)
    may_be_alone = is_timed or (bool(stock) and is_plain)
    return found if len(found) > 1 or may_be_alone else set()
