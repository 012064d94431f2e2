"""Queries: words, phrases, wildcards and CQL. docs/reference/queries.md describes the language.

Of the matches that start at one token, the one with the fewest tokens in its `[]` gaps is taken,
and of those the longest. A match that lies inside an earlier one is dropped.
"""

from __future__ import annotations

from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.cql.parser import parse
from acamrit_tui.semstat.cql.search import Searcher, search
from acamrit_tui.semstat.cql.tree import Query, QueryError

__all__ = ["Query", "QueryError", "Searcher", "find", "parse", "search"]


def find(text: Text, query: str) -> tuple[Ints, Ints]:
    """Where each match starts and stops, in order. A bad query is a `QueryError`."""
    return search(text.tokens, parse(query))
