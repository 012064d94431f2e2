"""Ways to choose passages: the best, a spread of them, one for each person, or by lot."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, mask_of, pair_keys, split_keys
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.wording import Hashes, hashes_of


def highest_first(values: Floats) -> Ints:
    """The order of some values between -100 and 100, to seven places; ties keep their order.

    It is several times as quick as a stable `argsort`.

    >>> highest_first(np.array([0.5, -1, 0.75, 0.5])).tolist()
    [2, 0, 3, 1]
    """
    steps = np.rint(values.astype(np.float64) * -1e7).astype(np.int64)
    return split_keys(np.sort(pair_keys(steps, np.arange(len(values)))))[1]


def spread(numbers: Ints, most: int) -> Ints:
    """Some numbers at even steps through them all.

    >>> spread(np.arange(10), 4).tolist(), spread(np.arange(2), 4).tolist()
    ([0, 2, 5, 7], [0, 1])
    """
    return numbers if len(numbers) <= most else numbers[np.arange(most) * len(numbers) // most]


def first_of_each(numbers: Ints, owners: Ints) -> Ints:
    """Each owner's first among some numbers, still in their order. `owners` is by number.

    >>> first_of_each(np.array([3, 0, 1, 2]), np.array([7, 5, 5, 7])).tolist()
    [3, 1]
    """
    first = np.full(owners.max(initial=0) + 1, len(numbers))
    np.minimum.at(first, owners[numbers], np.arange(len(numbers)))
    return numbers.take(np.sort(first[first < len(numbers)]))


def to_the_front(firsts: Ints, numbers: Ints) -> Ints:
    """Some numbers, with a few of them moved to the front.

    >>> to_the_front(np.array([2, 1]), np.array([0, 1, 2, 3])).tolist()
    [2, 1, 0, 3]
    """
    is_first = mask_of(firsts, numbers.max(initial=0) + 1)
    return np.concatenate([firsts, numbers[~is_first[numbers]]])


def hashes_of_people(corpus: Corpus) -> Hashes:
    """A number for each person to draw lots by, which holds when others come or go."""

    def build() -> Hashes:
        return hashes_of(Labels.of([person.id for person in corpus.people.all]))

    return corpus.cached("hashes of people", build, lasting=True)
