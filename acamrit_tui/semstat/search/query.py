"""Runs a query on a project: in a scope, and with its categories as an attribute."""

from __future__ import annotations

from functools import partial
from itertools import compress

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.categories.mentions import NEGATED, OPPOSITE
from acamrit_tui.semstat.categories.paths import last_name
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.excerpts import excerpts
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.cql.attributes import Test, accepted_labels
from acamrit_tui.semstat.cql.limits import Budget
from acamrit_tui.semstat.cql.tree import Is, Token
from acamrit_tui.semstat.cql.values import Value
from acamrit_tui.semstat.tables.wording import NOT


def find(corpus: Corpus, query: str, scope: Scope | None = None) -> Hits:
    """A query's hits, in order. With no scope they include the questions and hidden passages."""
    parsed = cql.parse(query)
    match parsed.pattern:
        case Token(Is("category", value)):
            hits = _in_categories(corpus, value)
        case _ if "category" not in parsed.attributes:
            searcher = cql.Searcher(parsed, len(corpus.text.tokens))
            found = (own.moved(Hits(*searcher.find(own.text.tokens))) for own in excerpts(corpus))
            hits = Hits.merged(list(found))
        case _:
            extras = {"category": partial(_category_test, corpus)}
            hits = Hits(*cql.search(corpus.text.tokens, parsed, extras))
    return scope.keep(corpus, hits) if scope else hits


def _in_categories(corpus: Corpus, value: Value) -> Hits:
    """The hits of the categories that a value names, by path or by last name.

    `not Price` is every negated use of Price, whether or not it is counted apart.
    """
    coding = coding_of(corpus)
    if not (names := coding.names):
        raise UsageError(f"this project has no categories; they are defined in {CATEGORIES}")

    def named(prefix: str) -> Mask:
        spellings = ([prefix + own for own in listed] for listed in (names, map(last_name, names)))
        paths, last_names = (accepted_labels(value, own, Budget(0)) for own in spellings)
        return paths | last_names

    try:
        plain = named("")
        negated = named(NOT) & ~plain
    except TimeoutError as error:
        raise UsageError("the regular expression for a category takes too long") from error
    if not (plain | negated).any() and value.keys != ("",):
        raise UsageError(f"the query names no category; this project has {coding.some_names()}")
    denials = (coding.mentions(own).of_kinds(NEGATED, OPPOSITE) for own in compress(names, negated))
    return Hits.union([*map(coding.hits, compress(names, plain)), *denials])


def _category_test(corpus: Corpus, value: Value) -> Test:
    hits = _in_categories(corpus, value).unnested()

    def test(rows: Ints | slice) -> Mask:
        if not isinstance(rows, slice):
            return hits.covers(rows)
        own = hits[slice(*hits.starts.searchsorted([rows.start, rows.stop]))]  # of whole turns
        inside = np.zeros(rows.stop - rows.start, np.bool_)
        inside[own.rows() - rows.start] = True
        return inside

    return test
