"""Tells a survey's open answers from its attributes: by the values first, then by the heading.

Each sign adds to the odds that a column is talk. Odds near zero are a doubt.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.sheets import values as cell
from acamrit_pipeline.readers.sheets.columns import Column

_OPEN, _CLOSED, _FACTS = (
    re.compile(rf"\b(?:{'|'.join(entries('surveys', kind))})\b", re.IGNORECASE)
    for kind in ("open", "closed", "facts")
)
_WRITE_IN = re.compile(r"\bspecify\W*$", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_SURE = 2.0  # odds further than this from zero are no doubt
CLOSE = -1.0  # the odds of an attribute that is talk if no other column is
_SETTLED = 20.0


class Verdict(NamedTuple):
    """How likely a column is to be talk (above 0) or an attribute, and the chief reason."""

    odds: float
    reason: str = ""

    @property
    def is_doubtful(self) -> bool:
        return abs(self.odds) < _SURE


def asks(text: str) -> bool:
    """Whether a heading or a cell is worded as a question or a request."""
    return "?" in text or bool(_OPEN.search(text[:300]))


def verdict_on(column: Column) -> Verdict:
    if column.told:
        return Verdict(_SETTLED if column.told == "talk" else -_SETTLED)
    values = column.values
    if _is_plain_attribute(column):
        return Verdict(-_SETTLED)
    if is_analysis(column):
        return _verdict_on_notes(values)
    is_box = (column.is_typed or _WRITE_IN.search(column.wording)) and len(values.counts) > 8
    chosen = max(0.0 if is_box else values.chosen, values.share(cell.is_scale) >= 0.8)
    phrases = values.share(cell.is_phrase) - values.share(cell.is_proper)
    if_typed, by_heading = 8 * values.talk + 2 * phrases - 1.5, _by_heading(column)
    odds = (1 - chosen) * if_typed - 7 * chosen + by_heading
    if by_heading >= _SURE and values.talk > 0.5:  # the heading and the values may disagree
        odds = max(odds, CLOSE)
    if odds <= 0 and chosen <= 0.5:
        return Verdict(odds, "a fact about each person, and no open answer")
    kind = "open answers" if odds > 0 else "a closed question"
    return Verdict(odds, f"{kind}: {len(values.counts)} different in {values.counts.total()}")


def _is_plain_attribute(column: Column) -> bool:
    """Whether a column has figures or ticks, or is a closed question by its tool or its name."""
    values = column.values
    are_figures = values.share(cell.is_worded) < 0.5 and values.share(cell.is_sentence) < 0.1
    are_ticks = set(values.counts) == {column.heading}
    is_trait = key_of(column.heading) in keys("matter", "person") or column.is_named("about")
    return are_figures or are_ticks or is_trait or column.is_typed is False


def _verdict_on_notes(values: cell.Values) -> Verdict:
    """Sentences under `Notes` or `Description` may be the respondent's after all."""
    are_codes = values.share(cell.is_sentence) < 0.5 or values.chosen > 0.5
    if are_codes or values.share(cell.is_report) > 0.3:
        return Verdict(-_SETTLED)
    if values.share(cell.is_first_person) > 0.3:
        return Verdict(1.0, "open answers, since they say “I”")
    return Verdict(CLOSE, "notes about the answers")


def _by_heading(column: Column) -> float:
    wording = column.wording[:400].replace("_", " ")
    is_fact = bool(_FACTS.search(wording))
    odds = 2.0 if column.is_typed or (_WRITE_IN.search(wording) and not is_fact) else 0.0
    if column.is_named("answer"):
        return odds + 4
    if _OPEN.search(wording.replace("specify", "") if is_fact else wording):
        odds += 1.0 if is_fact else 2.5
    else:
        odds += -3.0 if is_fact else 0.5 if not column.words else -1.0
    return odds - (2.0 if _CLOSED.search(wording) else 0.0)


def is_analysis(column: Column) -> bool:
    """Whether this is what the study wrote, about the talk or to prompt it."""
    is_signed = column.mentions("staff") and len(column.words) > 1
    if is_signed or (column.mentions("analysis") and not column.mentions("addressing")):
        return True
    return not asks(column.wording) and column.values.share(cell.is_report) >= 0.5


def repeats(column: Column, other: Column) -> bool:
    """Whether a column is another over again: cleaned, corrected or cut short."""
    pairs = [pair for pair in zip(column.cells[:500], other.cells) if all(pair)][:50]
    words = [[set(_WORD.findall(text[:500].lower())) for text in pair] for pair in pairs]
    shared, size = sum(len(a & b) for a, b in words), sum(len(a) for a, _ in words)
    is_beside = len(pairs) * 5 >= 4 * min(sum(map(bool, column.cells[:500])), 50)
    return is_beside and size >= 10 and shared >= 0.8 * size
