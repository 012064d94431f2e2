"""Single words: a word's candidate senses, from its part of speech and the lexicons in turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple
from zlib import crc32

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.patterns.keys import KeyIndex
from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.stages.semtag import guessing, senses, tagset
from acamrit_pipeline.stages.semtag.classes import UPOS, Classes, Names, classes_of
from acamrit_pipeline.stages.semtag.entries import Word
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.text.tables import is_word

_CAPITAL, _ALL_CAPITALS = "^", "^^"  # before the class of an entry that is so written
_STRENGTHS = {"JJR": 2, "RRR": 2, "JJT": 3, "RRT": 3}
_OPEN = ("NOUN", "VERB", "ADJ", "ADV")


class Reading(NamedTuple):
    """What the lexicons say of one kind of token."""

    senses: str
    method: Method
    key: int = 0  # the lemma and class, as the context model knows them; 0 to keep the first sense


def key_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@cache
def _steady() -> set[str]:
    rows = resources.rows("semtag/steady.tsv")
    return {f"{lemma} {word_class}" for word_class, lemmas in rows for lemma in lemmas.split()}


def _is_open(lemma: str, classes: Classes) -> bool:
    """Whether context may choose among a word's senses, which is not so of the words of grammar."""
    return classes.coarse[0] in _OPEN and f"{lemma} {classes.coarse[0]}" not in _steady()


def compile_words(words: Iterable[Word]) -> dict[str, list[str]]:
    """Parts for a `WordList`. Of two entries for one word and class, the later stands."""
    entries: dict[str, dict[str, str]] = {}
    for spelling, classes, tags in words:
        entry = entries.setdefault(spelling.lower(), {})
        for word_class in classes:
            entry[_cases(spelling)[0] + word_class] = tags
    packed = ["".join(f"\n{name}\t{tags}" for name, tags in e.items()) for e in entries.values()]
    wild = [spelling for spelling in entries if "*" in spelling and spelling.strip("*")]
    return {"spellings": list(entries), "entries": packed, "wildcards": wild}


def _cases(form: str) -> Names:
    """The marks of the entries that suit a spelling, best first."""
    if not form[:1].isupper():
        return ("",)
    return (_ALL_CAPITALS, _CAPITAL, "") if form.isupper() and len(form) > 1 else (_CAPITAL, "")


class WordList:
    """The single words of one lexicon. A spelling's entries are one string, a line a class."""

    def __init__(self, parts: Mapping[str, list[str]]) -> None:
        self.packed = dict(zip(parts["spellings"], parts["entries"]))
        self._wildcards = parts["wildcards"]
        self._index = KeyIndex([spelling.replace("*", STAR) for spelling in self._wildcards])

    def entries(self, word: str, lemma: str) -> str:
        found = self.packed.get(word, "")
        return found if lemma == word else found + self.packed.get(lemma, "")

    def wild_entries(self, word: str) -> str:
        """Those of the spellings with a wildcard that fit a word, longest first."""
        if not self._wildcards:
            return ""
        fitting = (self._wildcards[n] for n in sorted(self._index.find(word)))
        return "".join(self.packed[s] for s in sorted(fitting, key=len, reverse=True))


@cache
def _line_starts(classes: Names, cases: Names) -> list[tuple[str, str]]:
    """What to look for in a spelling's entries, best first. Any case will do in the end."""
    marks = (cases, (_CAPITAL, _ALL_CAPITALS))
    starts = {f"\n{mark}{name}\t": name for each in marks for name in classes for mark in each}
    return list(starts.items())


def _find(entries: str, classes: Names, cases: Names) -> tuple[str, str]:
    """The first of the classes that has senses, and those."""
    for start, word_class in _line_starts(classes, cases) if entries else ():
        if start in entries:
            return word_class, entries.partition(start)[2].partition("\n")[0]
    return "", ""


