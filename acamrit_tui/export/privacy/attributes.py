"""Decides which attributes go out: groupings that people share, and numbers as bands.

It goes by the values. A heading only shows that some numbers are codes, and make no bands.
"""

from __future__ import annotations

import re
from calendar import month_name
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.store.manifest import natural_order
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.export.privacy import contacts, words
from acamrit_tui.export.privacy.masking import KEPT, Masker
from acamrit_tui.export.privacy.names import heading_has
from acamrit_tui.semstat.corpus import groups
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.numbers import Span, spans_of
from acamrit_tui.semstat.corpus.people.table import UNKNOWN, value_key
from acamrit_tui.semstat.corpus.scope import Scope

SHOWN, BANDED, LEFT_OUT = "shown", "in bands", "left out"
OTHER = "other"  # stands for each value that too few people share
SEVERAL = 3  # people
_SMALL_STUDY = 8  # people, among whom two are several
_SCALE_TOP, _OLDEST, _MOST_DIGITS = 10, 125, 7
_ROUND_BAND = re.compile(r"\D?\d+0[01]\D{1,5}\d+(?:00|99)")  # 15001-25000 is no phone number
_CODE = re.compile(rf"0\d|.*\d{{{_MOST_DIGITS + 1}}}")


@dataclass(frozen=True)
class Attribute:
    """How one attribute is exported."""

    treatment: str
    split: str  # what to compare groups by, as `--split` takes it; empty if it is left out
    labels: dict[str, str]  # what each value goes out as


def _withheld(column: Labels) -> dict[str, str]:
    return dict.fromkeys(column.table, OTHER) | {UNKNOWN: UNKNOWN}


def exported(corpus: Corpus, masker: Masker) -> dict[str, Attribute]:
    """Every attribute's treatment, by its name."""
    named = set(map(value_key, corpus.settings.export))
    return {
        name: Attribute(SHOWN, name, {value: value for value in column.table})
        if value_key(name) in named
        else _treatment(corpus, masker, name, column)
        for name, column in corpus.people.attributes.items()
    }


def quotes_withheld(treatments: Mapping[str, Attribute], note: str, title: str) -> bool:
    """Whether a note has a withheld value of an attribute that it or its title names."""
    for name, own in treatments.items():
        for value, label in own.labels.items() if _has(f"{title} {note}", name) else ():
            # In a note on bands, a number is a count or the edge of a band, unless it is a group.
            is_number = own.treatment == BANDED and label != OTHER
            if label != value and _has(note, value, is_group=is_number):
                return True
    return False


def _has(text: str, phrase: str, *, is_group: bool = False) -> bool:
    pattern = r"(?:^|; |, |and |groups ){}(?=[:,]| and| can)" if is_group else r"(?<!\w){}(?!\w)"
    return phrase in text and bool(re.search(pattern.format(re.escape(phrase)), text))


def _treatment(corpus: Corpus, masker: Masker, name: str, column: Labels) -> Attribute:
    held = set(zip(column.tolist(), corpus.people.of_speaker.tolist()))
    sizes = Counter(value for value, _ in held if value != UNKNOWN)
    is_small = sum(person.role == "respondent" for person in corpus.people.all) <= _SMALL_STUDY
    spans = spans_of(name, list(sizes))
    numbers = {value: span.low for value, span in spans.items() if span.low == span.high}
    broad = {value for value in sizes if _is_broad(value, spans.get(value))}
    shared = broad | {v for v, size in sizes.items() if size >= (2 if is_small else SEVERAL)}
    is_grouping = 2 * sum(sizes[value] for value in shared) >= sizes.total()

    is_scale = all(abs(number) <= _SCALE_TOP and number % 1 == 0 for number in numbers.values())
    is_few = len(sizes) <= 3 and shared == set(sizes)  # such as the years of a study's waves
    is_numeric = 2 * sum(sizes[value] for value in numbers) > sizes.total()
    if is_numeric and not (is_grouping and (is_scale or is_few)):
        return _banded(corpus, name, column, numbers)
    if not is_grouping:
        return Attribute(LEFT_OUT, "", _withheld(column))
    if not is_scale and not is_few:
        shared -= set(numbers)
    unchanged = {value: value for value in shared}
    bands = {value for value in shared if _ROUND_BAND.fullmatch(value)}
    return Attribute(
        SHOWN, name, _withheld(column) | unchanged | _stand_ins(masker, shared - broad - bands)
    )


def _is_broad(value: str, span: Span | None) -> bool:
    """Whether much of any population has a value, such as `female` or `25-34`."""
    is_band = span and span.low + 1 < span.high and min(span.high, abs(span.low)) < _OLDEST
    return bool(is_band) or value.lower() in words.listed("broad")


def _stand_ins(masker: Masker, values: set[str]) -> dict[str, str]:
    """For each value with a name, place or contact in it, a stand-in that keeps its group apart."""
    kinds = {
        value: span._replace(owners=frozenset()).stand_in[1:-1]
        for value in values
        for span in masker.spans(value)
        if span.kind != KEPT
    }
    # Among names, or with nothing else beside them, Mark and Bill are people too.
    first_names = {value for value in values if words.key_of(value) in words.first_names()}
    if "name" in kinds.values() or (first_names == values and values.isdisjoint(month_name)):
        kinds = dict.fromkeys(first_names, "name") | kinds
    given: Counter[str] = Counter()
    stand_ins = {}
    for value in sorted(kinds, key=natural_order):
        given[kinds[value]] += 1
        stand_ins[value] = f"[{kinds[value]} {given[kinds[value]]}]"
    return stand_ins


def _banded(corpus: Corpus, name: str, column: Labels, numbers: dict[str, float]) -> Attribute:
    """In the bands that `compare` makes or, of too few numbers for that, in two."""
    kinds = {kind for value in numbers for *_, kind in contacts.find(value)}
    is_code = "phone" in kinds or any(map(_CODE.match, numbers)) or heading_has(name, "code")
    if is_code or len(set(numbers.values())) < 2:
        return Attribute(LEFT_OUT, "", _withheld(column))
    for split in (name, f"{name}:{_round_cut(sorted(numbers.values())):.12g}"):
        try:
            found = groups.groups(corpus, Scope(), [split])
        except UsageError:
            continue
        bands = [*(group.name for group in found.groups), UNKNOWN]
        if set(numbers).isdisjoint(bands):
            places = set(zip(column[found.parts.speaker].tolist(), found.of_part.tolist()))
            labels = _withheld(column)
            return Attribute(BANDED, split, labels | {v: bands[n] for v, n in places if n >= 0})
    return Attribute(LEFT_OUT, "", _withheld(column))


def _round_cut(numbers: list[float]) -> float:
    """The roundest number near the middle that has some of these on each side.

    >>> _round_cut([23, 34, 61]), _round_cut([31, 33])
    (50, 32)
    """
    for power in range(_MOST_DIGITS, -4, -1):
        for step in (5 * 10**power, 10**power):
            cut = round(median(numbers) / step) * step
            if numbers[0] < cut <= numbers[-1]:
                return float(cut) if power < 0 else int(cut)
    return numbers[-1]
