"""Finds what every rule of a map matches, and counts the winners under their categories."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Column, Labels
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.categories import precedence
from acamrit_tui.semstat.categories.mapfile import CategoryMap
from acamrit_tui.semstat.categories.mentions import NEGATED, OPPOSITE, PLAIN, Mentions
from acamrit_tui.semstat.categories.paths import lineage
from acamrit_tui.semstat.categories.phrases import Phrases
from acamrit_tui.semstat.categories.precedence import Claims
from acamrit_tui.semstat.categories.rules import Rule
from acamrit_tui.semstat.cql.search import blocks

_BLOCK_TOKENS = 1 << 21


class _Lists:
    """A list of numbers for each number."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        self.sizes = np.array([len(own) for own in lists], np.int32)
        self._starts = offsets(self.sizes)
        self._members = np.fromiter(chain.from_iterable(lists), np.int64)

    def expand(self, numbers: Ints) -> tuple[Ints, Ints]:
        """A row for each member of each number's list: the index in `numbers`, and the member."""
        sizes = self.sizes[numbers]
        members = self._members[ranges(self._starts[numbers], sizes)]
        return np.repeat(np.arange(len(numbers)), sizes), members


class Mapper:
    """A category map, compiled so that it can be applied to tokens."""

    def __init__(self, category_map: CategoryMap) -> None:
        names, rules = category_map.names, category_map.rules
        self.names, self._rules = names, rules
        number = {name: n for n, name in enumerate(names)}
        self._ancestors = _Lists([[number[step] for step in lineage(name)] for name in names])
        self._category = np.array([number[rule.category] for rule in rules], np.int64)
        self._excludes = np.array([rule.excludes for rule in rules], np.bool_)
        self._by_field = np.array([bool(rule.field) for rule in rules], np.bool_)
        self._minds_negation = np.array(list(map(_minds_negation, rules)), np.bool_)
        poles = [rule.names_pole or rule.category in category_map.poles for rule in rules]
        self._is_pole = np.array(poles, np.bool_)
        ranks = {own: n for n, own in enumerate(sorted({rule.specificity for rule in rules}))}
        self._rank = np.array([ranks[rule.specificity] for rule in rules], np.int64)
        self._fields: dict[str, list[int]] = defaultdict(list)
        for n in np.flatnonzero(self._by_field).tolist():
            self._fields[rules[n].field].append(n)
        self._rules_of_tag = cache(self._field_rules)
        self._worded = np.flatnonzero([bool(rule.phrase) for rule in rules])
        self._phrases = Phrases([rule.phrase for rule in rules if rule.phrase])

    def apply(self, tokens: Tokens, start: int, stop: int) -> dict[str, Mentions]:
        """The hits of each category's own rules in some whole turns."""
        found: list[list[Mentions]] = [[] for _ in self.names]
        for block in blocks(tokens.boundary[start:stop], _BLOCK_TOKENS) if self._rules else ():
            first = start + block.start
            numbers, hits = self._hits(_compacted(tokens, slice(first, start + block.stop)))
            starts, stops = ((edges + first).astype(np.int32) for edges in hits[:2])
            edges = np.searchsorted(numbers, np.arange(len(self.names) + 1)).tolist()
            for own, low, high in zip(found, edges, edges[1:]):
                own.append(Mentions(starts, stops, hits.kinds).take(slice(low, high)))
        return dict(zip(self.names, map(Mentions.joined, found)))

    def _hits(self, tokens: Tokens) -> tuple[Ints, Mentions]:
        """Each hit's category, and the hits, in order of category and then of start."""
        found = [
            self._field_claims(tokens),
            self._word_claims(tokens),
            *self._query_claims(tokens),
        ]
        claims = self._less_exclusions(Claims(*map(np.concatenate, zip(*found))), len(tokens))
        poles = claims.take(self._is_pole[claims.rules])
        claims = precedence.winners(claims, self._rank[claims.rules], len(tokens))
        claims = precedence.whole_idioms(claims, self._by_field[claims.rules], tokens)
        claims = claims.take(np.unique(self._places(claims, tokens), return_index=True)[1])
        negated = _negated(tokens, claims) & ~self._minds_negation[claims.rules]
        kinds = np.where(negated, NEGATED, PLAIN)
        places = self._places(claims.take(negated), tokens)
        kinds[negated] = np.where(np.isin(places, self._places(poles, tokens)), OPPOSITE, NEGATED)
        numbers = self._category[claims.rules]
        order = np.argsort(numbers * len(tokens) + claims.starts, kind="stable")
        return numbers[order], Mentions(claims.starts, claims.stops, kinds).take(order)

    def _places(self, claims: Claims, tokens: Tokens) -> Ints:
        """One number for each claim's category and its first word or idiom."""
        places: Ints = self._category[claims.rules] * len(tokens)
        return places + tokens.idiom_starts(claims.starts)

    def _field_claims(self, tokens: Tokens) -> Claims:
        """An idiom is claimed by its first word."""
        rules = _Lists(list(map(self._rules_of_tag, tokens.sem.table)))
        rows = np.flatnonzero((rules.sizes > 0).take(tokens.sem.codes) & tokens.counts_once())
        index, numbers = rules.expand(tokens.sem.codes[rows])
        return Claims(rows[index], rows[index] + 1, numbers)

    def _field_rules(self, tag: str) -> list[int]:
        if not tag:
            return []
        own = tagset.parse(tag)
        codes, strengths = tagset.lineage(own.code), range(own.strength + 1)
        fields = (code + own.pole * strength for code in codes for strength in strengths)
        return [rule for field in fields for rule in self._fields.get(field, ())]

    def _word_claims(self, tokens: Tokens) -> Claims:
        starts, stops, phrases = self._phrases.find(tokens)
        return Claims(starts, stops, self._worded[phrases])

    def _query_claims(self, tokens: Tokens) -> Iterator[Claims]:
        for number, rule in enumerate(self._rules):
            if rule.query:
                try:
                    starts, stops = cql.search(tokens, rule.query)
                except cql.QueryError as error:
                    raise InputError(CATEGORIES, f"{rule.category}: {error}") from error
                yield Claims(starts, stops, np.full(len(starts), number))

    def _less_exclusions(self, claims: Claims, size: int) -> Claims:
        """Drop the claims that touch an exclusion of their category, or of one above it."""
        excluding = self._excludes[claims.rules]
        bans, claims = claims.take(excluding), claims.take(~excluding)
        index, categories = self._ancestors.expand(self._category[claims.rules])
        # Each category has a stretch of one number line to itself.
        banned = precedence.overlapping(
            *(categories * size + edges[index] for edges in claims[:2]),
            *(self._category[bans.rules] * size + edges for edges in bans[:2]),
        )
        return claims.take(np.bincount(index[banned], minlength=len(claims.rules)) == 0)


def _minds_negation(rule: Rule) -> bool:
    return rule.query is not None and "negated" in rule.query.attributes


def _negated(tokens: Tokens, claims: Claims) -> Mask:
    """Whether each claim is negated from outside: "not bad" as a phrase is what its rule says."""
    starts, stops, _ = claims
    negated, negators = map(np.flatnonzero, (tokens.negated, tokens.link.isin({"negation"})))
    has_negated = precedence.overlapping(starts, stops, negated, negated + 1)
    has_negator = precedence.overlapping(starts, stops, negators, negators + 1)
    return has_negated & ~has_negator


def _compacted(tokens: Tokens, rows: slice) -> Tokens:
    """Some rows with only their own labels, so that a few rows cost little in a large project."""

    def column(name: str) -> Column:
        own = tokens.column(name)[rows]
        return own.compact() if isinstance(own, Labels) else own

    return Tokens(rows.stop - rows.start, column)