class Dictionary:
    """A project's words, then the written ones, then those derived from WordNet.

    A general lexicon that a project loads is weighed against the written words, and outranks the
    derived ones. A wildcard serves only for a word that no lexicon lists.
    """

    def __init__(
        self, project: WordList, written: WordList, general: WordList, derived: WordList
    ) -> None:
        self._project, self.written = project, written
        self._general, self._derived = general, derived
        self._lists = [words for words in (project, written, general, derived) if words.packed]
        self._loaded = [words for words in (project, general) if words.packed]

    @cached_property
    def spellings(self) -> set[str]:
        return set[str]().union(*(words.packed for words in self._lists))

    def reading(self, form: str, word: str, lemma: str, tag: str) -> Reading:
        classes, lemma = classes_of(tag), lemma.lower()
        found = self._listed(word, lemma, classes, _cases(form))
        if not is_word(word):
            return Reading(*found) if found and tag[:1].isalpha() else Reading("", Method.NONE)
        tags, method = found or self._unlisted(form, word, lemma, classes)
        if tag in _STRENGTHS and not self.senses_of(word, classes.fine + classes.coarse):
            tags = senses.strengthened(tags, _STRENGTHS[tag])
        if " " not in tags or not _is_open(lemma, classes):
            return Reading(tags, method)
        return Reading(tags, method, key_of(f"{lemma} {classes.coarse[0]}"))

    def _listed(
        self, word: str, lemma: str, classes: Classes, cases: Names
    ) -> tuple[str, Method] | None:
        """The entry for the word in its own class."""
        tag, names = classes.fine[0], classes.fine + classes.coarse
        spellings = (lemma, word) if tag in ("VVD", "VVN") else (word, lemma)  # saw, found, felt
        entries = self.written.entries(*spellings)
        word_class, tags = _find(entries, names, cases)
        is_subclass = word_class in classes.fine
        if is_subclass or (tags and word != lemma and classes.coarse[0] == "NOUN"):
            plain = self.written.entries(lemma, word)  # neither a subclass nor a plural hides these
            tags = senses.joined(tags, _find(plain, classes.coarse[:1], cases)[1])
        as_name = ("PROPN",) if cases[0] and tag.startswith("NN") else ()
        if as_name and not tags:  # Kansas is not the plural of WordNet's Kansa
            tags = _find(self.written.packed.get(word, ""), as_name, cases)[1]
        for words in self._loaded:
            spelling = lemma if word.startswith("'") else word  # 's may be either is or has
            own_class, own = _find(words.entries(spelling, lemma), names + as_name, cases)
            if own and words is self._project:
                is_finer = own_class in UPOS and is_subclass
                return _promoted(own, tags) if is_finer else own, Method.PROJECT
            if own and not tags:
                return own, Method.PROJECT
            if own and _is_open(lemma, classes) and not is_subclass:
                if not senses.matching(own, senses.first(tags)):
                    return senses.joined(own, tags), Method.PROJECT
                tags = senses.joined(tags, own)
        if not tags:
            entries = self._derived.entries(*spellings)
            tags = _find(entries, names, cases)[1]
        has_others = entries.count("\t") > entries.count(f"\t{tags}")
        return (tags, Method.PART_OF_SPEECH if has_others else Method.LEXICON) if tags else None

    def _unlisted(self, form: str, word: str, lemma: str, classes: Classes) -> tuple[str, Method]:
        """The word's shape, its entry in another class, its parts, or else its class alone."""
        is_name, cases = classes.coarse[0] == "PROPN", _cases(form)
        if shape := guessing.by_shape(word):
            return shape
        for words in self._lists:
            entries = words.entries(word, lemma)
            if entries and (tags := _find(entries, classes.others, cases)[1]):
                if words is self._project:
                    return tags, Method.PROJECT
                if is_name:
                    return f"{tags} {classes.default}", Method.NAME
                return tags, Method.PROJECT if words is self._general else Method.LEXICON
        for words in self._loaded:
            if tags := _find(words.wild_entries(word), classes.fine + classes.coarse, cases)[1]:
                return tags, Method.PROJECT
        if is_name:
            return guessing.as_name(form, classes.default), Method.NAME
        if classes.default != tagset.UNKNOWN:
            return classes.default, Method.PART_OF_SPEECH
        spellings, names = list(dict.fromkeys([word, lemma])), classes.coarse + classes.others
        if tags := guessing.by_parts(spellings, names, self):
            return tags, Method.WORD_FORM
        return classes.default, Method.UNKNOWN

    def senses_of(self, spelling: str, classes: Names) -> str:
        """The senses of exactly this spelling, in the first of these classes that has it."""
        for words in self._lists if spelling in self.spellings else ():
            if spelling in words.packed and (
                tags := _find(words.packed[spelling], classes, ("",))[1]
            ):
                return tags
        return ""


def _promoted(own: str, finer: str) -> str:
    """A project's senses for a whole class, led by the one that the C7 tag points to."""
    best = senses.matching(own, senses.first(finer))
    return " ".join(dict.fromkeys([best, *own.split()])) if best else own
