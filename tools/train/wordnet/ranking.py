"""Group WordNet's senses into lexicon entries, and rank each entry's tags."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tools.train.wordnet import written
from tools.train.wordnet.database import Sense, senses, synsets, weight
from tools.train.wordnet.morphology import stems
from tools.train.wordnet.names import is_latin, name_tag
from tools.train.wordnet.synsets import synset_tags
from tools.train.wordnet.tags import field

MOST_TAGS = 4


class Candidate(NamedTuple):
    """A possible entry: a lemma in one class, with its tags, likeliest first."""

    lemma: str
    pos: str
    tags: list[str]
    senses: list[Sense]  # those behind the first tag come first

    @property
    def uses(self) -> int:
        return sum(sense.uses for sense in self.senses)


def candidates() -> Iterator[Candidate]:
    """One for each lemma and class, with names apart as PROPN."""
    tags = synset_tags()
    for (lower, pos), found in sorted(senses().items()):
        common: list[tuple[Sense, str]] = []
        proper: list[tuple[Sense, str]] = []
        for sense in found:
            if is_latin(sense):
                continue
            as_name = name_tag(sense, tags[sense.synset])
            (proper if as_name else common).append((sense, as_name or tags[sense.synset]))
        if common:
            yield _ranked(_spelling(lower, common), pos, common)
        if proper:
            yield _ranked(proper[0][0].lemma, "PROPN", proper)


def _spelling(lower: str, tagged: list[tuple[Sense, str]]) -> str:
    """Lower case, except for an acronym."""
    return tagged[0][0].lemma if all(sense.lemma.isupper() for sense, _ in tagged) else lower


def _ranked(lemma: str, pos: str, tagged: list[tuple[Sense, str]]) -> Candidate:
    """Senses in one field and pole pool their weight, under the tag of the commonest.

    The first written tag of the word's stem counts as one more use: `aridity` is like `arid`.
    """
    groups: dict[tuple[str, bool], list[tuple[Sense, str]]] = defaultdict(list)
    for sense, tag in tagged:
        groups[field(tag), "-" in tag.partition("/")[0]].append((sense, tag))
    kin = written.tags_in_any_class()
    usual = {field(kin[stem][0]) for stem in stems(lemma.lower()) if stem in kin}

    def score(group: list[tuple[Sense, str]]) -> float:
        return sum(_weight(sense, pos) for sense, _ in group) + (field(group[0][1]) in usual)

    order = sorted(groups.values(), key=score, reverse=True)
    tags = [group[0][1] for group in order[:MOST_TAGS]]
    return Candidate(lemma, pos, tags, [sense for group in order for sense, _ in group])


def _weight(sense: Sense, pos: str) -> float:
    synset = synsets()[sense.synset]
    marked = "archaism.n.01" in synset.linked("usage_domains") or "(figurative" in synset.gloss
    acronym = pos != "PROPN" and sense.lemma.isupper()
    return weight(sense) * (0.1 if marked or acronym else 1)
