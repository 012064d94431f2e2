"""Finds what surrounds the talk in a typed file: titles, front matter, summaries and footers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

from acamrit_pipeline.readers.shared.checks import COMMON_WORDS
from acamrit_pipeline.readers.shared.marks import count_words
from acamrit_pipeline.readers.shared.recurring import is_heading
from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.typed.header import names_someone
from acamrit_pipeline.readers.typed.lines import SENTENCE_END, SHORT, Line
from acamrit_pipeline.text.transcript import Doubt, Note

_TOP = 2000  # lines in which front matter is looked for
_LEAST_PAGES, _LEAST_PAGE = 3, 4  # for a running head: times that it stands, and lines between
_TITLES = 10  # lines at the top, where a running head may also say who speaks
_MUCH_WORDS, _MUCH_SHARE = 150, 0.3  # of a file's words, which is much to leave out
_PAGE = re.compile(r"(?i:\bp(?:age|\.)) ?\d|^\d+\b|(?:[-–—|]|\S+ \S+ \S+) +\d+$")
_TURN_ENDS = (*SENTENCE_END, ")", "]", '."', ".”")
_LONGEST_TOPIC = 6  # words
_SPOKEN = frozenset(entries("english", "spoken"))
_DIGITS = re.compile(r"\d+")
_DIVISIONS = "|".join(entries("matter", "divisions"))
_END = (
    r"\W*+(?:end of (?:the )?(?:interview|transcript(?:ion)?|recording|audio|file|focus group)"
    r"|(?:interview|recording|transcript) (?:ends|ended|concluded))[\W\d]*+|\W*+(?-i:END|ENDS)\W*+"
    r"|(?:transcription|meeting) ended after \d.*"
)
_IS_END = re.compile(_END, re.IGNORECASE)
_FURNITURE = re.compile(
    rf"{_END}|(?-i:T)ranscribed (?:by|with|using|on)\b.*|[-=_*~ ]{{3,}}"
    r"|page \d+(?: of \d+)?|[-–] ?\d+ ?[-–]|(?:©|copyright (?:©|\d{4})).*"
    r"|[a-z]{3,6}day,? (?:\d\d?[a-z]{0,2} [a-z]{3,9}|[a-z]{3,9} \d\d?[a-z]{0,2})(?:,? \d{4})?"
    r"|this (?:editable )?transcript (?:was|is) .*(?:generated|exported).*"
    rf"|\W*+(?:(?:end|start|beginning|begin)(?: of)? )?(?:{_DIVISIONS}|session|interview)"
    r" (?:\d+[a-z]?|(?-i:[A-Z]|[IVX]+)|one|two|three|four|five)(?: ?[-:–—.,;].{0,200}|\W*)"
    rf"|\W*+end of (?:{_DIVISIONS}|session)\W*+",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"(?:\w+(?:['’]?s)? notes?|observations?):\s"
    r"|note: (?:the )?(?:participant|respondent|interviewee|recording|audio|p\d)",
    re.I,
)
_ANNOUNCEMENTS = tuple(f" {words}" for words in entries("matter", "announcements"))


def without_furniture(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The talk, and the headings, rules, page numbers, running heads and remarks amid it."""
    is_labelled = any(line.label for line in lines)
    speech: list[Line] = []
    furniture: list[Line] = []
    for index, line in enumerate(lines):
        if line.label or not line.text:
            speech.append(line)
            continue
        is_after_turn = is_labelled and bool(speech) and speech[-1].text.endswith(_TURN_ENDS)
        is_between = is_after_turn and _is_above_turn(lines[index + 1 : index + 4])
        is_heading_here = is_between and not line.timed and _is_topic(line)
        is_out = is_heading_here or _is_furniture(line, is_after_turn)
        (furniture if is_out else speech).append(line)
    return speech, furniture


def _is_above_turn(below: Sequence[Line]) -> bool:
    """Whether the next line starts a turn, but for any more lines of a heading in capitals."""
    rest = (line for line in below if line.label or not line.text.isupper())
    return all(line.label or line.heading for line in islice(rest, 1))


def _is_topic(line: Line) -> bool:
    """Whether a line between two turns only names what comes next, or says what happened."""
    text, words = line.text, line.text.lower().replace("’", "'").split()
    if text.isupper() and text[-1].isalpha() and len(words) > 2 and _SPOKEN.isdisjoint(words):
        return True
    if is_heading(text) or ((line.emphasised or "://" in text) and _SPOKEN.isdisjoint(words)):
        return True
    is_bare = text[0].isupper() and text[-1].isalnum() and ":" not in text and "," not in text
    is_said = not _SPOKEN.isdisjoint(words) or key_of(text) in keys("names", "openers")
    is_said |= words[0] in COMMON_WORDS and words[0] not in ("the", "our", "about")
    return is_bare and len(words) <= _LONGEST_TOPIC and not is_said


def _is_furniture(line: Line, is_after_turn: bool) -> bool:
    text = line.text
    if line.heading or (is_after_turn and _REMARK.match(text)):
        return True
    if len(text) > 2 * SHORT:
        return False
    if text.endswith(_ANNOUNCEMENTS) and _SPOKEN.isdisjoint(text.lower().split()):
        return True
    if _FURNITURE.fullmatch(text):
        return not text[0].islower() or text.startswith(("page", "end of"))
    heading, colon, value = text.partition(":")
    is_field = bool(colon) and key_of(heading) in keys("matter", "file")
    return is_after_turn and is_field and not value.endswith(SENTENCE_END) and len(text) < SHORT


