"""Finds the themes of some passages: clusters a sample, weeds the clusters, and places the rest."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.passages.themes import clustering
from acamrit_tui.semstat.passages.themes.clustering import centres_of, members_of, renumbered
from acamrit_tui.semstat.passages.themes.naming import Vocabularies
from acamrit_tui.semstat.passages.themes.topics import Topics

WORDS = 10
_SAMPLED = 4000
_MOST_THEMES = 40
_SPARE = 1.25  # clusters made for each theme wanted, since some are weeded out
_SMALLEST = 5  # passages in a theme, on average
_FEWEST_PEOPLE = 3
_MOST_FROM_ONE = 0.7  # of a theme's passages
_TWINS = 0.6
_SURE_FIT, _LEAST_FIT, _SECOND_FIT = 0.5, 0.2, 0.3
_MARKS, _SECOND_MARKS = 25, 6  # a theme's most telling terms, of which a passage needs one
_AT_ONCE = 8192


class Found(NamedTuple):
    """Themes, and a row for each passage in each: by passage, and its best theme first."""

    labels: list[str]
    words: list[list[str]]
    passage: Ints
    theme: Ints
    fit: Floats  # how typical the passage is of the theme

    @classmethod
    def nothing(cls) -> Found:
        return cls([], [], np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


def find(corpus: Corpus, numbers: Ints, count: int | None) -> Found:
    people = passages_of(corpus).people_in(numbers)
    topics = Topics(corpus, numbers, 2 if people >= _FEWEST_PEOPLE else 1)
    sample = topics.sample(_SAMPLED)
    if not len(sample):
        return Found.nothing()
    wanted = min(count or _suitable_count(topics), 1 + len(sample) // _SMALLEST)
    vectors = topics[sample]
    smooth = clustering.smoothed(vectors, len(sample) / wanted)
    cluster = clustering.clusters_of(smooth, round(_SPARE * wanted))
    sound = _are_sound(topics.person[sample], cluster, people)[cluster]
    if not sound.any():
        return Found.nothing()
    sample, vectors, smooth, cluster = sample[sound], vectors[sound], smooth[sound], cluster[sound]
    cluster = renumbered(cluster)
    if not count:
        cluster = _without_twins(topics, sample, vectors, cluster)
    cluster = clustering.settled(smooth, clustering.merged(smooth, cluster, wanted), 3)
    row, theme, fit = _placed(topics, sample, cluster, centres_of(vectors, cluster))
    return _named(topics, row, theme, fit)


def _suitable_count(topics: Topics) -> int:
    """It grows slowly with how much is said."""
    said = topics.substance[topics.is_topical].sum()
    return int(np.clip(round(1.4 * said ** (1 / 3)), 1, _MOST_THEMES))


def _are_sound(person: Ints, cluster: Ints, people: int) -> Mask:
    """Whether each cluster is shared by several people, where the study has several."""
    cells = np.ones(len(person)), (cluster, person)
    counts = sparse.csr_array(cells)
    is_shared = np.diff(counts.indptr) >= (_FEWEST_PEOPLE if people > 4 else min(people, 2))
    is_one_sided = counts.max(axis=1).toarray().ravel() > _MOST_FROM_ONE * counts.sum(axis=1)
    sound: Mask = is_shared & ~(is_one_sided & (people >= _FEWEST_PEOPLE))
    return sound


def _vocabularies(topics: Topics, sample: Ints, cluster: Ints) -> Vocabularies:
    of_row = np.full(len(topics.numbers), -1)
    of_row[sample] = cluster
    return Vocabularies(topics, members_of(of_row))


def _without_twins(topics: Topics, sample: Ints, vectors: Floats, cluster: Ints) -> Ints:
    """Join clusters that point the same way."""
    while cluster.max() > 0:
        centres = centres_of(vectors, cluster)
        likeness = np.triu(centres @ centres.T, 1)
        one, other = divmod(int(likeness.argmax()), len(centres))
        if likeness[one, other] < _TWINS:
            break
        cluster = renumbered(np.where(cluster == other, one, cluster))
    return cluster


def _placed(
    topics: Topics, sample: Ints, cluster: Ints, centres: Floats
) -> tuple[Ints, Ints, Floats]:
    """Each passage's themes: the nearest, and perhaps a second, if it is near enough to them."""
    rows = np.flatnonzero(topics.is_topical)
    blocks = np.split(rows, range(_AT_ONCE, len(rows), _AT_ONCE))
    fits = np.concatenate([topics[block] @ centres.T for block in blocks])
    vocabularies, each = _vocabularies(topics, sample, cluster), np.arange(len(rows))

    def has_marks(count: int) -> Mask:
        best = [vocabularies.best(theme, count) for theme in range(len(centres))]
        marks = np.array([mask_of(own, len(topics.terms)) for own in best], np.float32)
        found: Mask = topics.terms.used[rows] @ marks.T > 0
        return found

    first = fits.argmax(axis=1)
    first[rows.searchsorted(sample)] = cluster
    allowed = (fits >= _SURE_FIT) | ((fits >= _LEAST_FIT) & has_marks(_MARKS))
    others = np.where((fits >= _SECOND_FIT) & has_marks(_SECOND_MARKS), fits, 0)
    others[each, first] = 0
    second = others.argmax(axis=1)
    kept = np.column_stack([allowed[each, first], others[each, second] > 0])
    place, theme = np.nonzero(kept)[0], np.column_stack([first, second])[kept]
    return rows[place], theme, fits[place, theme]


def _named(topics: Topics, row: Ints, theme: Ints, fit: Floats) -> Found:
    """Label the themes, those with most people first. One that has no label of its own goes."""
    cells = np.ones(len(row), np.float32), (theme, row)
    members = sparse.csr_array(cells, shape=(theme.max(initial=-1) + 1, len(topics.numbers)))
    vocabularies, wordings = Vocabularies(topics, members), topics.terms.wordings
    themes = range(members.shape[0])
    offers = [(merit, own, term) for own in themes for merit, term in vocabularies.labels(own)]
    labels: dict[int, str] = {}
    taken: set[frozenset[str]] = set()
    for _, own, term in sorted(offers, reverse=True):
        if own not in labels and (lemmas := frozenset(topics.terms.lemmas[term])) not in taken:
            labels[own] = wordings[term]
            taken.add(lemmas)

    def size(own: int) -> tuple[int, int, str]:
        people = topics.person[row[theme == own]]
        return -len(np.unique(people)), -len(people), labels[own]

    order = sorted(labels, key=size)
    place = np.full(len(themes), -1)
    place[order] = np.arange(len(order))
    kept = place[theme] >= 0
    words = [vocabularies.words(own, WORDS) for own in order]
    columns = topics.numbers[row[kept]], place[theme[kept]], fit[kept]
    return Found([labels[own] for own in order], words, *columns)
