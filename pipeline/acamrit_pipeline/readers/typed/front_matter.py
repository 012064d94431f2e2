"""Finds what surrounds the talk in a typed file: titles, front matter, summaries and footers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from acamrit_pipeline.readers.shared.labels import STOCK, is_name, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.lines import Line
from acamrit_pipeline.text.transcript import Note, Speaker

_SHORT = 120  # characters; a longer line is no title, field or footer
_TOP = 2000  # lines in which front matter is looked for
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = rf"\d+[-/.]\d+[-/.]\d+|\d+(?:st|nd|rd|th)? {_MONTH},? \d{{4}}|{_MONTH} \d+\w*, \d{{4}}"
_TITLE = re.compile(
    rf"(?:[\w-]+ ){{0,3}}(?:interview|transcript|focus group)\b|(?:\w+day,? )?(?:{_DATE})",
    re.IGNORECASE,
)
_END = (
    r"\W*+(?:end of (?:the )?(?:interview|transcript|recording|audio|file|tape)"
    r"|(?:interview|recording|transcript) ends)[\W\d]*+|(?-i:END|ENDS)"
    r"|(?:transcription|meeting) ended after \d.*"
)
_IS_END = re.compile(_END, re.IGNORECASE)
_FURNITURE = re.compile(
    rf"{_END}|(?-i:T)ranscribed (?:by|with|using|on)\b.*|page \d+(?: of \d+)?|[-=_*~ ]{{3,}}"
    r"|this (?:editable )?transcript (?:was|is) .*(?:generated|exported).*"
    r"|(?:section|part|topic) (?:\d+|[A-Z]|one|two|three|four|five)(?: ?[-:–.][^.?!]{1,60})?",
    re.IGNORECASE,
)
_LEGEND = re.compile(r"\w{1,12} ?(?:= ?\w.{0,60}|[:–-] (?P<role>\w{8,11}))")
_NEXT_INTERVIEW = re.compile(r"(?:interview|focus group) (?:no\.? ?|#)?\d", re.IGNORECASE)
_ANNOUNCEMENTS = (" started transcription", " stopped transcription")
_SENTENCE_END = (".", "?", "!", "…")


def is_furniture(line: Line) -> bool:
    """Whether a line with no speaker is a heading, a rule, a page number or a tool's footer."""
    if line.heading or len(line.text) > 2 * _SHORT:
        return line.heading
    return line.text.endswith(_ANNOUNCEMENTS) or bool(_FURNITURE.fullmatch(line.text))


def front_length(lines: Sequence[Line]) -> int:
    """How many lines at the top are surely not talk. Their labels are not yet settled."""
    for index, line in enumerate(lines[:-1][:_TOP]):
        if 10 <= len(line.whole) < 20 and key_of(line.whole) in ("transcript", "fulltranscript"):
            above = lines[:index]
            if any(map(is_summary_heading, above)) or not any(map(_is_turn, above)):
                return index + 1
            break
    if lines and lines[0].whole == "---":  # YAML
        return next((i + 1 for i, line in enumerate(lines[:60]) if i and line.whole == "---"), 0)
    return _summary_length(lines[:_TOP])


def _summary_length(lines: Sequence[Line]) -> int:
    """A summary at the top runs to the first time stamp or turn, if there is one."""
    has_heading = False
    for index, line in enumerate(lines):
        is_turn = _is_turn(line) and line.kind != "other"
        if is_turn or (line.timed and has_heading):
            return index if has_heading else 0
        has_heading = has_heading or is_summary_heading(line)
    return 0


def header_length(lines: Sequence[Line]) -> int:
    """How many lines at the top are titles and fields, `Interviewer: Ann Lee` among them."""
    if len(lines) < 2 or (lines[0].label and lines[0].text.endswith(("?", "!"))):
        return 0
    counts = Counter(line.key for line in lines if line.label)
    has_labels = any(map(_is_turn, lines))
    length, seen = 0, set[str]()
    for index, line in enumerate(lines[:60]):
        key = line.key
        if line.timed or (line.style == "colon" and key in seen):
            break
        is_field = _is_field(line, counts[key] == 1 and length > 0, has_labels)
        if is_field or _is_title(line) or (has_labels and _is_legend(line)):
            length = index + 1
            seen.add(key)
        elif not has_labels or line.style not in ("", "alone") or counts[key] > 1:
            break
    return length if length < len(lines) else 0


def _is_turn(line: Line) -> bool:
    return line.style in ("colon", "header", "tab") and line.kind != "field"


def _is_title(line: Line) -> bool:
    text = line.whole
    if len(text) > _SHORT or text.endswith((*_SENTENCE_END, ",")) or line.timed:
        return False
    if line.kind in STOCK:
        return False
    is_spoken = text.startswith(("I ", "My ", "The ", "the ", "So ", "We ")) or text[:1].islower()
    return not is_spoken and bool(_TITLE.match(text))


