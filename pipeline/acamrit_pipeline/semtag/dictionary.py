"""Single words: a word's candidate senses, from its part of speech and the lexicons in turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from acamrit_pipeline.patterns.keys import KeyIndex
from acamrit_pipeline.patterns.syntax import STAR
from acamrit_pipeline.semtag import guessing, senses, tagset
from acamrit_pipeline.semtag.classes import UPOS, Classes, classes_of
from acamrit_pipeline.semtag.entries import Word
from acamrit_pipeline.semtag.methods import Method
from acamrit_pipeline.text import is_word

_CAPITAL, _ALL_CAPITALS = "^", "^^"  # before the class of an entry that is so written
_STRENGTHS = {"JJR": 2, "RRR": 2, "JJT": 3, "RRT": 3}
_OPEN = ("NOUN", "VERB", "ADJ", "ADV", "PROPN")
_CACHED_WORDS = 1 << 18

Entry = dict[str, str]  # a spelling's senses, by class


class Reading(NamedTuple):
    """What the lexicons say of one kind of token."""

    senses: str
    method: Method
    key: int = 0  # the lemma and class, as the context model knows them; 0 in a closed class


def key_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def compile_words(words: Iterable[Word]) -> dict[str, list[str]]:
    """Parts for a `WordList`. Of two entries for one word and class, the later stands."""
    entries: dict[str, Entry] = {}
    for spelling, classes, tags in words:
        entry = entries.setdefault(spelling.lower(), {})
        for word_class in classes:
            entry[_cases(spelling)[0] + word_class] = tags
    packed = ["\t".join(f"{name}\t{tags}" for name, tags in e.items()) for e in entries.values()]
    wild = [spelling for spelling in entries if "*" in spelling and spelling.strip("*")]
    return {"spellings": list(entries), "entries": packed, "wildcards": wild}


def _cases(form: str) -> tuple[str, ...]:
    """The marks of the entries that suit a spelling, best first."""
    if not form[:1].isupper():
        return ("",)
    return (_ALL_CAPITALS, _CAPITAL, "") if form.isupper() and len(form) > 1 else (_CAPITAL, "")


class WordList:
    """The single words of one lexicon."""

    def __init__(self, parts: Mapping[str, list[str]]) -> None:
        self.packed = dict(zip(parts["spellings"], parts["entries"]))
        self._wildcards = parts["wildcards"]
        self._index = KeyIndex([spelling.replace("*", STAR) for spelling in self._wildcards])

    def entries(self, spellings: Sequence[str]) -> list[Entry]:
        found = [self.packed[s] for s in spellings if s in self.packed]
        if not found and self._wildcards:
            fitting = (self._wildcards[n] for n in self._index.find(spellings[0]))
            found = [self.packed[s] for s in sorted(fitting, key=len, reverse=True)]
        return [dict(zip(cells[::2], cells[1::2])) for cells in (p.split("\t") for p in found)]


def _find(entries: list[Entry], classes: Sequence[str], cases: Sequence[str]) -> tuple[str, str]:
    """The first class that has senses, and those; in another case only if there is no other."""
    for marks in (cases, (_CAPITAL, _ALL_CAPITALS)):
        for word_class in classes:
            for entry in entries:
                for mark in marks:
                    if mark + word_class in entry:
                        return word_class, entry[mark + word_class]
    return "", ""


class Dictionary:
    """A project's words, then the written ones, then those derived from WordNet."""

    def __init__(self, project: WordList, written: WordList, derived: WordList) -> None:
        self._lists = project, written, derived
        self.reading = lru_cache(_CACHED_WORDS)(self._reading)

    def _reading(self, form: str, word: str, lemma: str, tag: str) -> Reading:
        classes, cases, lemma = classes_of(tag), _cases(form), lemma.lower()
        spellings = [word] if word == lemma else [word, lemma]
        found = self._listed(spellings, tag, classes, cases)
        if not is_word(word):
            return Reading(*found) if found and tag[:1].isalpha() else Reading("", Method.NONE)
        tags, method = found or self._unlisted(form, spellings, tag, classes)
        if tag in _STRENGTHS and not self.senses_of(word, classes.fine + classes.coarse):
            tags = senses.strengthened(tags, _STRENGTHS[tag])
        word_class = classes.coarse[0]
        return Reading(tags, method, key_of(f"{lemma} {word_class}") * (word_class in _OPEN))

    def _listed(
        self, spellings: list[str], tag: str, classes: Classes, cases: Sequence[str]
    ) -> tuple[str, Method] | None:
        """The entry for the word in its own class."""
        project, written, derived = self._lists
        names = classes.fine + classes.coarse
        in_order = spellings[::-1] if tag in ("VVD", "VVN") else spellings  # saw, found, felt
        entries = written.entries(in_order)
        word_class, tags = _find(entries, names, cases)
        if own_entries := project.entries(spellings):
            as_name = ("PROPN",) if cases[0] and tag.startswith("NN") else ()
            own_class, own = _find(own_entries, names + as_name, cases)
            if own and own_class in UPOS and word_class in classes.fine:
                return _promoted(own, tags), Method.PROJECT
            if own:
                return own, Method.PROJECT
        if not tags:
            entries = derived.entries(in_order)
            word_class, tags = _find(entries, names, cases)
        if not tags:
            return None
        by_class = any(other != tags for entry in entries for other in entry.values())
        return tags, Method.PART_OF_SPEECH if by_class else Method.LEXICON

    def _unlisted(
        self, form: str, spellings: list[str], tag: str, classes: Classes
    ) -> tuple[str, Method]:
        """The word's shape, its entry in another class, its parts, or else its class alone."""
        word = spellings[0]
        is_name = classes.coarse[0] == "PROPN"
        if shape := guessing.by_shape(word):
            return shape
        for words in self._lists:
            if tags := _find(words.entries(spellings), classes.others, _cases(form))[1]:
                if words is self._lists[0]:
                    return tags, Method.PROJECT
                return f"{tags} {classes.default}" if is_name else tags, Method.LEXICON
        if is_name:
            return guessing.as_name(form, classes.default), Method.NAME
        if classes.default != tagset.UNKNOWN:
            return classes.default, Method.PART_OF_SPEECH
        names = classes.coarse + classes.others
        if tags := guessing.by_parts(spellings, names, self.senses_of):
            return tags, Method.WORD_FORM
        return classes.default, Method.UNKNOWN

    def senses_of(self, spelling: str, classes: Sequence[str]) -> str:
        """The senses of exactly this spelling, in the first of these classes that has it."""
        for words in self._lists:
            if spelling in words.packed and (
                tags := _find(words.entries([spelling]), classes, ("",))[1]
            ):
                return tags
        return ""


def _promoted(own: str, finer: str) -> str:
    """A project's senses for a whole class, led by the one that the C7 tag points to."""
    best = senses.matching(own, senses.first(finer))
    return " ".join(dict.fromkeys([best, *own.split()])) if best else own
