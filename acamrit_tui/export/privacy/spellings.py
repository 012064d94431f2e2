"""Knows a speaker's name when it is spelt another way, or made into a login."""

from __future__ import annotations

import re
from collections.abc import Collection

from acamrit_tui.export.privacy import words
from acamrit_tui.semstat.corpus.people.sheet_join import HUMP

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("ck|[cq]", "k"),
        ("z", "s"),
        ("(?<=[aou])e", ""),
        ("(?<=.)h", ""),
        ("y|ee|ie$|ey$", "i"),
        (r"(.)\1+", r"\1"),
        ("(?<=..)e$", ""),
    )
]
_CONSONANTS = str.maketrans("cqzp", "kksf", "aeiouyh")
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_SOUND, _SHORTEST_SLIP, _SHORTEST_PART = 3, 6, 4  # letters


def _sound_of(key: str) -> str:
    """What is left of a name when the ways to spell one sound are made one.

    >>> _sound_of("mueller") == _sound_of("muller"), _sound_of("sophie") == _sound_of("sofi")
    (True, True)
    """
    for spelling, sound in _SOUNDS:
        key = spelling.sub(sound, key)
    return key


def _outline(key: str) -> str:
    """A word's first two consonants, which few spellings change. It is quick to compare."""
    consonants = key.translate(_CONSONANTS)
    return consonants[:1] + consonants.lstrip(consonants[:1])[:1]


def _slips(key: str) -> set[str]:
    """A long word, and it less each letter: two words share one if a slip makes one the other."""
    forms = (key, _sound_of(key))
    long = [form for form in forms if len(form) >= _SHORTEST_SLIP]
    return {form[:at] + form[at + 1 :] for form in long for at in range(1, len(form) + 1)}


class Spellings:
    """The other ways to write the words of some names."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        letters = [key for key in keys if key.isalpha() and len(key) >= _SHORTEST_SOUND]
        self._outlines = set(map(_outline, letters))
        self._ends = {end for key in letters for end in (key[:3], key[-3:])}
        self._sounds = set(map(_sound_of, letters))
        self._slips = {
            slip for key in letters if not words.is_ordinary(key) for slip in _slips(key)
        }

    def nicknames(self) -> set[str]:
        """The short forms of the names and their full forms, however those are spelt."""
        known = words.nicknames()
        alike = (
            name
            for name in known
            if name in self._keys or (len(name) >= _SHORTEST_SLIP and self.include(name))
        )
        return {other for name in alike for other in known[name]}

    def include(self, word: str) -> bool:
        """Whether a word that is no word of the language is one of the names, or holds one."""
        letters = key = words.key_of(word)
        if not (word.isalpha() and (word.islower() or word.istitle())):
            parts = [*map(words.key_of, _LETTERS.findall(HUMP.sub(" ", word)))]
            if parts != [key] and any(self._is_part(part, key) for part in parts):
                return True
            letters = "".join(parts)
        is_alike = _outline(letters) in self._outlines and (
            _sound_of(letters) in self._sounds or not self._slips.isdisjoint(_slips(letters))
        )
        is_compound = (letters[:3] in self._ends or letters[-3:] in self._ends) and any(
            self._is_compound(letters[:at], letters[at:]) for at in range(1, len(letters))
        )
        is_long = len(letters) >= _SHORTEST_SOUND
        return (is_alike or is_compound) and is_long and not words.is_ordinary(letters)

    def _is_part(self, part: str, whole: str) -> bool:
        """`Mark` in `mark1984`, but not in `TradeMark`."""
        is_marked = not words.is_ordinary(part) or not whole.isalpha()
        return len(part) > 2 and part in self._keys and is_marked

    def _is_compound(self, first: str, second: str) -> bool:
        """`annleeson`, `aleeson`, `gretal` or `leesonfamily`."""
        if first in self._keys and second in self._keys:
            return True
        return any(
            name in self._keys
            and len(name) >= _SHORTEST_PART
            and (len(rest) == 1 or (len(name) > _SHORTEST_PART and words.is_ordinary(rest)))
            and not (words.is_ordinary(name) and (len(rest) > 1 or rest is second))
            for name, rest in ((first, second), (second, first))
        )
