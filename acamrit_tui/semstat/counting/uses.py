"""Counts items among chosen tokens, where a profile counts them among all that people say."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, run_sums
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.stats.person_counts import PersonCounts
from acamrit_tui.semstat.tables.listing import Column

COUNT = Column("count", "Count", "number")
PEOPLE = Column("people", "People", "number")


class Uses(NamedTuple):
    """The items among some tokens, with the uses and the people of each."""

    items: Ints  # in order
    counts: Ints
    people: Ints


def count_uses(corpus: Corpus, pieces: Iterable[tuple[Ints, Ints]]) -> Uses:
    """Each piece has some tokens and the number of each one's item, or 0 for none."""
    text, none = corpus.text, np.zeros(0, np.int32)
    parts = [
        PersonCounts.of(items, corpus.people.of_speaker[text.turn_speakers[text.turn_of(rows)]])
        for rows, items in pieces
    ]
    cells = PersonCounts.sum(parts or [PersonCounts.of(none, none)])
    return Uses(
        cells.items,
        run_sums(cells.counts, cells.people_per_item),
        cells.people_per_item,
    )


def ranked(items: list[str], *scores: Ints | Floats) -> list[int]:
    """The numbers of some items, by each score in turn from high to low, and then by spelling."""
    order = np.array(sorted(range(len(items)), key=items.__getitem__), np.intp)
    numbers: list[int] = order[np.lexsort([-score[order] for score in scores[::-1]])].tolist()
    return numbers


def item_columns(by: str) -> list[Column]:
    """`item`, and `name` for its plain name, which shows only if the field has codes."""
    field = FIELDS[by]
    return [
        Column("item", field.heading, "quote"),
        Column("name", "Name", brief=bool(field.name_of)),
    ]
