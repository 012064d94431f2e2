"""Writes the word lists that come from WordNet: base forms, irregular forms and names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from acamrit_pipeline.disk.resources import LEXICONS
from tools.treebank import Document, Word, words_of

CLASSES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_SENSE_TYPES = dict(zip("12345", ("noun", "verb", "adjective", "adverb", "adjective")))
_NAME_FILES = {"14": "group", "15": "place", "17": "place", "18": "person"}
_CREDIT = "# Written by tools/train/claws from WordNet 3.0 (copyright 2006 Princeton University)"


def _lines(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text().splitlines() if not line.startswith(" "))


def _synsets(wordnet: Path, word_class: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each synset's words, as they are capitalised, and all its fields."""
    for fields in _lines(wordnet / f"data.{CLASSES[word_class]}"):
        words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        yield [word.partition("(")[0] for word in words], fields


def sense_counts(wordnet: Path) -> Counter[tuple[str, str]]:
    """How often each word was met in each class, with a little for each sense never met."""
    counts: Counter[tuple[str, str]] = Counter()
    for key, _, _, count in _lines(wordnet / "index.sense"):
        word, _, sense = key.partition("%")
        counts[word, _SENSE_TYPES[sense[0]]] += 1 + 3 * int(count)
    return counts


def examples(wordnet: Path) -> Iterator[str]:
    """The definitions and example sentences."""
    for word_class in CLASSES:
        for _, fields in _synsets(wordnet, word_class):
            yield from " ".join(fields[fields.index("|") + 1 :]).replace('"', "").split(";")


def _base_forms(wordnet: Path, word_class: str) -> set[str]:
    """Nouns with a capital count only if they name a kind of person, as "Scot" does."""
    return {
        word.lower()
        for words, fields in _synsets(wordnet, word_class)
        for word in words
        if word.isalpha()
        and len(word) > 1
        and (word.islower() or word_class != "noun" or (fields[1] == "18" and "@i" not in fields))
    }


def _irregular(wordnet: Path, bases: dict[str, set[str]]) -> Iterator[tuple[str, str, str]]:
    counts = sense_counts(wordnet)
    for word_class in ("noun", "verb", "adjective"):
        for word, *options in _lines(wordnet / f"{CLASSES[word_class]}.exc"):
            base = max(options, key=lambda option: counts[option, word_class])
            doubled = re.fullmatch(f"{base}{base[-1]}(ed|ing|er|est)", word)
            rivals = {base + base[-1], base + base[-1] + "e"} & bases[word_class]
            by_rule = doubled and not rivals and base[-1] in "bdgklmnprtvz"
            if word.isalpha() and base in bases[word_class] and not by_rule:
                yield word, word_class, base


def _only_names(wordnet: Path) -> set[str]:
    """Words such as "Indiana" that name one person or place, and are never in lower case."""
    synsets = _synsets(wordnet, "noun")
    named = {word.lower() for words, fields in synsets if "@i" in fields for word in words}
    others = (words for name in CLASSES for words, _ in _synsets(wordnet, name))
    return named.difference(*others)


def _names(wordnet: Path, met: list[Word], common: set[str]) -> Iterator[tuple[str, str]]:
    """Names that are not also common words. Those that are belong in names.tsv."""
    kinds: dict[str, str] = {}
    for words, fields in _synsets(wordnet, "noun"):
        if "@i" in fields and fields[1] in _NAME_FILES:
            kinds |= dict.fromkeys("_".join(words).split("_"), _NAME_FILES[fields[1]])
    for word in met:
        if word.penn == "NNP":
            kinds.setdefault(word.form, "other")
    for name, kind in kinds.items():
        is_common = not common.isdisjoint({name.lower(), name.lower().removesuffix("s")})
        if re.fullmatch("[A-Z][a-zA-Z]+[a-z]", name) and not is_common:
            yield kind, name


def _grouped(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Words under their kinds, a row for each first two letters."""
    for (kind, _), group in groupby(sorted(pairs), lambda pair: (pair[0], pair[1][:2])):
        yield kind, " ".join(word for _, word in group)


def _write(name: str, note: str, header: str, rows: Iterable[Iterable[str]]) -> None:
    lines = [f"{_CREDIT}{note}", header, *map("\t".join, rows)]
    (LEXICONS / "claws" / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def write(wordnet: Path, documents: list[Document]) -> None:
    bases = {word_class: _base_forms(wordnet, word_class) for word_class in CLASSES}
    pairs = ((word_class, word) for word_class, words in bases.items() for word in words)
    _write("dictionary.tsv", ".", "class\twords", _grouped(pairs))
    _write("irregular.tsv", ".", "word\tclass\tbase", _irregular(wordnet, bases))
    met = words_of(*documents)
    lower = Counter(word.form for word in met if word.upos not in {"PROPN", "X"})
    common = set().union(*bases.values(), (word for word in lower if lower[word] > 2))
    common -= _only_names(wordnet) - bases["adjective"]
    names = _grouped(_names(wordnet, met, common))
    _write("names-derived.tsv", " and the treebanks.", "kind\twords", names)
