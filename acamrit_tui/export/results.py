"""The tables of an export, each as it goes out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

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
_MANY_PARTICIPANTS, _FOLDS_FOR_MANY, _SHUFFLES_FOR_MANY = 100, 4, 99


def styles(study: Study) -> dict[str, tuple[Sequence[Column], list[Row], list[str]]]:
    """The columns, rows and notes of the style of the first few attributes that allow one."""
    found = {}
    for split in _compared(study):
        with suppress(AcamritError):
            listing = _style(study, split).listing()
            found[split.name] = listing.columns, list(listing), list(listing.notes)
        if len(found) == MOST_STYLES:
            break
    return found


def _style(study: Study, split: Split) -> style.Style:
    """With many people, one round of a few folds is nearly as exact, in a tenth of the time."""
    features = style.measure([study.corpus], study.scope, [split.request], None)
    if len(features.participants.group) <= _MANY_PARTICIPANTS:
        return style.classify(features)
    sets, design = (
        feature_sets(features),
        Design(style.LINEAR, 1, _FOLDS_FOR_MANY, _SHUFFLES_FOR_MANY, 0),
    )
    scores = validate(features, [own for own in sets if not own.lack], design, lambda *_: None)
    return style.Style(features, design, sets, scores)


def tables(study: Study, themes: Sequence[Topic]) -> Iterator[tuple[str, Listing]]:
    """Every table but those of style, with the name of its file."""
    for name, listing in _ungated(study):
        if listing is not None and listing.size:
            yield name, study.gate.listing(listing)
    corpus, label = study.corpus, study.gate.label
    readings = grids.by_category(corpus, study.scope).readings
    categories = [(f"category.{label(own.title)}", own.numbers) for own in readings]
    proposed = [(f"theme.{own.label}", own.numbers) for own in themes]
    readings = grids.by_question(corpus, study.scope).readings
    questions = [(f"question.{n}", own.numbers) for n, own in enumerate(readings, 1)]
    for name, title, columns in (
        (CODED_PEOPLE, "People, with 1 for each thing that they raised", categories + proposed),
        ("grid-category", "Each person's passages in each category", categories),
        ("grid-question", "Each person's passages in answer to each question", questions),
    ):
        if columns and study.base:
            yield name, _by_person(study, title, columns, is_coded=name == CODED_PEOPLE)


def _ungated(study: Study) -> Iterator[tuple[str, Listing | None]]:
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
    yield "categories", category_tables.listing(corpus, scope)
    yield "categories-together", grids.together(corpus, scope) if has_categories else None
    yield "themes", themes_of(corpus, Scope(scope.where)).listing()
    yield "opinions", opinions.subject_listing(corpus, opinions.opinions_of(corpus, scope))
    yield "questions", question_tables.listing(corpus, scope)


def _compared(study: Study) -> list[Split]:
    return [split for split in study.splits if len(split.grouping.groups) <= MOST_GROUPS]


def _by_person(
    study: Study, title: str, columns: list[tuple[str, Ints]], *, is_coded: bool
) -> Listing:
    """A row a person, and a column for each list of passages. `is_coded` gives 0 or 1."""
    gate, people, person_of = study.gate, study.corpus.people, study.passages.person
    keys: list[str] = []
    for key, _ in columns:
        keys.append(f"{key} ({len(keys) + 1})" if key in keys else key)  # masking may join two
    counts = np.array(
        [np.bincount(person_of[own], minlength=len(people.all)) for _, own in columns]
    )
    rows: list[Row] = []
    for place in np.unique(person_of[study.counted]).tolist():
        person, cells = people.all[place], counts[:, place]
        row: Row = {"person": gate.person(person.id)}
        if is_coded:
            row["attributes"] = gate.attributes_of(people.attributes_of(person))
        rows.append(row | dict(zip(keys, (cells.clip(max=1) if is_coded else cells).tolist())))
    return Listing.of(title, [Column(key, key) for key in rows[0]], rows)
