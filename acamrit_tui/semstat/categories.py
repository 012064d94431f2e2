"""A project's content categories: their hits, what they miss, and changes to the map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from acamrit_pipeline import resources
from acamrit_pipeline.columns import Ints, ranges
from acamrit_pipeline.cql.search import blocks
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.mapping import NOT, Mapper, editing, read_map, rules
from acamrit_pipeline.project import CATEGORIES, Project
from acamrit_pipeline.semtag import tagset
from acamrit_tui.semstat.corpus import Corpus
from acamrit_tui.semstat.counting.coding import Coding, Counting
from acamrit_tui.semstat.fields import grammar_test, item_name
from acamrit_tui.semstat.hits import Hits
from acamrit_tui.semstat.listing import Column, Listing, Row
from acamrit_tui.semstat.scope import Scope
from acamrit_tui.semstat.uses import COUNT, PEOPLE, count_uses, item_columns, ranked

_KINDS = {"sem": rules.SEM, "word": rules.WORDS, "query": rules.QUERIES}
_COLUMNS = (
    Column("item", "Category"),
    COUNT,
    PEOPLE,
    Column("negated", "Negated", "number"),
    Column("rules", "Rules", "number"),
)


def names(project: Project) -> list[str]:
    """Every category's path, such as Service/Staff, each parent before its children."""
    return read_map(project).names


def assign(project: Project, category: str, kind: str, rule: str) -> bool:
    """Add a `sem` field, a `word` or phrase, or a `query` to a category, which may be new.

    Returns whether the rule was new to it. A profile's row such as "not A5.1+" is a `sem` too.
    """
    if kind not in _KINDS:
        raise UsageError(f"a rule is one of {', '.join(_KINDS)}, not {kind!r}")
    if kind == "sem" and rule.startswith(NOT):
        kind, rule = "query", f'[sem="{rule}"]'
    return bool(editing.add_rules(project, {category: {_KINDS[kind]: [rule]}}))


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
    coding = Coding(corpus, Counting((key,)))
    uses = count_uses(corpus, ((rows, coding.read(rows)[1]) for rows in _missed(corpus, scope)))
    items, is_grammar = coding.items.names(uses.items), grammar_test((key,))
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


def category_hits(corpus: Corpus) -> dict[str, Hits]:
    """Each category's hits in the whole project, in order and not overlapping.

    A parent has its children's too. Negated uses are apart, under "not Service/Staff", which is
    there only if it has any.
    """
    return corpus.cached("categories", lambda: _Mapped(corpus)).current()


class _Mapped:
    """The hits, kept up to date with corrections and with the file."""

    def __init__(self, corpus: Corpus) -> None:
        self._project, self._tokens = corpus.project, corpus.text.tokens
        self._stamp: str | None = None

    def current(self) -> dict[str, Hits]:
        path = self._project.path(CATEGORIES)
        if (stamp := resources.stamp([path] if path.exists() else [])) != self._stamp:
            mapper = Mapper(read_map(self._project))
            found = mapper.apply(self._tokens, 0, len(self._tokens))
            self._hits = {name: Hits(*spans) for name, spans in found.items()}
            self._mapper, self._stamp = mapper, stamp
        return {n: hits for n, hits in self._hits.items() if len(hits) or not n.startswith(NOT)}

    def before_change(self, start: int, stop: int) -> None:
        pass

    def after_change(self, start: int, stop: int) -> None:
        if self._stamp is None:
            return
        for name, new in self._mapper.apply(self._tokens, start, stop).items():
            old = self._hits[name]
            low, high = old.starts.searchsorted(np.array([start, stop], old.starts.dtype))
            sides = list(zip((old.starts, old.stops), new))
            if not all(np.array_equal(was[low:high], now) for was, now in sides):
                spliced = (np.concatenate([was[:low], now, was[high:]]) for was, now in sides)
                self._hits[name] = Hits(*spliced)
