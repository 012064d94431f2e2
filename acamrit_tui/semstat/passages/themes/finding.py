"""Finds the themes of some passages: clusters a sample, weeds the clusters, and places the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, distinct_counts, mask_of, starts_run
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.passages.themes import clustering
from acamrit_tui.semstat.passages.themes.clustering import centres_of, members_of, renumbered
from acamrit_tui.semstat.passages.themes.lexicon import vague_words
from acamrit_tui.semstat.passages.themes.naming import Vocabularies
from acamrit_tui.semstat.passages.themes.terms import ADJECTIVE, VERB
from acamrit_tui.semstat.passages.themes.topics import Topics

WORDS = 10
_SAMPLED = 4000
_MOST_CLUSTERS = 48  # unless more are asked for
_SMALLEST = 5  # passages in a theme, on average
_TRIES = 4
_FEWEST_PEOPLE = 3
_MOST_FROM_ONE = 0.7  # of a theme's passages
_MOST_SMALL_TALK, _LEAST_COVERAGE = 0.4, 0.3
_TWINS, _LIKE_LABELS, _SAID_OF = 0.455, 0.2, 0.2
_WELL_NAMED, _OFTEN_NAMED = 0.4, 30  # the share and number of a cluster's passages with its label
_OPPOSED = 0.7  # the gap between two clusters' tones
_MERE_VERDICT = 0.4  # of what sets a cluster apart
_LEAST_STANDING = 0.25  # where a cluster that is middling in every way has 1
_SURE_FIT, _LEAST_FIT, _SECOND_FIT = 0.55, 0.2, 0.35
_OWN_CLUSTER = 0.1  # added to a fit
_MARKS, _SECOND_MARKS = 20, 6  # a theme's most telling terms, of which a passage needs one
_AT_ONCE = 1024


class Found(NamedTuple):
    """Themes, and a row for each passage in each: by passage, and its best theme first."""

    labels: list[str]
    words: list[list[str]]
    passage: Ints
    theme: Ints
    fit: Floats  # how typical the passage is of the theme


_NOTHING = Found([], [], np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


class _Clusters(NamedTuple):
    """Some rows of the topics, with their vectors, in clusters."""

    rows: Ints
    vectors: Floats
    cluster: Ints

    @property
    def size(self) -> int:
        return int(self.cluster.max(initial=-1)) + 1

    def only(self, chosen: Mask) -> _Clusters:
        """Those of a mask over the clusters."""
        kept = chosen[self.cluster]
        cluster = renumbered(self.cluster[kept])
        return _Clusters(self.rows[kept], self.vectors[kept], cluster)


def find(corpus: Corpus, numbers: Ints, count: int | None) -> Found:
    """The themes of some passages: `count` of them if there is enough text, or as many as suit."""
    topics = Topics(corpus, numbers)
    rows = topics.sample(_SAMPLED)
    if not len(rows):
        return _NOTHING
    wanted = min(count or _suitable_count(topics), 1 + len(rows) // _SMALLEST)
    vectors = topics[rows]
    smooth = clustering.smoothed(vectors, topics.bags(rows), len(rows) / wanted)

    def sound_among(so_many: int) -> _Clusters:
        every = _Clusters(rows, vectors, clustering.clusters_of(smooth, so_many))
        return every.only(_are_sound(topics, every))

    found = _exactly(wanted, sound_among) if count else sound_among(wanted)
    if found.size and not count:
        for tidy in (_without_twins, _clear_ones, _without_twins):  # joining changes the labels
            found = tidy(topics, found) if found.size else found
    return _named(topics, *_placed(topics, found)) if found.size else _NOTHING


def _exactly(wanted: int, sound_among: Callable[[int], _Clusters]) -> _Clusters:
    """Make more clusters until enough are sound, and keep the largest of those."""
    best = found = sound_among(made := wanted)
    for _ in range(_TRIES):
        if found.size < wanted:
            found = sound_among(made := made + wanted - found.size)
            best = found if found.size > best.size else best
    largest = np.argsort(-np.bincount(best.cluster), kind="stable")[:wanted]
    return best.only(mask_of(largest, best.size))


def _suitable_count(topics: Topics) -> int:
    """How many clusters to make, of which some will go. It grows slowly with how much is said."""
    said = topics.substance[topics.is_topical].sum()
    return int(np.clip(round(4 + 1.7 * said ** (1 / 3)), 1, _MOST_CLUSTERS))


def _fewest(people: int) -> int:
    """How many of a study's people a theme needs."""
    return min(_FEWEST_PEOPLE, (people + 1) // 2)


def _are_sound(topics: Topics, found: _Clusters) -> Mask:
    """Whether each cluster has a subject, is no small talk, and is shared if the study allows."""
    sizes = np.bincount(found.cluster)
    by_person = sparse.csr_array(
        (np.ones(len(found.rows)), (found.cluster, topics.person[found.rows]))
    )
    sound: Mask = np.diff(by_person.indptr) >= _fewest(topics.people)
    if topics.people >= _FEWEST_PEOPLE:
        sound &= by_person.max(axis=1).toarray().ravel() <= _MOST_FROM_ONE * sizes
    sound &= np.bincount(found.cluster, topics.small_talk[found.rows]) <= _MOST_SMALL_TALK * sizes
    vocabularies = Vocabularies(topics, found.rows, found.cluster)
    sound &= np.array([len(vocabularies.best(own, 1)) > 0 for own in range(found.size)])
    return sound


def _clear_ones(topics: Topics, found: _Clusters) -> _Clusters:
    """Those that have words of their own, and hang together and are named as the rest are."""
    vocabularies = Vocabularies(topics, found.rows, found.cluster)
    coverage = np.array([vocabularies.coverage(own) for own in range(found.size)])
    sums = members_of(found.cluster) @ found.vectors
    clarity = vocabularies.cohesion * np.linalg.norm(sums, axis=1) / np.bincount(found.cluster)
    merits, _ = vocabularies.best_labels()
    standing = _relative(clarity) * np.sqrt(_relative(merits)) * np.minimum(_relative(coverage), 1)
    is_clear = (standing >= _LEAST_STANDING) | (vocabularies.verdict >= _MERE_VERDICT)
    return found.only((coverage >= _LEAST_COVERAGE) & is_clear)


def _relative(values: Floats) -> Floats:
    ratios: Floats = values / (np.median(values) + 1e-9)
    return ratios


def _without_twins(topics: Topics, found: _Clusters) -> _Clusters:
    """Join clusters that are alike, the most alike first."""
    likeness = _likeness(topics, found)
    np.fill_diagonal(likeness, -np.inf)
    joined_to = np.arange(found.size)
    for _ in range(found.size - 1):
        one, other = divmod(int(likeness.argmax()), found.size)
        if likeness[one, other] < _TWINS:
            break
        likeness[one] = likeness[:, one] = np.minimum(likeness[one], likeness[other])
        likeness[other] = likeness[:, other] = -np.inf
        joined_to[joined_to == other] = one
    return found._replace(cluster=renumbered(joined_to[found.cluster]))


def _likeness(topics: Topics, found: _Clusters) -> Floats:
    """How far each pair of clusters have the same words, meaning and label.

    Those that only praise are one theme, in whatever words, and so are those that only blame.
    """
    vocabularies = Vocabularies(topics, found.rows, found.cluster)
    telling, tones = unit_length(vocabularies.telling), vocabularies.tone
    features = np.c_[telling, vocabularies.directions, centres_of(found.vectors, found.cluster)]
    _, terms = vocabularies.best_labels()
    labels, gists = topics.term_vectors[terms], np.array([topics.gists[term] for term in terms])
    likeness: Floats = features @ features.T / 3 + _LIKE_LABELS * labels @ labels.T
    for own in np.flatnonzero(topics.terms.shapes[terms].isin({ADJECTIVE, VERB})).tolist():
        marks = {topics.gists[term] for term in vocabularies.marks(own, 3)}
        said_of = np.array([gist in marks for gist in gists])  # "friendly", of the "drivers"
        likeness[own, said_of] = likeness[said_of, own] = likeness[own, said_of] + _SAID_OF
    # Praise of the "ambulance crew" is not one theme with complaints of the "ambulance".
    heads = np.array([_head(topics.terms.lemmas[term]) for term in terms])
    likeness[(np.abs(tones[:, None] - tones) > _OPPOSED) & (heads[:, None] != heads)] = 0
    # Nor are "romantic comedies" one with "comedy", if many of their passages name them so.
    named = vocabularies.rates[np.arange(found.size), terms]
    is_named = (named >= _WELL_NAMED) & (named * np.bincount(found.cluster) >= _OFTEN_NAMED)
    is_kind_of = (gists[:, None] > gists) & is_named[:, None] & ~topics.is_vague[terms]
    likeness[is_kind_of | is_kind_of.T] = 0
    likeness[(gists[:, None] == gists) & ~topics.is_vague[terms]] = 1  # "story" and "plot"
    sides = np.sign(tones) * (vocabularies.verdict >= _MERE_VERDICT)
    likeness[np.outer(sides, sides) > 0] = 1
    return likeness


def _head(lemmas: tuple[str, ...]) -> str:
    """
    >>> _head(("quick", "response")) == _head(("response", "time"))
    True
    """
    return next((lemma for lemma in reversed(lemmas) if lemma not in vague_words()), "")


def _placed(topics: Topics, found: _Clusters) -> tuple[Ints, Ints, Floats]:
    """Each passage's themes: the nearest, and perhaps a second, if it is near enough to them.

    A passage that wanders, as in an interview, also needs one of a theme's telling terms.
    """
    rows, centres = np.flatnonzero(topics.is_topical), centres_of(found.vectors, found.cluster)
    blocks = np.split(rows, range(_AT_ONCE, len(rows), _AT_ONCE))
    fits = np.concatenate([topics[block] @ centres.T for block in blocks])
    vocabularies, each = Vocabularies(topics, found.rows, found.cluster), np.arange(len(rows))

    def has_marks(count: int) -> Mask:
        best = [vocabularies.marks(theme, count) for theme in range(found.size)]
        marks = np.array([mask_of(own, len(topics.terms)) for own in best])
        marked: Mask = topics.about[rows] @ marks.T.astype(np.float32) > 0
        return marked

    clustered, keeps_to_it = (rows.searchsorted(found.rows), found.cluster), topics.is_to_the_point
    allowed = (fits >= _SURE_FIT) | ((fits >= _LEAST_FIT) & has_marks(_MARKS))
    allowed |= (fits >= _SECOND_FIT) & keeps_to_it[rows, None]
    allowed[clustered] |= keeps_to_it[found.rows]
    preferred = fits.copy()
    preferred[clustered] += np.where(keeps_to_it[found.rows], np.inf, _OWN_CLUSTER)
    first = np.where(allowed, preferred, -np.inf).argmax(axis=1)
    may_be_second = (fits >= _SECOND_FIT) & has_marks(_SECOND_MARKS)
    others = fits * (may_be_second | ((fits >= _LEAST_FIT) & has_marks(1)))
    others[each, first] = 0
    second = others.argmax(axis=1)
    kept = np.column_stack([allowed[each, first], others[each, second] > 0])
    place, theme = np.nonzero(kept)[0], np.column_stack([first, second])[kept]
    return rows[place], theme, fits[place, theme]


def _named(topics: Topics, row: Ints, theme: Ints, fit: Floats) -> Found:
    """Label the themes, those with most people first. One goes if it lacks a label, or people."""
    if not len(row):
        return _NOTHING
    is_first = starts_run(row)
    vocabularies = Vocabularies(topics, row[is_first], theme[is_first])
    themes = range(theme[is_first].max() + 1)
    offers = [(merit, own, term) for own in themes for merit, term in vocabularies.labels(own)]
    labels: dict[int, str] = {}
    taken: set[frozenset[str]] = set()
    for _, own, term in sorted(offers, reverse=True):
        if own not in labels and (lemmas := frozenset(topics.terms.lemmas[term])) not in taken:
            labels[own] = topics.terms.wordings[term]
            taken.add(lemmas)

    people, passages = distinct_counts(theme, topics.person[row]), np.bincount(theme)
    shared = [own for own in labels if people[own] >= _fewest(topics.people)]
    order = sorted(shared, key=lambda own: (-people[own], -passages[own], labels[own]))
    place = np.full(theme.max() + 1, -1)
    place[order] = np.arange(len(order))
    kept = place[theme] >= 0
    words = [vocabularies.words(own, WORDS) for own in order]
    columns = topics.numbers[row[kept]], place[theme[kept]], fit[kept]
    return Found([labels[own] for own in order], words, *columns)
