"""How masking sees words, and what is known of a word before any project is read."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import lexicon, morphology
from acamrit_pipeline.text.tosgml import normalise

# Letters and digits, with any accents and invisible characters among them, and any "n't".
_WITHIN = (
    r"[\u0300-\u036f\u00ad\u200b\u2060]+|&\w(?:acute|grave|uml|circ|tilde);|['’](?<=[nN].)[tT]"
)
WORD = re.compile(rf"[^\W_]+(?:(?:{_WITHIN})[^\W_]*)*")
_JOIN = re.compile(r"[ \u00a0'’_.&-]{1,3}")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

Phrase = tuple[str, ...]  # the keys of some words


def key_of(word: str) -> str:
    """A word with no case or accents.

    >>> key_of("Ødegård"), key_of("ZOE\\u0308")
    ('odegard', 'zoe')
    """
    if word.isascii() and word.isalnum():
        return word.lower()
    letters = unicodedata.normalize("NFKD", normalise(word).casefold().translate(_UNACCENTED))
    return "".join(filter(str.isalnum, letters))


def phrase_of(text: str) -> Phrase:
    return tuple(map(key_of, WORD.findall(text)))


def are_joined(text: str, stop: int, start: int) -> bool:
    """Whether what lies between two words could lie within one name."""
    return bool(_JOIN.fullmatch(text, stop, start))


@cache
def listed(kind: str) -> frozenset[str]:
    """One of the lists in identifying.tsv."""
    rows = resources.rows("semstat/identifying.tsv")
    return frozenset(word for own, words in rows if own == kind for word in words.split())


@cache
def public_places() -> frozenset[Phrase]:
    """Cities, regions and countries."""
    rows = resources.rows("names/public-places.tsv")
    names = [name for _, names in rows for name in names.split(", ")]
    return frozenset(map(phrase_of, [*names, *listed("region")]))


@cache
def brands() -> frozenset[Phrase]:
    names = [row[0] for row in resources.rows("semtag/words/brands.tsv")]
    for path in (resources.LEXICONS / "semtag/idioms").glob("*.tsv"):
        rows = resources.rows(f"semtag/idioms/{path.name}")
        names += [row[0] for row in rows if row[1:] and row[1].startswith("Z3c")]
    return frozenset(map(phrase_of, [*names, *listed("brand")]))


@cache
def first_names() -> frozenset[str]:
    rows = resources.rows("genesis/first-names.tsv")
    return frozenset(name for _, names in rows for name in names.split())


@cache
def rarer_first_names() -> frozenset[str]:
    """Of many cultures. Some are abbreviations and noises in English too."""
    rows = resources.rows("names/first-names.tsv")
    return frozenset(key_of(name) for (names,) in rows for name in names.split())


@cache
def nicknames() -> dict[str, set[str]]:
    """Each first name's short forms, and each short form's full names."""
    others: dict[str, set[str]] = {}
    for name, short in resources.rows("names/nicknames.tsv"):
        for nickname in short.split():
            others.setdefault(name, set()).add(nickname)
            others.setdefault(nickname, set()).add(name)
    return others


@lru_cache(1 << 16)
def is_grammar(key: str) -> bool:
    return lexicon.candidates(key).reason == "closed class"


@lru_cache(1 << 16)
def is_ordinary(key: str) -> bool:
    """Whether something is a word of the language, as some names are too.

    >>> [is_ordinary(key) for key in ("will", "brooks", "priya")]
    [True, True, False]
    """
    return len(key) < 2 or is_grammar(key) or is_in_dictionary(key)


def is_in_dictionary(key: str) -> bool:
    """As it stands, or with an ending taken off."""
    endings = morphology.inflections().values()
    is_base = any(key in members for members in morphology.dictionary().values())
    return is_base or any(morphology.known_base(key, ending) for ending in endings)
