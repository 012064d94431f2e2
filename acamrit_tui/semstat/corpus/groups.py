"""The classification scheme: a project's attributes, and the groups of people that they make."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.store.manifest import natural_order
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, distinct_counts, mask_of, pair_keys
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_tui.semstat.corpus.conditions import Selection, in_quotes, listed, quoted
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.parts import Parts, is_question, parts_for
from acamrit_tui.semstat.corpus.people.numbers import Span, spans_of
from acamrit_tui.semstat.corpus.people.table import ROLE, UNKNOWN, value_key
from acamrit_tui.semstat.corpus.questions import QUESTION, Questions
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

MAX_GROUPS = 50
_MOST_UNBANDED = 7  # values of a numeric attribute; a seven-point scale stays as it is
_PEOPLE_A_BAND, _MOST_BANDS = 12, 4
_CUTS = re.compile(r"(.+):\s*(-?\d+(?:\.\d+)?(?:\s*,\s*-?\d+(?:\.\d+)?)*)\s*")


@dataclass(frozen=True)
class Group:
    """One of the groups of people that a split makes."""

    name: str
    condition: str  # selects it, as in `Scope.where`
    people: int
    words: int
    heading: str  # its name, but with only the number of a question


@dataclass(frozen=True, eq=False)
class Grouping:
    """The groups that a split makes, and who is in each."""

    groups: list[Group]
    parts: Parts
    of_part: Ints  # each part's place in `groups`, or -1 if left out
    notes: list[str]


class _Factor(NamedTuple):
    """One way to divide the talk."""

    title: str
    names: list[str]
    conditions: list[str]
    places: Ints  # for each part, or -1 where unknown
    unplaced: tuple[str, ...] = ()  # values that fit no one band
    headings: list[str] | None = None  # if the names are too long to serve


def split_names(texts: Sequence[str]) -> list[str]:
    """The attributes in what a user wrote.

    >>> split_names(["sex, age:30,50"])
    ['sex', 'age:30,50']
    """
    return [
        name.strip() for text in texts for name in re.split(r",(?!\s*-?[\d.]+\s*(?:,|$))", text)
    ]


def groups(corpus: Corpus, scope: Scope, split: Sequence[str]) -> Grouping:
    """The groups by one attribute or two crossed, of which there must be at least two.

    `age:30,50` cuts a number into bands. Saved subcorpora are together one way to divide people.
    """
    if ROLE in map(value_key, split_names(split)) and ROLE not in corpus.people.attributes:
        scope = replace(scope, questions=True)
    parts = parts_for(corpus, [*scope.where, *split])
    counted = scope.among(corpus, parts) & (parts.words > 0)
    factors = _factors(corpus, parts, counted, split)
    title = " and ".join(factor.title for factor in factors)
    values = np.array([_with_interviewers(corpus, parts, counted, f.places) for f in factors])
    known = counted & (values >= 0).all(axis=0)
    examples, numbers = combine(Labels(own[known], f.names) for own, f in zip(values, factors))
    kinds = values[:, known][:, examples]
    if kinds.shape[1] > MAX_GROUPS:
        raise UsageError(
            f"{title} makes {kinds.shape[1]:,} groups, and the limit is {MAX_GROUPS}; "
            "choose some of them with a condition"
        )
    of_part = np.full(len(known), -1)
    of_part[known] = numbers
    found = [
        Group(
            ", ".join(factor.names[n] for factor, n in zip(factors, kind)),
            " and ".join(factor.conditions[n] for factor, n in zip(factors, kind)),
            *size,
            ", ".join((f.headings or f.names)[n] for f, n in zip(factors, kind)),
        )
        for kind, size in zip(kinds.T.tolist(), _sizes(corpus, parts, of_part, kinds.shape[1]))
    ]
    if len(found) < 2:
        only = f"only one group by {title} ({found[0].name})" if found else f"no group by {title}"
        raise UsageError(f"there is {only}, so there is nothing to compare")
    notes = _notes(corpus, title, Grouping(found, parts, of_part, []), counted)
    notes += [f"In no one band of {f.title}: {listed(f.unplaced)}." for f in factors if f.unplaced]
    return Grouping(found, parts, of_part, notes)


def _notes(corpus: Corpus, title: str, grouping: Grouping, counted: Mask) -> list[str]:
    notes, parts = [], grouping.parts
    is_placed = grouping.of_part >= 0
    left_out, inside = _sizes(corpus, parts, np.where(counted, is_placed, -1), 2)
    if left_out[0] and QUESTION in title.split(" and ") and parts.questions is not None:
        notes.append(f"Left out: {plural(left_out[1], 'word')} in no group by {title}.")
    elif left_out[0]:
        people = plural(left_out[0], "person", "people")
        notes.append(f"Left out: {people} whose group by {title} is unknown.")
    if sum(group.people for group in grouping.groups) > inside[0]:
        notes.append("Some people are in more than one group, and count as a person in each.")
    return notes


def _sizes(corpus: Corpus, parts: Parts, of_part: Ints, count: int) -> list[tuple[int, int]]:
    """The people and the words in each group."""
    kept = of_part >= 0
    people = distinct_counts(of_part[kept], corpus.people.of_speaker[parts.speaker[kept]], count)
    words = np.bincount(of_part[kept], parts.words[kept], count)
    return list(zip(people.tolist(), words.astype(np.int64).tolist()))


def _with_interviewers(corpus: Corpus, parts: Parts, counted: Mask, places: Ints) -> Ints:
    """An interviewer with no value takes that of those whom they asked, if they agree."""
    answers = corpus.people.is_respondent[parts.speaker]
    if not (counted & ~answers).any():
        return places
    keys = pair_keys(corpus.text.owners("speakers")[parts.speaker], parts.question)
    occasions = np.unique(keys, return_inverse=True)[1]
    lowest, highest = np.full((2, len(parts)), [[places.max() + 1], [-1]])
    np.minimum.at(lowest, occasions[answers & counted], places[answers & counted])
    np.maximum.at(highest, occasions[answers & counted], places[answers & counted])
    agreed = np.where(lowest == highest, lowest, -1)[occasions]
    return np.where(~answers & (places < 0), agreed, places)


def _factors(corpus: Corpus, parts: Parts, counted: Mask, split: Sequence[str]) -> list[_Factor]:
    attributes = set(map(value_key, corpus.people.attributes))
    saved = {value_key(name): name for name in corpus.settings.subcorpora}
    saved = {key: name for key, name in saved.items() if key not in attributes}
    names = [
        n
        for text in split
        for n in ([text] if value_key(text) in attributes else split_names([text]))
    ]
    names = list(dict.fromkeys(names))
    factors = [_factor(corpus, parts, counted, n) for n in names if value_key(n) not in saved]
    if subcorpora := [saved[value_key(name)] for name in names if value_key(name) in saved]:
        factors.append(_subcorpora(corpus, parts, subcorpora))
    if not 1 <= len(factors) <= 2:
        raise UsageError("split by one attribute, or by two crossed")
    return factors


def _factor(corpus: Corpus, parts: Parts, counted: Mask, name: str) -> _Factor:
    if parts.questions is not None and is_question(corpus, name):
        return _questions(parts.questions, parts)
    factor = _attribute(corpus, mask_of(parts.speaker[counted], len(corpus.text.speakers)), name)
    return factor._replace(places=factor.places[parts.speaker])


def _questions(questions: Questions, parts: Parts) -> _Factor:
    numbers = range(1, len(questions) + 1)
    conditions = [f"{QUESTION} = {number}" for number in numbers]
    titles, headings = [*map(questions.title, numbers)], [f"Q{number}" for number in numbers]
    return _Factor(QUESTION, titles, conditions, parts.question - 1, headings=headings)


def _subcorpora(corpus: Corpus, parts: Parts, names: list[str]) -> _Factor:
    """One subcorpus is set against its opposite. Someone in several is in none."""
    conditions = [*map(quoted, names)]
    if len(names) == 1:
        names, conditions = [*names, f"not {names[0]}"], [*conditions, f"not {conditions[0]}"]
    members = np.array([Selection([own], corpus, parts).holds for own in conditions])
    places = np.where(members.sum(axis=0) == 1, members.argmax(axis=0), -1)
    return _Factor("subcorpus", names, conditions, places)


def _attribute(corpus: Corpus, counted: Mask, request: str) -> _Factor:
    """The speakers divided by one attribute. `counted` and the places are for each speaker."""
    banded = _CUTS.fullmatch(request)
    name = banded[1].strip() if banded else request
    column = corpus.people.attribute(name)
    spans = spans_of(name, column.table)
    if banded:
        if not spans:
            raise UsageError(f"{name} is not a number, so it cannot be cut into bands")
        return _bands(name, column, spans, sorted({float(cut) for cut in banded[2].split(",")}))
    plain = {value: span.low for value, span in spans.items() if span.low == span.high}
    numbers = column.lookup(lambda value: plain.get(value, np.nan), np.float64)
    if cuts := _even_cuts(corpus, counted, column, numbers):
        return _bands(name, column, spans, cuts)
    values = sorted(set(column.table) - {UNKNOWN}, key=natural_order)
    values.sort(key=lambda value: spans.get(value, (inf, inf))[:2])
    spelled = in_quotes if 0 < len(plain) < len(spans) else quoted
    places = {value: place for place, value in enumerate(values)}
    conditions = [f"{quoted(name)} = {spelled(value)}" for value in values]
    return _Factor(name, values, conditions, column.lookup(lambda v: places.get(v, -1), np.intp))


def _even_cuts(corpus: Corpus, counted: Mask, column: Labels, numbers: Floats) -> list[float]:
    """Round cuts that give bands of about as many people; none unless it has many numbers."""
    known = counted & ~np.isnan(numbers)
    distinct = np.unique(numbers[known])
    if (
        len(distinct) <= _MOST_UNBANDED
        or known.sum() < 0.8 * (counted & ~column.isin({UNKNOWN})).sum()
    ):
        return []
    _, firsts = np.unique(corpus.people.of_speaker[known], return_index=True)
    each = numbers[known][firsts]
    bands = min(max(len(each) // _PEOPLE_A_BAND, 2), _MOST_BANDS)
    unit = 10 ** np.floor(np.log10((distinct[-1] - distinct[0]) / 5))
    step = 5 * unit if distinct[-1] - distinct[0] >= 25 * unit else unit
    cuts = (np.quantile(each, np.arange(1, bands) / bands) / step).round() * step
    inside = {float(f"{cut:.12g}") for cut in cuts.tolist() if distinct[0] < cut <= distinct[-1]}
    return sorted(inside) or [float(distinct[len(distinct) // 2])]


def _bands(name: str, column: Labels, spans: dict[str, Span], cuts: list[float]) -> _Factor:
    """Each cut is the first value of a band."""
    whole = all(n % 1 == 0 for n in [*cuts, *(s.low for s in spans.values() if s.low == s.high)])
    names, conditions = [], []
    for low, high in pairwise([-inf, *cuts, inf]):
        top = f"{low:.12g}-{high - 1:.12g}" if whole else f"{low:.12g} to under {high:.12g}"
        names.append(
            f"under {high:.12g}" if low == -inf else f"{low:.12g}+" if high == inf else top
        )
        ends = [(">=", low), ("<", high)]
        conditions.append(
            " and ".join(
                f"{quoted(name)} {sign} {end:.12g}" for sign, end in ends if abs(end) < inf
            )
        )
    places = {
        value: place
        for value, span in spans.items()
        if (place := bisect_right(cuts, span.low)) == bisect_right(cuts, span.high)
    }
    of_speaker = column.lookup(lambda value: places.get(value, -1), np.intp)
    unplaced = tuple(set(column.table) - {UNKNOWN, *places})
    return _Factor(name, names, conditions, of_speaker, unplaced)


def scheme_listing(corpus: Corpus, scope: Scope, with_questions: bool = False) -> Listing:
    """Each attribute's values and then each saved subcorpus, with its people and words."""
    named = [*scope.where, *corpus.settings.subcorpora, QUESTION if with_questions else ""]
    parts = parts_for(corpus, named)
    counted = scope.among(corpus, parts) & (parts.words > 0)
    rows: list[Row] = []

    def add(attribute: str, names: list[str], conditions: list[str], places: Ints) -> None:
        sizes = _sizes(corpus, parts, np.where(counted, places, -1), len(names))
        for name, condition, (people, words) in zip(names, conditions, sizes):
            if people or attribute == "subcorpus":
                values = (attribute, name, people, words, condition)
                rows.append(dict(zip((column.key for column in _SCHEME), values)))

    for attribute, column in corpus.people.attributes.items():
        add(*_factor(corpus, parts, counted, attribute)[:4])
        is_unknown = column.isin({UNKNOWN})[parts.speaker]
        add(attribute, [UNKNOWN], [f"{quoted(attribute)} = {UNKNOWN}"], is_unknown - 1)
    if with_questions and parts.questions is not None:
        add(*_questions(parts.questions, parts)[:4])
    for name in corpus.settings.subcorpora:
        members = Scope((quoted(name),), scope.questions).among(corpus, parts)
        add("subcorpus", [name], [quoted(name)], members - 1)
    hint = "No attributes: give them in the files' headers, or in respondents.csv."
    return Listing.of("Classification", _SCHEME, rows, [] if corpus.people.attributes else [hint])


_SCHEME = [
    Column("attribute", "Attribute"),
    Column("value", "Value", "quote"),
    Column("people", "People", "number"),
    Column("words", "Words", "number"),
    Column("condition", "Condition", "quote"),
]
