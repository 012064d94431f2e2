"""One rule of a category map: what it matches, and how specific it is."""

from __future__ import annotations

import re
from dataclasses import dataclass

from acamrit_pipeline.stages.patterns.syntax import MAX_ITEMS, STAR, WORD_ONLY
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.cql.fields import fields_named, no_such_field
from acamrit_tui.semstat.cql.tree import Is, nodes
from acamrit_tui.semstat.cql.values import Value
from acamrit_tui.semstat.cql.words import token_values

SEM, WORDS, FORMS, QUERIES, EXCEPT = LISTS = ("sem", "words", "forms", "queries", "except")
# Among matches of one length, the later kind is the more specific.
FIELD, TAG_QUERY, WILDCARD, WORD, FORM, WORD_QUERY = range(6)
_QUERY_SIGNS = re.compile(r'[\[{"|]|\w:\w')
_FIELD_CODE = re.compile(r"[A-Z][0-9][0-9.*+-]*")


@dataclass(frozen=True)
class Rule:
    """One rule of a category: a semantic field, a phrase or a query."""

    category: str
    excludes: bool
    specificity: tuple[int, int]  # its kind, and then its letters or its depth in the tagset
    field: str = ""  # a rule has one of these three
    phrase: tuple[str, ...] = ()  # a key for each token, as `patterns.Item` has them
    query: cql.Query | None = None

    @property
    def names_pole(self) -> bool:
        """Whether it asks for one pole of a semantic field, as `I1.3+` does."""
        tests = (
            (node for node in nodes(self.query.pattern) if isinstance(node, Is))
            if self.query
            else ()
        )
        values = [test.value for test in tests if test.attribute == "sem"]
        return self.field.endswith(("+", "-")) or any(map(_is_pole, values))


def _is_pole(value: Value) -> bool:
    if value.expression:
        return bool(re.search(r"\\\+|[\d*]\\?-(?!\d)", value.expression.pattern))
    return all("+" in key or "-" in key for key in value.keys)


def read_rules(category: str, kind: str, text: str) -> list[Rule]:
    """The rules that an entry in one of `LISTS` stands for. A ValueError says what is wrong."""
    text, excludes = normalise(text).strip(), kind == EXCEPT
    if excludes:
        is_field = _FIELD_CODE.fullmatch(text)
        kind = SEM if is_field else QUERIES if _QUERY_SIGNS.search(text) else WORDS
    if kind == SEM:
        return [Rule(category, excludes, (FIELD, _depth(f)), field=f) for f in _fields(text)]
    if kind == QUERIES:
        query = _query(text)
        lexical = query.attributes & {"word", "lemma", "idiom"}
        return [Rule(category, excludes, (WORD_QUERY if lexical else TAG_QUERY, 0), query=query)]
    keys = _keys(text)
    level = WILDCARD if STAR in "".join(keys) else FORM if kind == FORMS else WORD
    phrase = tuple(WORD_ONLY + key if kind == FORMS and key != STAR else key for key in keys)
    letters = len("".join(keys).replace(STAR, ""))
    return [Rule(category, excludes, (level, letters), phrase=phrase)]


def _fields(text: str) -> list[str]:
    if fields := fields_named(text.replace(".*", "*")):
        return fields
    raise ValueError(no_such_field(text))


def _depth(field: str) -> int:
    code = field.rstrip("+-")
    return 4 * len(tagset.lineage(code)) + min(len(field) - len(code), 3)


def _query(text: str) -> cql.Query:
    try:
        query = cql.parse(text)
    except cql.QueryError as error:
        raise ValueError(str(error)) from error
    if "category" in query.attributes:
        raise ValueError("a rule cannot test category; nest one category in the other")
    return query


def _keys(text: str) -> list[str]:
    """The tokens of a word or phrase, with STAR for each wildcard."""
    if "[" in text:
        raise ValueError(f"{text!r} is a query; list it under {QUERIES}")
    values = (value for chunk in text.split() for value in token_values(chunk.replace("?", r"\?")))
    keys = [key for value in values for key in value.keys]
    if not "".join(keys).strip(STAR):
        raise ValueError(f"{text!r} has no word in it")
    if len(keys) > MAX_ITEMS:
        raise ValueError(f"a phrase is over the limit of {MAX_ITEMS} tokens")
    return keys
