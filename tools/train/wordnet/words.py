"""Choose the single words that the derived lexicon should hold."""

import re
from collections.abc import Iterable, Iterator

from tools.train.wordnet import written
from tools.train.wordnet.database import senses
from tools.train.wordnet.morphology import adjective_bases, noun_bases, quality_bases, verb_bases
from tools.train.wordnet.ranking import MOST_TAGS, Candidate
from tools.train.wordnet.tables import HERE, read_rows
from tools.train.wordnet.tags import field

_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_RARE = 10  # a reading is rare where SemCor has ten times as many of another
_WORD = re.compile(r"[A-Za-z][A-Za-z'-]+[A-Za-z]")
_ROMAN = re.compile(r"(?=..)c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")


def word_entries(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    corrections = {(row[0], row[1]): row[2] for row in read_rows(HERE / "word-corrections.tsv")}
    for candidate in candidates:
        lemma = candidate.lemma.lower()
        if not _WORD.fullmatch(lemma) or (lemma, candidate.pos) in written.words():
            continue
        correction = corrections.get((lemma, candidate.pos)) or corrections.get((lemma, "*"))
        if correction == "-":
            continue
        if correction:
            yield candidate._replace(tags=correction.split())
        elif not _misleads(candidate):
            yield _follow_base(candidate)


def _misleads(candidate: Candidate) -> bool:
    """Whether the entry would more often catch a common word than the one that it means."""
    lemma = candidate.lemma.lower()
    if lemma in written.function_words() or _ROMAN.fullmatch(lemma):
        return True
    known = written.tags_in_any_class().get(lemma)
    if candidate.lemma.isupper():
        spellings = (s.lemma for pos in _CLASSES for s in senses().get((lemma, pos), ()))
        return bool(known) or _is_inflection(lemma, "PROPN") or any(map(str.islower, spellings))
    if candidate.pos == "PROPN":
        return bool(known) or _is_inflection(lemma, "PROPN")
    if _is_inflection(lemma, candidate.pos):
        return True
    if candidate.pos == "NOUN" and not lemma.endswith("ing") and _common_verb(candidate):
        return True  # "won", "sang"
    # A written word in a rare class and a new field is likelier to be a slip of the class tagger.
    rare = candidate.uses * _RARE <= sum(_uses(lemma, pos) for pos in _CLASSES)
    if known is None or field(known[0]) == "Z1":  # Robin and Heather leave room for their nouns
        return False
    return rare and field(candidate.tags[0]) != field(known[0])


def _uses(lemma: str, pos: str) -> int:
    return sum(sense.uses for sense in senses().get((lemma, pos), ()))


def _common_verb(candidate: Candidate) -> list[str] | None:
    """The written tags of a verb that this word is far more often a form of."""
    for base in sorted(verb_bases(candidate.lemma)):
        if _uses(base, "VERB") > (candidate.uses + 1) * _RARE:
            return written.words().get((base, "VERB"))
    return None


def _base_tags(candidate: Candidate) -> list[str] | None:
    lemma = candidate.lemma
    if (candidate.pos == "ADV" and lemma.endswith("ly")) or lemma.endswith("ness"):
        if field(candidate.tags[0]).startswith("A13"):
            return None  # "frightfully"
        bases = (written.entry(base, "ADJ") for base in quality_bases(lemma))
        return next(filter(None, bases), None)
    return _common_verb(candidate) if candidate.pos in ("NOUN", "ADJ") else None


def _follow_base(candidate: Candidate) -> Candidate:
    """`stopped` means what `stop` does before it means a blocked nose, and so with -ly, -ness."""
    base = _base_tags(candidate)
    if not base or field(candidate.tags[0]) == field(base[0]) or field(base[0]) in ("Z4", "Z5"):
        return candidate
    rest = [tag for tag in candidate.tags if field(tag) != field(base[0])]
    return candidate._replace(tags=[base[0], *rest][:MOST_TAGS])


def _is_inflection(lemma: str, pos: str) -> bool:
    """`things`, `bigger`: the written entry for the base form should decide."""
    bases = {"NOUN": noun_bases(lemma), "VERB": verb_bases(lemma), "ADJ": adjective_bases(lemma)}
    if pos == "ADV":
        bases["ADV"] = bases["ADJ"]
    if pos == "NOUN" and lemma.endswith("ics"):
        return False
    classes = bases if pos == "PROPN" else [pos]
    return any((base, c) in written.words() for c in classes for base in bases.get(c, ()))