def without_running_heads(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The same for lines that stand on page after page, the same but for their numbers."""
    places = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line.whole) < SHORT and not line.whole.endswith(SENTENCE_END) and not line.timed:
            places[_DIGITS.sub("1", line.whole)].append(index)
    heads = set()
    for shape, found in places.items():
        if len(found) >= _LEAST_PAGES and _is_running_head(shape, found, lines):
            is_in_header = not any(line.is_turn for line in lines[: found[0]][-_LEAST_PAGE:])
            heads.update(found[1:] if is_in_header and found[0] < _TITLES else found)
    if not heads:
        return lines, []
    return [line for n, line in enumerate(lines) if n not in heads], [
        lines[n] for n in sorted(heads)
    ]


def _is_running_head(shape: str, found: list[int], lines: Sequence[Line]) -> bool:
    gaps = [below - above for above, below in pairwise(found)]
    if min(gaps) < _LEAST_PAGE or max(gaps) > 3 * min(gaps) or (shape != "1" and " " not in shape):
        return False
    numbers = [_DIGITS.findall(lines[n].whole) for n in found]
    if numbers[0] and numbers[0] != numbers[1] and not _PAGE.search(lines[found[0]].whole):
        return False  # `Participant 2` heads an interview
    line = lines[found[0]]
    if line.label and not line.text:
        return False  # a label on a line of its own, or else `settle` takes it back
    if line.is_turn and not names_someone(line):
        return sum(other.key == line.key for other in lines) == len(found) and is_heading(shape)
    return is_heading(shape) or not any(map(str.isalpha, shape))


def front_length(lines: Sequence[Line]) -> int:
    """How many lines at the top are surely not talk. Their labels are not yet settled."""
    for index, line in enumerate(lines[:-1][:_TOP]):
        if 10 <= len(line.whole) < 20 and key_of(line.whole) in ("transcript", "fulltranscript"):
            above = lines[:index]
            if any(map(is_summary_heading, above)) or not any(own.is_turn for own in above):
                return index + 1
            break
    if lines and lines[0].whole == "---":  # YAML
        return next((i + 1 for i, line in enumerate(lines[:60]) if i and line.whole == "---"), 0)
    return _summary_length(lines[:_TOP])


def _summary_length(lines: Sequence[Line]) -> int:
    """A summary at the top runs to the first time stamp or turn, if there is one."""
    has_heading = False
    for index, line in enumerate(lines):
        is_turn = line.is_turn and line.kind != "other"
        if is_turn or (line.timed and has_heading):
            return index if has_heading else 0
        has_heading = has_heading or is_summary_heading(line)
    return 0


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
            SENTENCE_END
        ):
            return index  # timed talk from someone unnamed
    size = sum(len(line.text) for line in lead)
    if headings or size < 400 or size < sum(len(line.text) for line in lines[first:]):
        return first
    return 0


def tail_start(lines: Sequence[Line]) -> int:
    """Where a summary or an end mark below the last turn starts, or else the number of lines."""
    start, strays = len(lines), 0
    uses = Counter(line.key for line in lines)
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        if line.timed or (line.label and uses[line.key] > 1):
            return start
        strays += bool(line.label)
        is_end = len(line.text) < SHORT and _IS_END.fullmatch(line.text)
        is_notes = is_summary_heading(line) or _heads_notes(line)
        if is_end or (not strays and is_notes and lines[index - 1].text):
            start = index
    return start if strays else len(lines)


def _heads_notes(line: Line) -> bool:
    """Whether a line is like `Notes after the interview`, or is a heading like `My summary`."""
    words = line.whole.rstrip(":").lower().split()
    if line.heading:
        return bool(words) and key_of(words[-1]) in keys("matter", "summaries")
    is_brief = len(words) <= _LONGEST_TOPIC and line.whole[:1].isupper() and "notes" in words
    return is_brief and _SPOKEN.isdisjoint(words) and not line.whole.endswith(SENTENCE_END)


def much_left_out(left: Sequence[Line], lines: Sequence[Line]) -> list[Doubt]:
    """A doubt if so much of a file was left out that some of it may be talk."""
    words = sum(count_words(line.whole) for line in left)
    if words < _MUCH_WORDS or words < _MUCH_SHARE * sum(count_words(own.whole) for own in lines):
        return []
    longest = sorted(left, key=lambda line: -len(line.whole))[:3]
    sample = tuple(line.whole[:SHORT] for line in sorted(longest, key=lambda line: line.number))
    message = "much text round the talk is left out; if any is speech, give it a speaker's label"
    return [Doubt("left out", "text round the talk", "", message, sample, left[0].number)]


def note_of(what: str, lines: Sequence[Line]) -> list[Note]:
    """A note that these lines were left out, if there are any."""
    worded = [line for line in lines if any(map(str.isalnum, line.whole))]
    if not worded:
        return []
    others = len(worded) - 1
    noun = "line" if others == 1 else "lines"
    more = f" and {others} more {noun}" if others else ""
    return [Note("left out", f"{what}: “{worded[0].whole[:60]}”{more}", worded[0].number)]
