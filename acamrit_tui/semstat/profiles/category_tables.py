"""A project's content categories as tables: their uses, and the words that they miss."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_tui.semstat.categories import read_map
from acamrit_tui.semstat.categories.hits import category_hits
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.fields import grammar_test, item_name
from acamrit_tui.semstat.counting.items import CountSpec, Items
from acamrit_tui.semstat.counting.uses import COUNT, PEOPLE, count_uses, item_columns, ranked
from acamrit_tui.semstat.cql.search import blocks
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import NOT

_COLUMNS = (
    Column("item", "Category"),
    COUNT,
    PEOPLE,
    Column("negated", "Negated", "number"),
    Column("rules", "Rules", "number"),
)


def listing(corpus: Corpus, scope: Scope) -> Listing:
    """The map in its own order, with each category's uses; the negated ones are counted apart."""
    category_map, found = read_map(corpus.project), category_hits(corpus)
    sizes = Counter(rule.category for rule in category_map.rules)
    rows = []
    for name in category_map.names:
        starts = scope.keep(corpus, found[name]).starts
        people = count_uses(corpus, [(starts, np.ones(len(starts), np.int32))]).people.sum()
        negated = len(scope.keep(corpus, found[NOT + name])) if NOT + name in found else 0
        cells = name, len(starts), int(people), negated, sizes[name]
        rows.append({column.key: cell for column, cell in zip(_COLUMNS, cells)})
    notes = [] if rows else [f"There are no categories yet. Write {CATEGORIES}, or add --starter."]
    return Listing.of("Categories", _COLUMNS, rows, notes)


def unmapped(corpus: Corpus, scope: Scope, by: str = "word") -> Listing:
    """The words and idioms, or the `sem` fields, that are in no category; the commonest first.

    Grammatical words are left out. A row's `item` is a rule that `assign` takes with kind `by`.
    """
    if by not in ("word", "sem"):
        raise UsageError(f"what is unmapped is listed by word or by sem, not by {by!r}")
    key = "term" if by == "word" else by
    encoding = Items(corpus, CountSpec((key,)))
    uses = count_uses(corpus, ((rows, encoding.read(rows)[1]) for rows in _missed(corpus, scope)))
    items, is_grammar = encoding.items.names(uses.items), grammar_test((key,))
    order = ranked(items, uses.counts, uses.people)
    order = [n for n in order if not (is_grammar and is_grammar(items[n]))]

    def row(n: int) -> Row:
        counts = {"count": int(uses.counts[n]), "people": int(uses.people[n])}
        return {"item": items[n], "name": item_name((key,), items[n]), **counts}

    columns = [*item_columns(key), COUNT, PEOPLE]
    return Listing("In no category", columns, len(order), lambda a, b: list(map(row, order[a:b])))


def _missed(corpus: Corpus, scope: Scope) -> Iterator[Ints]:
    """In pieces, the content words that no category has a part in."""
    tokens = corpus.text.tokens
    missed = tokens.sem.test(lambda tag: tag and not tagset.is_grammatical(tag))
    for hits in category_hits(corpus).values():
        missed[tokens.idiom_starts(ranges(hits.starts, hits.stops - hits.starts))] = False
    for block in blocks(tokens.boundary):
        yield scope.keep(corpus, Hits.of_tokens(block.start + np.flatnonzero(missed[block]))).starts