def _is_legend(line: Line) -> bool:
    """Whether this explains a label: `I = Ann Lee`, `R: Respondent`."""
    found = _LEGEND.fullmatch(line.whole)
    if not found or not found["role"]:
        return bool(found)
    return judge(found["role"]).kind in ("interviewer", "respondent")


def _is_field(line: Line, is_one_off: bool, has_labels: bool) -> bool:
    if line.style not in ("colon", "tab") or len(line.text) > _SHORT:
        return False
    kind = line.kind
    if kind == "field":
        return has_labels or not line.text.endswith(_SENTENCE_END) or line.text.count(" ") < 3
    if not line.text or line.text.endswith(_SENTENCE_END):
        return False
    if kind in STOCK and (len(line.label) > 5 or line.label.upper() == "ID"):
        value = judge(re.split(r"[,(&]| and ", line.text)[0].strip())
        is_id = value.kind in STOCK or line.text.isdigit()
        return is_id or value.kind == "name" or key_of(line.label) in ("subject", "client")
    return is_one_off and kind not in STOCK and len(line.text.split()) <= 5


def is_summary_heading(line: Line) -> bool:
    heading = line.whole[:40].partition(":")[0]
    return len(heading) < 24 and key_of(heading) in keys("matter", "summaries")


def lead_length(lines: Sequence[Line]) -> int:
    """How many lines stand above the first speaker's. None do if they are most of the talk."""
    first = next((index for index, line in enumerate(lines) if line.label), 0)
    lead = lines[:first]
    headings = [index for index, line in enumerate(lead) if is_summary_heading(line)]
    for index in range(headings[-1] if headings else 0, first):
        if lines[index].timed and lines[index + 1 - bool(lines[index].text)].text.endswith(
            _SENTENCE_END
        ):
            return index  # timed talk from someone unnamed
    size = sum(len(line.text) for line in lead)
    if headings or size < 400 or size < sum(len(line.text) for line in lines[first:]):
        return first
    return 0


def tail_start(lines: Sequence[Line]) -> int:
    """Where a summary or an end mark below the last turn starts, or else the number of lines."""
    start = len(lines)
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        if line.label or line.timed:
            return start
        is_end = len(line.text) < _SHORT and _IS_END.fullmatch(line.text)
        if is_end or (is_summary_heading(line) and lines[index - 1].text):
            start = index
    return len(lines)


def second_interview(talk: Sequence[Line]) -> list[Note]:
    """A warning if a title such as `Interview 2` stands in the midst of the talk."""
    message = "another interview seems to start here; give it its own file to keep its people apart"
    titles = (line for line in talk if _NEXT_INTERVIEW.match(line.whole) and _is_title(line))
    return [Note("warning", message, line.number) for line in islice(titles, 1)]


def fields_of(front: Sequence[Line]) -> dict[str, str]:
    """The `Key: value` lines of front matter."""
    pairs = [re.split(r"[:\t]", line.whole, maxsplit=1) for line in front]
    return {p[0].strip(): p[1].strip(" \t\"'") for p in pairs if len(p) == 2 and p[1].strip()}


def mark_interviewers(speakers: Sequence[Speaker], fields: dict[str, str]) -> None:
    """`Interviewer: Ann Lee` above the talk gives Ann's role."""
    names = [value for field, value in fields.items() if judge(field).kind == "interviewer"]
    for speaker in speakers:
        if judge(speaker.label).kind == "respondent":
            continue
        if any(_is_called(speaker.label, name) for name in names[:5]):
            speaker.role, speaker.reason = "interviewer", "named as such above the talk"


def describe_respondent(speaker: Speaker, fields: dict[str, str]) -> None:
    """Give a file's sole respondent the id, name and attributes that stand above the talk."""
    for field, value in fields.items():
        key = key_of(field)
        if key in keys("matter", "person"):
            speaker.attributes[field.lower()] = value
        elif key in keys("matter", "id"):
            speaker.declared_id = value
        elif is_name(value) and (
            key in keys("matter", "name") or judge(field).kind == "respondent"
        ):
            speaker.name = value


def _is_called(label: str, name: str) -> bool:
    """Whether a label is this name, its first or last word, or its initials."""
    words = name.split() or [""]
    forms = (name, words[0], words[-1], "".join(word[:1] for word in words))
    return key_of(label) in map(key_of, forms)


def note_of(what: str, lines: Sequence[Line]) -> list[Note]:
    """A note that these lines were left out, if there are any."""
    worded = [line for line in lines if any(map(str.isalnum, line.whole))]
    if not worded:
        return []
    others = len(worded) - 1
    noun = "line" if others == 1 else "lines"
    more = f" and {others} more {noun}" if others else ""
    return [Note("left out", f"{what}: “{worded[0].whole[:60]}”{more}", worded[0].number)]
