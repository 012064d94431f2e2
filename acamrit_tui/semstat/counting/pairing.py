"""Keeps the test across people valid where the same people are in several groups.

If those who use an item in one group tend not to in another, the groups' difference varies more
than it would between strangers; if they tend to, it varies less. Each item's design effect is
scaled by that ratio, and the degrees of freedom are those of the distinct people.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat.stats.measures import ratio
from acamrit_tui.semstat.stats.significance import Sample

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def paired(
    samples: Sequence[Sample], uses: csr_array, sizes: Floats, person: Ints, group: Ints
) -> list[Sample]:
    """The samples, adjusted. A unit is one person in one group.

    `uses` has a row for each item and a column for each unit. It and `sizes`, the units' words,
    are weighted as in the test.
    """
    from scipy.sparse import csr_array

    person = np.unique(person, return_inverse=True)[1]
    units, people = np.arange(len(person)), int(person.max()) + 1
    rates = np.array([sample.rate for sample in samples]).T  # items by groups
    words = np.zeros((people, len(samples)))
    words[person, group] = sizes

    # The sum over people of the products of their residuals in each two different groups.
    totals = uses @ csr_array((np.ones(len(units)), (units, person)))
    elsewhere = words[person]
    elsewhere[units, group] = 0
    products = words.T @ words
    np.fill_diagonal(products, 0)
    together = (
        totals.power(2).sum(axis=1)
        - uses.power(2).sum(axis=1)
        - 2 * ((uses @ elsewhere) * rates).sum(axis=1)
        + ((rates @ products) * rates).sum(axis=1)
    )

    # The scatter of the groups' rates that is expected with no clumping, and with no pairing.
    total = words.sum(axis=0)
    effective = np.array([sample.effective_words for sample in samples])
    least = rates * (1 - total / total.sum()) * ratio(total, effective, 0)
    apart = (least * np.array([sample.design_effect for sample in samples]).T).sum(axis=1)
    scale = ratio(np.maximum(apart - together / total.sum(), least.sum(axis=1)), apart, 1)
    share = people / len(units)
    return [
        replace(
            sample,
            design_effect=sample.design_effect * scale,
            effective_persons=1 + (sample.effective_persons - 1) * max(share, 1 - 1 / len(samples)),
        )
        for sample in samples
    ]
