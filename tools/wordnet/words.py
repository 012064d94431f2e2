"""Choose the single words that the derived lexicon should hold."""

import re
from collections.abc import Iterable, Iterator

from . import written
from .database import senses
from .morphology import adjective_bases, noun_bases, verb_bases
from .ranking import Candidate
from .tables import HERE, read_rows
from .tags import field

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
            yield candidate


def _misleads(candidate: Candidate) -> bool:
    """Whether the entry would more often catch a common word than the one that it means."""
    lemma = candidate.lemma.lower()
    if lemma in written.function_words() or _ROMAN.fullmatch(lemma):
        return True
    known = written.tags_in_any_class().get(lemma)
    if candidate.lemma.isupper():
        spellings = (s.lemma for p in ("NOUN", "VERB", "ADJ") for s in senses().get((lemma, p), ()))
        return bool(known) or _is_inflection(lemma, "PROPN") or any(map(str.islower, spellings))
    if candidate.pos == "PROPN":
        return bool(known) or _is_inflection(lemma, "PROPN")
    if _is_inflection(lemma, candidate.pos):
        return True
    # A written word in a class that SemCor never saw, in a new field: likelier a wrong class.
    return bool(known) and not candidate.uses and field(candidate.tags[0]) not in map(field, known)


def _is_inflection(lemma: str, pos: str) -> bool:
    """`things`, `bigger`: the written entry for the base form should decide."""
    bases = {"NOUN": noun_bases(lemma), "VERB": verb_bases(lemma), "ADJ": adjective_bases(lemma)}
    if pos == "ADV":
        bases["ADV"] = bases["ADJ"]
    if pos == "NOUN" and lemma.endswith("ics"):
        return False
    classes = bases if pos == "PROPN" else [pos]
    return any((base, c) in written.words() for c in classes for base in bases.get(c, ()))
