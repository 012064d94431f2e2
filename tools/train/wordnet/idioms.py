"""Turn WordNet's collocations into idiom templates."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tools.train.wordnet import written
from tools.train.wordnet.database import senses, synsets
from tools.train.wordnet.morphology import noun_bases
from tools.train.wordnet.ranking import Candidate
from tools.train.wordnet.tables import HERE, read_pairs
from tools.train.wordnet.tags import field

_PHRASE = re.compile(r"[A-Za-z][A-Za-z'-]*( [A-Za-z][A-Za-z'-]*){1,5}")
_CLITIC = re.compile(r"(?<=\w)('s|n't|'re|'ll|(?<=s)')(?= |$)")
_SLOTS = {
    "one's": "*_APPGE",
    "someone's": "*_APPGE",
    "somebody's": "*_APPGE",
    "oneself": "*_PPX*",
}
_PARTICLES = frozenset({
    "about", "along", "apart", "around", "aside", "away", "back", "down", "off", "out", "over",
    "round", "up", "in", "on", "through",
})  # fmt: skip
# Prepositions as often as particles: a gap before them would catch "put it on a shelf".
_NO_GAP = frozenset({"about", "along", "around", "in", "on", "over", "round", "through"})
_ADVERBS = frozenset({"apart", "aside", "away"})  # C7 tags these RL, not RP
_PREPOSITIONS = frozenset({
    "of", "in", "on", "at", "to", "for", "with", "by", "from", "into", "upon", "against", "de",
})  # fmt: skip
_TRANSITIVE = frozenset({8, 9, 10, 11, 15, 16, 17, 18, 19, 20, 21})  # WordNet's verb frames
_COMMON_VERB = 10  # uses in SemCor
_AUXILIARIES = frozenset({"be", "have", "do"})
_NAMES = frozenset({"Z1", "Z2", "Z3"})
_KINDS = frozenset({"F1", "F2", "L2", "L3"})  # a sweet potato is not sweet, nor a polar bear polar
# Outside these fields, a phrase of common words is tagged better word by word: "peace process".
_CONCRETE = ("B", "F", "K2", "K5", "L2", "L3", "M3", "M4", "M5", "N2", "O1", "O3", "W1", "Y")
_DETERMINERS = frozenset({"a", "an", "the"})


class Idiom(NamedTuple):
    """An idiom's template, and the collocation that it was made from."""

    template: str
    source: Candidate


def idiom_entries(candidates: Iterable[Candidate]) -> Iterator[Idiom]:
    """One idiom for each run of words, in the class that SemCor saw most."""
    corrections = read_pairs(HERE / "idiom-corrections.tsv")
    phrases = [c for c in candidates if _PHRASE.fullmatch(c.lemma)]
    seen = set(written.idioms())
    for candidate in sorted(phrases, key=lambda c: (-c.uses, c.senses[0].rank)):
        text = template(candidate)
        key = written.bare(text)
        correction = corrections.get(key)
        if key in seen or correction == "-":
            continue
        seen.add(key)
        if _adds_nothing(text, (correction.split() if correction else candidate.tags)[0]):
            continue
        if correction:
            yield Idiom(text, candidate._replace(tags=correction.split()))
        elif not (_misleads(candidate) or _is_obscure(candidate)):
            yield Idiom(text, candidate)


def template(candidate: Candidate) -> str:
    spelling = candidate.lemma if candidate.pos in ("VERB", "ADV") else candidate.senses[0].lemma
    slots = _SLOTS if candidate.pos != "PROPN" else {}
    tokens = _CLITIC.sub(r" \1", " ".join(slots.get(w, w) for w in spelling.split())).split()
    if candidate.pos == "VERB":
        return _verb_template(tokens, candidate)
    if candidate.pos in ("NOUN", "PROPN"):
        head = _head(tokens)
        if candidate.pos == "NOUN" and tokens[head].islower():
            tokens[head] += "_NOUN"
        elif all(token.lower() in written.tags_in_any_class() for token in tokens):
            tokens[head] += "_PROPN"  # templates match in any case, and a red river is no name
    return " ".join(tokens)


def _head(tokens: list[str]) -> int:
    """The word before the first preposition or closing particle, or else the last word."""
    for index, token in enumerate(tokens[1:], 1):
        closing = index == len(tokens) - 1
        if token in _PREPOSITIONS or (closing and token in _PARTICLES - {"back", "round"}):
            return index - 1
    return len(tokens) - (2 if tokens[-1] in ("'s", "'") else 1)


def _verb_template(tokens: list[str], candidate: Candidate) -> str:
    verb, *rest = tokens
    if len(rest) == 1 and rest[0] in _PARTICLES:
        particle = rest[0]
        transitive = _TRANSITIVE.intersection(synsets()[candidate.senses[0].synset].frames)
        if particle not in _NO_GAP:
            marked = particle if particle in _ADVERBS else f"{particle}_RP"
            rest = ["{Np/ADV}" if transitive else "{ADV}", marked]
        elif _is_common(verb):
            rest = [f"{particle}_RP"]
    elif (verb, "VERB") not in senses() and (rest[-1], "VERB") in senses():
        return " ".join([verb, *rest[:-1], f"{rest[-1]}_VERB"])  # "deep freeze"
    return " ".join([f"{verb}_VERB", *rest])


def _is_common(verb: str) -> bool:
    return sum(sense.uses for sense in senses().get((verb, "VERB"), ())) >= _COMMON_VERB


def _misleads(candidate: Candidate) -> bool:
    """Shapes that in running speech are nearly always free combinations."""
    words = candidate.lemma.lower().split()
    grammar = written.function_words()
    if all(word in grammar for word in words) or len(words[-1]) == 1:
        return True
    if candidate.pos in ("NOUN", "PROPN"):
        singular = (" ".join([*words[:-1], base]) for base in noun_bases(words[-1]))
        return (
            words[0] in _DETERMINERS
            or words[-1] in _PARTICLES - {"back", "round"}
            or any(phrase in written.idioms() for phrase in singular)
        )
    if candidate.pos == "VERB":
        # After a common verb, a preposition or pronoun is mostly just that: "go to", "buy it".
        loose = words[-1] in grammar and words[-1] not in _PARTICLES - _NO_GAP
        return len(words) == 2 and ((loose and _is_common(words[0])) or words[0] in _AUXILIARIES)
    # "afraid of", "used to": the adjective's own entry serves, and the preposition is grammar.
    return candidate.pos == "ADJ" and len(words) == 2 and words[1] in _PREPOSITIONS | _PARTICLES


def _adds_nothing(template: str, tag: str) -> bool:
    """Common words that say it all one by one: "religious leader", "at work", "escape from"."""
    words, grammar, code = written.bare(template).split(), written.function_words(), field(tag)
    if code in _NAMES or not all(word in written.tags_in_any_class() for word in words):
        return False
    with_preposition = len(words) == 2 and words[1] in grammar and "_RP" not in template
    if words[0] in grammar or with_preposition:
        return True
    if not code.startswith(_CONCRETE) and "_RP" not in template:
        return True
    entries = (written.entry(word, pos) for word in words for pos in ("NOUN", "VERB", "ADJ", "ADV"))
    return code not in _KINDS and any(field(tags[0]) == code for tags in entries if tags)


def _is_obscure(candidate: Candidate) -> bool:
    """Long names of species and people, which would only slow the loading."""
    lexname = synsets()[candidate.senses[0].synset].lexname
    person = candidate.pos == "PROPN" and lexname == "noun.person"
    species = lexname in ("noun.animal", "noun.plant")
    return (person or species) and not candidate.uses and candidate.lemma.count(" ") > 1
