"""The tables of an export, each as it goes out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.report.topics import Topic
from acamrit_tui.export.splits import Split
from acamrit_tui.semstat import style
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus import groups, status
from acamrit_tui.semstat.corpus.questions import QUESTION
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import quality
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.passages import grids, opinions, question_tables
from acamrit_tui.semstat.passages.themes import themes_of
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import ProfileSpec
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.style.sets import feature_sets
from acamrit_tui.semstat.style.validation import Design, validate
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

CODED_PEOPLE = "people-coded"  # the table for SPSS
MOST_GROUPS, MOST_STYLES = 8, 4
_MANY_PARTICIPANTS = 100
_DESIGN_FOR_MANY = Design(style.LINEAR, rounds=1, folds=4, shuffles=99, seed=0)
Named = tuple[str, Listing | None]


class Result(NamedTuple):
    """A table with all its rows, which can pass from one process to another."""

    name: str
    title: str
    columns: Sequence[Column]
    rows: list[Row]
    notes: Sequence[str]

    @classmethod
    def of(cls, name: str, listing: Listing) -> Result:
        return cls(name, listing.title, listing.columns, list(listing), listing.notes)


class OfWords(NamedTuple):
    """The tables that count words, and for the report what their style shows."""

    tables: list[Result]
    verdicts: list[str]


def of_words(study: Study) -> OfWords:
    label, styles = study.gate.label, dict(islice(_styles(study), MOST_STYLES))
    verdicts = [
        f"By {label(name)}: {verdict}"
        for name, listing in styles.items()
        for verdict in study.gate.notes(listing.notes[:1], name)
    ]
    named = [*_counts(study), *((f"style-{label(name)}", own) for name, own in styles.items())]
    return OfWords(_gated(study, named), verdicts)


def of_passages(study: Study, themes: Sequence[Topic]) -> list[Result]:
    corpus, scope, label = study.corpus, study.scope, study.gate.label
    readings = grids.by_category(corpus, scope).readings
    categories = [(f"category.{label(own.title)}", own.numbers) for own in readings]
    proposed = [(f"theme.{own.label}", own.numbers) for own in themes]
    readings = grids.by_question(corpus, scope).readings
    questions = [(f"question.{n}", own.numbers) for n, own in enumerate(readings, 1)]
    named = [
        ("categories", category_tables.listing(corpus, scope)),
        ("categories-together", grids.together(corpus, scope) if categories else None),
        ("themes", themes_of(corpus, Scope(scope.where)).listing()),
        ("opinions", opinions.subject_listing(corpus, opinions.opinions_of(corpus, scope))),
        ("questions", question_tables.listing(corpus, scope)),
    ]
    by_person = [
        (CODED_PEOPLE, "People, with 1 for each thing that they raised", categories + proposed),
        ("grid-category", "Each person's passages in each category", categories),
        ("grid-question", "Each person's passages in answer to each question", questions),
    ]
    return _gated(study, named) + [
        _by_person(study, *own) for own in by_person if own[2] and study.base
    ]


def _gated(study: Study, named: Iterable[Named]) -> list[Result]:
    listings = ((name, own) for name, own in named if own is not None and own.size)
    return [Result.of(name, study.gate.listing(own)) for name, own in listings]


def _counts(study: Study) -> Iterator[Named]:
    corpus, scope = study.corpus, study.scope
    has_categories = bool(coding_of(corpus).names)
    fields = [k for k, f in FIELDS.items() if f.is_exported and (has_categories or k != "category")]
    yield "people", status.people_listing(corpus, scope)
    yield "files", status.file_listing(corpus.manifest)
    yield "scheme", groups.scheme_listing(corpus, scope)
    for by in fields:
        yield f"profile-{by}", study.profile(by).listing()
    for by in filter(lambda key: FIELDS[key].is_compared, fields):
        requests = {study.gate.label(split.name): split.request for split in _compared(study)}
        if not FIELDS[by].quotes_text or by == "category":
            requests.setdefault(QUESTION, QUESTION)
        for name, request in requests.items():
            with suppress(UsageError):  # there may be no two questions
                comparison = Comparison(corpus, scope, [request], ProfileSpec((by,), grammar=True))
                yield f"compare-{name}-{by}", comparison.listing()
    yield "quotes", quotes.listing(corpus, scope=scope)
    yield "quality", quality.listing(corpus)


def _compared(study: Study) -> list[Split]:
    return [split for split in study.splits if len(split.grouping.groups) <= MOST_GROUPS]


def _styles(study: Study) -> Iterator[tuple[str, Listing]]:
    """For each attribute with enough people to tell apart."""
    for split in _compared(study):
        with suppress(AcamritError):
            yield split.name, _style(study, split).listing()


def _style(study: Study, split: Split) -> style.Style:
    """With many people, one round of a few folds is nearly as exact, in a tenth of the time."""
    features = style.measure([study.corpus], study.scope, [split.request], None)
    if len(features.participants.group) <= _MANY_PARTICIPANTS:
        return style.classify(features)
    sets = feature_sets(features)
    usable = [own for own in sets if not own.lack]
    scores = validate(features, usable, _DESIGN_FOR_MANY, lambda *_: None)
    return style.Style(features, _DESIGN_FOR_MANY, sets, scores)


def _by_person(study: Study, name: str, title: str, columns: list[tuple[str, Ints]]) -> Result:
    """A row a person, and a column for each list of passages."""
    gate, people, person_of = study.gate, study.corpus.people, study.passages.person
    keys: list[str] = []
    for key, _ in columns:
        keys.append(f"{key} ({len(keys) + 1})" if key in keys else key)  # masking may join two
    counts = np.array([np.bincount(person_of[c], minlength=len(people.all)) for _, c in columns])
    counts = counts.clip(max=1) if name == CODED_PEOPLE else counts
    rows: list[Row] = []
    for place in np.unique(person_of[study.counted]).tolist():
        person = people.all[place]
        row: Row = {"person": gate.person(person.id)}
        if name == CODED_PEOPLE:
            row["attributes"] = gate.attributes_of(people.attributes_of(person))
        rows.append(row | dict(zip(keys, counts[:, place].tolist())))
    return Result(name, title, [Column(key, key) for key in rows[0]], rows, [])
