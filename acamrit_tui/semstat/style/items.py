"""What is counted in talk: words, grammatical features, and classes of word."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import tagset as pos_tagset
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.counting import encoders
from acamrit_tui.semstat.counting.encoders import ItemEncoder

WORD, PAIR, MARK = "word", "word pair", "mark"
GRAMMAR, POS, WORDNET, SEM = "grammar", "part of speech", "WordNet class", "semantic field"
_MARK = re.compile(r"[\[(<{]\W*([^\W\d_]{2,20})")


@cache
def grammar_queries() -> dict[str, str]:
    """Biber's features, by name."""
    return {name: query for _, name, query in resources.rows("style/biber.tsv")}


def _words(tokens: Tokens) -> ItemEncoder:
    return encoders.Plain(tokens.word)


def _fields(tokens: Tokens) -> ItemEncoder:
    """Grammatical words are left to the other sets, so that this one measures content."""
    fields = tokens.sem.map(lambda tag: "" if tagset.is_grammatical(tag) else tagset.field(tag))
    fields.assign(~tokens.counts_once(), "")
    return encoders.Plain(fields, str)


def _marks(tokens: Tokens) -> ItemEncoder:
    """What the transcriber noted before a token, such as laughter, less any time or length."""

    def first_mark(gap: str) -> str:
        mark = _MARK.search(gap)
        return f"[{mark[1].lower()}]" if mark else ""

    return encoders.Plain(tokens.gap, first_mark)


def _wordnet_classes(tokens: Tokens) -> ItemEncoder:
    lemmas, kinds = tokens.lemma.map(str.lower), tokens.pos.map(pos_tagset.upos)
    examples, pairs = combine([lemmas, kinds])
    used = set(lemmas.table)
    rows = resources.rows("style/wordnet-classes.tsv")
    classes = {(row[0], row[1]): row[2] for row in rows if row[0] in used}
    keys = zip(lemmas[examples].tolist(), kinds[examples].tolist())
    return encoders.Plain(Labels.of([classes.get(key, "") for key in keys])[pairs], str)


ENCODERS: dict[str, Callable[[Tokens], ItemEncoder]] = {
    WORD: _words,
    PAIR: lambda tokens: encoders.Gram(tokens, _words(tokens), 2),
    MARK: _marks,
    POS: lambda tokens: encoders.Pos(tokens, _words(tokens)),
    WORDNET: _wordnet_classes,
    SEM: _fields,
}


def find(tokens: Tokens, kind: str, item: str) -> tuple[Ints, Ints]:
    """Where each use of an item starts and stops."""
    if kind == GRAMMAR:
        return cql.search(tokens, cql.parse(grammar_queries()[item]))
    starts = np.flatnonzero(
        encoders.Only(ENCODERS[kind](tokens), item).codes(np.arange(len(tokens)))
    )
    return starts, starts + (2 if kind == PAIR else 1)


@cache
def _topical_fields() -> frozenset[str]:
    return frozenset(row[0] for row in resources.rows("style/topical-fields.tsv"))


@cache
def is_topical(tag: str) -> bool:
    """Whether a semantic tag says what is talked about.

    >>> is_topical("S4f"), is_topical("F1"), is_topical("A13.3"), is_topical("")
    (True, True, False, False)
    """
    return bool(tag) and not _topical_fields().isdisjoint(tagset.lineage(tagset.parse(tag).code))


def meaning(kind: str, item: str) -> str:
    """The plain name of an item that is a code."""
    return pos_tagset.describe(item) if kind == POS else tagset.name(item) if kind == SEM else ""
