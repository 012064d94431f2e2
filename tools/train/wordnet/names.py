"""Tell names, and Latin taxonomic names, from ordinary words."""

import re
from functools import cache

from tools.train.wordnet.database import Sense, Synset, ancestors, senses, synsets
from tools.train.wordnet.tags import field

_LIVING = ("noun.animal", "noun.plant")
_RANKS = frozenset({
    "class", "division", "family", "genus", "kingdom", "order", "phylum", "subclass", "subfamily",
    "subgenus", "suborder", "subphylum", "superfamily", "superorder", "tribe",
})  # fmt: skip
_TRADE = re.compile("trade ?(?:name|mark)")
_BRANDS = ("trademark.n.02", "trade_name.n.01")
_WOMEN = frozenset({"actress.n.01", "woman.n.01", "female_aristocrat.n.01", "wife.n.01"})
_NAMESAKES = frozenset({"saint.n.01", "patron_saint.n.01", "angel.n.01"})
_ORGANISATIONS = frozenset({"organization.n.01", "assembly.n.04", "body.n.02"})


def _is_taxon(synset: Synset) -> bool:
    return "taxonomic_group.n.01" in ancestors(synset.name)


@cache
def _taxon_words() -> frozenset[str]:
    return frozenset(
        word
        for synset in synsets().values()
        if synset.lexname in _LIVING and _is_taxon(synset)
        for sense in synset.senses
        for word in sense.lemma.split()
        if word[0].isupper()
    )


def is_latin(sense: Sense) -> bool:
    """True for `Canis familiaris`, `Canidae` and `genus Canis`; false for `German shepherd`."""
    synset = synsets()[sense.synset]
    if synset.lexname not in _LIVING:
        return False
    if _is_taxon(synset):
        return True
    first, *rest = sense.lemma.split()
    if not first[0].isupper():
        return first in _RANKS and bool(rest) and rest[0][0].isupper()
    if first in _taxon_words() and (first.lower(), "ADJ") not in senses():
        return True
    return bool(rest) and (rest[-1].lower(), "NOUN") not in senses()


def name_tag(sense: Sense, tag: str) -> str | None:
    """The tag of this sense as a proper noun, or None where it is not a name."""
    synset = synsets()[sense.synset]
    if synset.pos != "n" or sense.lemma.islower():
        return None
    above = ancestors(synset.name)
    if synset.linked("instance_hypernyms"):
        return _instance_tag(sense, synset, above, tag)
    traded = sense.lemma in "".join(_TRADE.split(synset.gloss)[1:])
    if traded or any(name in _BRANDS for name in synset.linked("usage_domains")):
        return "Z3c"
    if above & _ORGANISATIONS and field(tag) != "S9" and _is_titled(sense.lemma):
        return "Z3c"
    if synset.lexname == "noun.location" and _is_titled(sense.lemma) and not sense.lemma.isupper():
        return "Z2"
    return None


def _is_titled(lemma: str) -> bool:
    """`House of Lords`, but not `Catholic school`."""
    words = lemma.split()
    return words[0][0].isupper() and words[-1][0].isupper()


def _instance_tag(sense: Sense, synset: Synset, above: frozenset[str], tag: str) -> str:
    if synset.lexname == "noun.person":
        if "spiritual_being.n.01" in above and not above & _NAMESAKES:
            return "S9"
        # A surname alone has no sex, whoever WordNet knows by it.
        return "Z1f" if above & _WOMEN and " " in sense.lemma else "Z1mf"
    if synset.lexname == "noun.group":
        return "Z3c"
    if field(tag) == "W1":
        return tag
    if synset.lexname in ("noun.location", "noun.object"):
        return "Z2"
    if synset.lexname == "noun.artifact":
        return "Z3c" if "university.n.02" in above else "Z2" if tag[0] in "HM" else "Z3"
    return tag
