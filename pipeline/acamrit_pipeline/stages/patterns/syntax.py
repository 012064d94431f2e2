"""Templates as data, and the reading of their written form."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

MAX_ITEMS = 24
MAX_OPTIONAL = 6  # optional items and gaps together
MAX_GAPS = 4
MAX_GAP_TOKENS = 5

# No token holds white space, so these can stand beside any literal.
STAR = "\t"
EDGE = "\n"
WORD_ONLY = " "  # before a word: the lemma will not do
NOUN_PHRASE = "Np"

_ESCAPED_OR_SPECIAL = re.compile(r"\\(.)|([*|_])")
_BAR, _UNDERSCORE = "\v", "\f"
_SPECIALS = {"*": STAR, "|": _BAR, "_": _UNDERSCORE}


class Item(NamedTuple):
    """A template's test of one token. Words and tags are alternatives, with STAR for a wildcard."""

    words: tuple[str, ...] = (STAR,)
    tags: tuple[str, ...] = (STAR,)
    negated: bool = False  # the tag must be none of `tags`
    capital: bool | None = None
    optional: bool = False


class Gap(NamedTuple):
    """A few tokens or none, each with one of these tags or inside one whole noun phrase."""

    tags: tuple[str, ...]
    phrase: bool


Template = tuple[Item | Gap, ...]


def parse(text: str) -> Template:
    """A template from its written form. A ValueError says what is wrong with it."""
    return check(tuple(map(_parse_item, text.split())))


def check(template: Template) -> Template:
    """The template, if it is within the limits that keep matching quick; else a ValueError."""
    gaps = sum(isinstance(item, Gap) for item in template)
    required = [n for n, item in enumerate(template) if not is_optional(item)]
    if not required:
        raise ValueError("the template needs a word that is not optional")
    if len(template) > MAX_ITEMS:
        raise ValueError(f"the template has over {MAX_ITEMS} items")
    if gaps > MAX_GAPS or len(template) - len(required) > MAX_OPTIONAL:
        raise ValueError(f"the template has over {MAX_GAPS} gaps or {MAX_OPTIONAL} optional items")
    for n, item in enumerate(template):
        if isinstance(item, Gap):
            if not required[0] < n < required[-1]:
                raise ValueError("a gap must lie between two words")
        elif EDGE in item.words and 0 < n < len(template) - 1:
            raise ValueError("<s> must come first or last")
    return template


def is_optional(item: Item | Gap) -> bool:
    return isinstance(item, Gap) or item.optional


@lru_cache(maxsize=1 << 16)
def _parse_item(text: str) -> Item | Gap:
    if text.startswith("{"):
        return _parse_gap(text)
    optional = len(text) > 2 and text[0] == "(" and text[-1] == ")"
    body = text[1:-1] if optional else text
    flags = body[: min(len(body) - len(body.lstrip("^~=")), len(body) - 1)]
    body = _ESCAPED_OR_SPECIAL.sub(lambda m: m[1] or _SPECIALS[m[2]], body[len(flags) :])
    words, has_tags, tags = body.partition(_UNDERSCORE)
    negated = tags.startswith("!") and len(tags) > 1
    prefix = WORD_ONLY if "=" in flags else ""
    word_list = words.lower().split(_BAR)
    tag_list = tags[negated:].split(_BAR) if has_tags else [STAR]
    if not all(word_list) or not all(tag_list) or _UNDERSCORE in tags:
        raise ValueError(f"{text} is not a word, or a word and a tag joined by _")
    return Item(
        tuple(EDGE if w == "<s>" else w if w == STAR else prefix + w for w in word_list),
        tuple(tag_list),
        negated,
        True if "^" in flags else False if "~" in flags else None,
        optional,
    )


def _parse_gap(text: str) -> Gap:
    names = text[1:-1].replace("*", STAR).split("/")
    if not text.endswith("}") or not all(names):
        raise ValueError(f"{text} is not a gap such as {{Np/ADV}}")
    return Gap(tuple(sorted(set(names) - {NOUN_PHRASE})), NOUN_PHRASE in names)
