"""Runs a query on a project: in a scope, and with its categories as an attribute."""

from __future__ import annotations

from functools import partial

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.text.arrays import Ints, Mask, ranges
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.categories.hits import category_hits
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.cql.attributes import Test, accepted_labels
from acamrit_tui.semstat.cql.limits import Budget
from acamrit_tui.semstat.cql.tree import Is, Token
from acamrit_tui.semstat.cql.values import Value
from acamrit_tui.semstat.tables.wording import NOT

_SHOWN_NAMES = 20


def find(corpus: Corpus, query: str, scope: Scope | None = None) -> Hits:
    """A query's hits, in order. With no scope they include the questions and hidden passages."""
    parsed = cql.parse(query)
    match parsed.pattern:
        case Token(Is("category", value)):
            hits = _in_categories(corpus, value)
        case _:
            extras = {"category": partial(_category_test, corpus)}
            hits = Hits(*cql.search(corpus.text.tokens, parsed, extras))
    return scope.keep(corpus, hits) if scope else hits


def _in_categories(corpus: Corpus, value: Value) -> Hits:
    """The hits of the categories that a value names, by path or by last name; negated ones too."""
    found = category_hits(corpus)
    names = [name for name in found if not name.startswith(NOT)]
    if not names:
        raise UsageError(f"this project has no categories; they are defined in {CATEGORIES}")
    labels = [label for name in names for label in (name, NOT + name)]
    paths, last_names = labels[::2], [name.rpartition("/")[2] for name in names]
    accepts = partial(accepted_labels, value, budget=Budget(0))
    try:
        chosen = np.repeat(accepts(paths) | accepts(last_names), 2)
        chosen[1::2] |= accepts(labels[1::2]) | accepts([NOT + name for name in last_names])
    except TimeoutError as error:
        raise UsageError("the regular expression for a category takes too long") from error
    if not chosen.any() and value.keys != ("",):
        shown = ", ".join(names[:_SHOWN_NAMES]) + ("…" if names[_SHOWN_NAMES:] else "")
        raise UsageError(f"the query names no category of this project; it has {shown}")
    return Hits.union(
        [found[own] for own, wanted in zip(labels, chosen) if wanted and own in found]
    )


def _category_test(corpus: Corpus, value: Value) -> Test:
    hits = _in_categories(corpus, value).unnested()

    def test(rows: Ints | slice) -> Mask:
        if not isinstance(rows, slice):
            return hits.covers(rows)
        own = hits[slice(*hits.starts.searchsorted([rows.start, rows.stop]))]  # of whole turns
        inside = np.zeros(rows.stop - rows.start, np.bool_)
        inside[ranges(own.starts - rows.start, own.stops - own.starts)] = True
        return inside

    return test
