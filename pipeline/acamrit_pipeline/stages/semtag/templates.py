"""Idiom templates as lexicon files write them, with the habits of Lancaster's files allowed for.

Lancaster's published templates were converted from C7 to UPOS tags, which lost what made many of
them safe: `*_NOUN and_CCONJ *_NOUN` (T1.3) once named two nouns of time. A template in their
style, with a tag on every word, gets those restrictions back from its semantic tag.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.patterns import Gap, Item, Template, parse
from acamrit_pipeline.stages.patterns.syntax import EDGE, MAX_ITEMS, STAR, WORD_ONLY
from acamrit_pipeline.stages.semtag.classes import FIELD_MARK, classes_named
from acamrit_pipeline.stages.semtag.senses import DEFAULT
from acamrit_pipeline.text.arrays import Ints

_NAME_TAGS = ("Z1", "Z2", "Z3")
_EVERY_BIT = -1
_DISCOURSE_TAG = "Z4"
_GAP_ADVERBS = ("RR", "RRR", "RG", "RGR", "RT", "XX")  # a particle belongs to another idiom
_WIDE = frozenset({"VERB", "NOUN", "ADJ", "ADV", "PROPN", STAR})
_UNKNOWN_WORDS = (f"{FIELD_MARK}Z99", f"{FIELD_MARK}name")  # as the rules test for them
_SHORT_STEM = 4
_ENDINGS = ("", "e", "y", "s", "ed", "ing")  # lemmas supply the rest
_OUTER_GAPS = re.compile(r"^(?:\{\S+\}\s+)+|(?:\s+\{\S+\})+$")
_STAND_INS = {"*_APPGE": "one's", "*_PPX*": "oneself"}


def read(text: str, senses: str, is_loaded: bool) -> tuple[str, Template, int]:
    """An idiom's dictionary form, its template and its marks, or a ValueError."""
    text, marked = without_marks(_OUTER_GAPS.sub("", text))
    written = [item for item in text.split() if not item.startswith("{")]
    template = tuple(_resolved(item) for item in parse(text))
    if all(isinstance(item, Gap) or item == Item() for item in template):
        raise ValueError("the template would match any words")
    if not any(marked & (1 << n) for n, item in enumerate(template) if _is_a_word(item)):
        raise ValueError("the brackets must be around a word that is not optional")
    if all("_" in item for item in written):
        template = _narrowed(template, [item[0].isupper() for item in written], senses)
        if is_loaded and DEFAULT not in senses:
            template = _sparing_known_words(template, marked)
    if senses.startswith(_DISCOURSE_TAG):
        template = tuple(map(_uninflected, template))
    return " ".join(filter(None, map(_plain, written))), template, marked


def without_marks(text: str) -> tuple[str, int]:
    """A template without its square brackets, and a bit for each item that takes the tag.

    With no brackets, all do.

    >>> without_marks("[a] [lot] of"), without_marks("a lot")
    (('a lot of', 3), ('a lot', -1))
    """
    items = text.split()
    marks = [len(item) > 2 and item[0] == "[" and item[-1] == "]" for item in items]
    plain = (item[1:-1] if is_marked else item for item, is_marked in zip(items, marks))
    bits = sum(1 << n for n, is_marked in enumerate(marks[:MAX_ITEMS]) if is_marked)
    return " ".join(plain), bits or _EVERY_BIT


def marked_rows(rows: Ints, marked: Ints) -> Ints:
    """The rows of some matches, with -1 for each item that is only context."""
    bits = marked[:, None] >> np.arange(rows.shape[1], dtype=np.int32)
    return np.where(bits & 1, rows, -1)


def marked_words(rows: Ints) -> tuple[Ints, Ints]:
    """For each word of some matches, its match and its row."""
    cells = np.flatnonzero(rows >= 0)
    return cells // rows.shape[1], rows.take(cells).astype(np.intp)


def _is_a_word(item: Item | Gap) -> bool:
    return isinstance(item, Item) and not item.optional and EDGE not in item.words


