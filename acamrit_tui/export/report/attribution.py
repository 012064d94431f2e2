"""Says who a quote is from, with only those attributes that leave them one of several."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct_counts, pair_keys
from acamrit_tui.export import splits
from acamrit_tui.export.report import wording
from acamrit_tui.export.report.study import SMALLEST_GROUP, Study

_MOST_ATTRIBUTES = 3
_MOST_CHARACTERS = 60  # of one attribute with its value


class Attribution:
    """The captions of a report's quotes. Each is true of at least `SMALLEST_GROUP` people.

    Attributes are taken in the analyst's order. One that would single out a few people is left off
    for everyone, since its absence from their captions would point to them too.
    """

    def __init__(self, study: Study) -> None:
        self._study = study
        self._columns: list[tuple[Ints, list[str]]] = []
        cells = np.where(study.counted, 0, -1)
        ratings = splits.ratings(study.gate) if study.outline.attributes is None else set()
        for split in (own for own in study.splits if own.name not in ratings):
            attribute, group_of = study.gate.label(split.name), study.group_of(split)
            names = [wording.group_names(attribute, own)[1] for own in study.group_labels(split)]
            finer = np.unique(pair_keys(cells + 1, group_of + 1), return_inverse=True)[1]
            sizes = distinct_counts(finer[study.counted], study.passages.person[study.counted])
            is_safe = sizes[sizes > 0].min() >= SMALLEST_GROUP
            is_brief = max(map(len, names)) <= _MOST_CHARACTERS
            if is_safe and is_brief and len(self._columns) < _MOST_ATTRIBUTES:
                self._columns.append((group_of, names))
                cells = finer

    def of(self, number: int) -> str:
        study = self._study
        person = study.corpus.people.all[study.passages.person[number]]
        known = [names[groups[number]] for groups, names in self._columns if groups[number] >= 0]
        return ", ".join([study.gate.person(person.id), *known])
