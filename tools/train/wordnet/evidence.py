"""Tags that the written entries give to synsets."""

from collections import Counter

from tools.train.wordnet import written
from tools.train.wordnet.database import Sense, Synset, senses, synsets
from tools.train.wordnet.inherit import Choice
from tools.train.wordnet.morphology import quality_bases
from tools.train.wordnet.tags import field, is_person, is_vague

_NATURAL = ("noun.animal", "noun.plant", "noun.body")
_NOT_MEANINGS = ("Z1", "Z3", "Z4", "Z5", "Z8", "Z9", "Z99")


def written_evidence(inherited: dict[str, Choice]) -> dict[str, Choice]:
    """A tag for each unlabelled synset that is the only or first sense of a written lemma."""
    found = {}
    for name, synset in synsets().items():
        if inherited[name].route == "label" or synset.linked("instance_hypernyms"):
            continue
        votes: Counter[str] = Counter()
        for sense in synset.senses:
            tag = _tag_of(sense, synset, inherited)
            if tag:
                only = len(senses()[sense.lemma.lower(), synset.upos]) == 1
                votes[tag] += 1 + only + min(sense.uses, 2)
        if votes:
            found[name] = Choice(votes.most_common(1)[0][0], "written")
    return found


def _tag_of(sense: Sense, synset: Synset, inherited: dict[str, Choice]) -> str | None:
    lemma = sense.lemma.lower()
    if synset.pos != "n" and inherited[synset.name].route == "lexfile":
        # No link reaches this synset, so any written sense is better than the file's default.
        bases = [(lemma, synset.upos), *((base, "ADJ") for base in quality_bases(lemma))]
        return next((tags[0] for base in bases if (tags := written.entry(*base))), None)
    if sense.rank or (sense.lemma.isupper() and len(lemma) < 4):
        return None
    entry = written.entry(lemma, synset.upos)
    tags = [tag for tag in entry if _fits(tag, synset, inherited[synset.name].tag)]
    if not tags:
        return None
    own = inherited[synset.name].tag
    agreeing = [tag for tag in tags if field(tag) == field(own)]
    if agreeing:
        return agreeing[0]
    siblings = senses()[lemma, synset.upos][1:]
    if synset.lexname in _NATURAL or (not siblings and not is_vague(own) and is_vague(tags[0])):
        return None
    if not (sense.uses or sense == synset.senses[0] or is_vague(own)):
        return None  # a minor name for the synset, such as "hypo", may mean another thing today
    # Speech may favour another sense than WordNet's first: pass over the tags of the others.
    taken = {field(inherited[s.synset].tag) for s in siblings}
    return tags[0] if field(tags[0]) not in taken else None


def _fits(tag: str, synset: Synset, inherited: str) -> bool:
    if field(tag) in _NOT_MEANINGS:
        return synset.pos == "r" and field(tag) in ("Z4", "Z5")
    if synset.lexname == "noun.person":
        return is_person(tag) or not is_person(inherited)
    return synset.pos != "n" or synset.lexname == "noun.group" or "/S2" not in tag