def _plain(item: str) -> str:
    word = _STAND_INS.get(item) or item.lstrip("=^~").split("_")[0].split("|")[0]
    return "" if item.startswith(("(", "<s>")) else "…" if word == "*" else word.rstrip("*")


@lru_cache(maxsize=1 << 16)
def _resolved(item: Item | Gap) -> Item | Gap:
    """The item as it will be matched, if its classes exist."""
    names = [tag.replace(STAR, "*") for tag in item.tags]
    if names and not any(map(classes_named, names)) and not (isinstance(item, Gap) and item.phrase):
        raise ValueError(f"no such word class: {names[0]}")
    if isinstance(item, Gap) and "ADV" in item.tags:
        return item._replace(tags=tuple(sorted({*item.tags, *_GAP_ADVERBS} - {"ADV"})))
    return item


def _uninflected(item: Item | Gap) -> Item | Gap:
    """A discourse marker is a fixed form: "you knew" is not "you know"."""
    if isinstance(item, Gap):
        return item
    words = (w if w in (STAR, EDGE) else WORD_ONLY + w.lstrip(WORD_ONLY) for w in item.words)
    return item._replace(words=tuple(words))


@cache
def _narrowings() -> list[list[str]]:
    return list(resources.rows("semtag/narrowing.tsv"))


def _narrowed(template: Template, capitals: list[bool], senses: str) -> Template:
    """`capitals` says, for each item but the gaps, whether it was written with a capital."""
    words = [item for item in template if isinstance(item, Item) and item.words != (STAR,)]
    has_noun = any(item.tags == ("NOUN",) for item in words)
    is_name, capital = senses.startswith(_NAME_TAGS), iter(capitals)
    items = list(template)
    for n, item in enumerate(template):
        if isinstance(item, Gap):
            continue
        item = item._replace(words=tuple(chain.from_iterable(map(_inflections, item.words))))
        if next(capital) and is_name:
            item = item._replace(tags=(STAR,), capital=True)
        elif item.words == (STAR,) and is_name:
            needs_capital = item.tags[0] in ("NOUN", "PROPN", "ADJ", STAR)
            item = item._replace(tags=_meant(item.tags, senses), capital=needs_capital or None)
        elif item.words == (STAR,) and not has_noun:
            item = item._replace(tags=_meant(item.tags, senses))
        items[n] = item
    return _as_phrasal_verb(items)


def _sparing_known_words(template: Template, marked: int) -> Template:
    """A wildcard for any verb or noun once named a few, so it may take only an unknown word.

    So may any wildcard in a template that names no word at all.
    """
    items = [(n, item) for n, item in enumerate(template) if isinstance(item, Item)]
    names_no_word = all(item.words == (STAR,) for _, item in items)
    spared = list(template)
    for n, item in items:
        is_wide = not item.capital and not item.negated and _WIDE.issuperset(item.tags)
        if item.words == (STAR,) and marked & (1 << n) and (is_wide or names_no_word):
            spared[n] = item._replace(tags=_UNKNOWN_WORDS, negated=False)
    return tuple(spared)


def _inflections(word: str) -> list[str]:
    """A short stem's wildcard is for its endings: `see*` is not "seem", nor `go*` "good"."""
    stem = word.removesuffix(STAR)
    if stem == word or not stem.isalpha() or len(stem) > _SHORT_STEM:
        return [word]
    return [stem + ending for ending in _ENDINGS]


def _meant(tags: tuple[str, ...], senses: str) -> tuple[str, ...]:
    for fields, word_class, meant in _narrowings():
        if tags == (word_class,) and (fields == "*" or senses.startswith(tuple(fields.split()))):
            return tuple(meant.replace("*", STAR).split(" "))
    return tags


def _as_phrasal_verb(items: list[Item | Gap]) -> Template:
    """Around an object, `keep*_* {Np} on_*` is a verb and a particle: not "keep it on the desk"."""
    match items:
        case [Item() as verb, Gap(phrase=True) as gap, Item() as last] if last.tags == (STAR,):
            tags = ("VERB",) if verb.tags == (STAR,) else verb.tags
            return verb._replace(tags=tags), gap, last._replace(tags=("II",), negated=True)
    return tuple(items)
