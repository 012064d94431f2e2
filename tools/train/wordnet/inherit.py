"""Spread tags from the synsets that have one to all the others, along WordNet's links."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tools.train.wordnet.database import Synset, ancestors, synsets
from tools.train.wordnet.tables import HERE, read_pairs
from tools.train.wordnet.tags import field, is_person, is_vague, opposite, topic

_WOMAN = re.compile(r"(\(.*?\) )?an? ([\w-]+ ){0,2}(woman|girl|female)\b(?!')")
_MAN = re.compile(r"(\(.*?\) )?an? ([\w-]+ ){0,2}(man|boy|male)\b(?!')")
_DERIVED = "derivationally_related_forms"

# Nouns that name what an adjective or verb says: they follow it in preference to a hypernym.
_QUALITIES = ("noun.attribute", "noun.state", "noun.feeling")
_ACTIONS = ("noun.act", "noun.event", "noun.process", "noun.communication", "noun.cognition")
# Nouns whose hypernym says more than their topic domain does.
_CONCRETE = ("noun.animal", "noun.plant", "noun.body", "noun.food", "noun.substance", "noun.time")
# The field of a whole, and the tag that its parts take.
_PARTS = {"H1": "H2"} | {f: f for f in ("B5", "G3", "H2", "K2", "M3", "M4", "M5", "O3", "Y2")}


class Choice(NamedTuple):
    """A synset's tag, and how it came by it."""

    tag: str
    route: str
    steps: int = 0  # links from a label or a written entry


class Inheritance:
    """A search that finds tags for all synsets, nearest to the given ones first."""

    def __init__(self, given: dict[str, Choice]) -> None:
        self._given = given
        self._defaults = read_pairs(HERE / "lexfiles.tsv")
        self._domains = read_pairs(HERE / "domains.tsv")
        self._chosen = dict(given)
        self._finished: set[str] = set()

    def resolve(self) -> dict[str, Choice]:
        """Links run both ways between the classes, so the tags settle over a few passes."""
        for _ in range(3):
            self._finished = set(self._given)
            for name in synsets():
                self._settle(name)
        for name, synset in synsets().items():
            self._chosen.setdefault(name, Choice(self._defaults[synset.lexname], "lexfile", 9))
        return self._chosen

    def _settle(self, name: str) -> None:
        if name in self._finished:
            return
        self._finished.add(name)
        synset = synsets()[name]
        for parent in _parents(synset):
            self._settle(parent)
        choices = [choice for choice in self._clues(synset) if choice]
        if choices:
            best = next((c for c in choices if not is_vague(c.tag)), choices[0])
            self._chosen[name] = _person(synset, best) if _is_human(synset) else best

    def _clues(self, synset: Synset) -> Iterator[Choice | None]:
        """What the links suggest, most trusted first."""
        domain = self._domain(synset)
        if synset.pos == "n":
            yield from self._noun_clues(synset, domain)
        elif synset.pos == "v":
            parent = self._vote(synset.linked("hypernyms"), "hypernym")
            yield domain
            if parent is None or parent.steps > 1 or is_vague(parent.tag):
                yield self._derivation(synset, "nas", within=0)
            yield parent
            yield self._vote(synset.linked("verb_groups"), "verb group")
            yield self._derivation(synset, "nas", within=1 if parent else 5)
        else:
            yield from self._modifier_clues(synset, domain)

    def _noun_clues(self, synset: Synset, domain: Choice | None) -> Iterator[Choice | None]:
        parent = self._vote(_parents(synset), "hypernym")
        vague = parent is None or is_vague(parent.tag)
        if synset.linked("instance_hypernyms") or synset.lexname in _CONCRETE:
            yield parent
            if synset.lexname in _CONCRETE:
                yield Choice(self._defaults[synset.lexname], "lexfile", 1)
            return
        if vague or synset.lexname in _ACTIONS:
            yield domain
        if synset.lexname in _QUALITIES and not (parent and field(parent.tag) == "B2"):
            yield self._derivation(synset, "as", within=1)
        if synset.lexname in _ACTIONS + _QUALITIES and parent and parent.steps > 1:
            yield self._derivation(synset, "v", within=0)
        yield parent
        if synset.lexname == "noun.artifact":
            whole = self._vote(synset.linked("part_holonyms"), "part")
            if whole and field(whole.tag) in _PARTS:
                yield whole._replace(tag=_PARTS[field(whole.tag)])
        else:
            yield self._derivation(synset, "nvas" if _is_human(synset) else "vas", within=2)

    def _modifier_clues(self, synset: Synset, domain: Choice | None) -> Iterator[Choice | None]:
        base = self._vote(synset.linked("pertainyms"), "pertainym")
        if any(_is_named_place(synsets()[name]) for name in synset.linked("pertainyms")):
            yield Choice("Z2", "pertainym", 1)
        if base:
            yield base._replace(tag=topic(base.tag))
        head = self._vote(_parents(synset), "similar-to")
        if head:
            yield self._derivation(synset, "n", within=0)
        yield head
        antonym = self._vote((n for n in synset.linked("antonyms") if n in self._given), "antonym")
        if antonym:
            yield antonym._replace(tag=opposite(antonym.tag))
        yield self._derivation(synset, "nv", within=1 if head else 4)
        yield domain
        if not head and not base:
            yield self._vote(synset.linked("also_sees", "similar_tos"), "similar-to")
            yield self._vote(synset.linked("attributes"), "attribute")

    def _domain(self, synset: Synset) -> Choice | None:
        for name in synset.linked("topic_domains"):
            if name in self._domains:
                return Choice(self._domains[name], "domain", 1)
        return None

    def _derivation(self, synset: Synset, classes: str, within: int) -> Choice | None:
        names = [
            name
            for name in synset.linked(_DERIVED)
            if synsets()[name].pos in classes
            and name in self._chosen
            and self._chosen[name].steps <= within
        ]
        choice = self._vote(names, "derivation")
        return choice and choice._replace(tag=topic(choice.tag))

    def _vote(self, names: Iterable[str], route: str) -> Choice | None:
        """The commonest tag among the synsets, favouring specific and near ones."""
        found = [self._chosen[name] for name in names if name in self._chosen]
        if not found:
            return None
        votes = Counter(choice.tag for choice in found)
        best = min(found, key=lambda c: (is_vague(c.tag), -votes[c.tag], c.steps))
        return Choice(best.tag, route, best.steps + 1)


def _parents(synset: Synset) -> list[str]:
    if synset.pos == "s":
        return synset.linked("similar_tos")
    return synset.linked("hypernyms", "instance_hypernyms")


def _is_named_place(synset: Synset) -> bool:
    on_earth = synset.lexname in ("noun.location", "noun.object")
    sky = "celestial_body.n.01" in ancestors(synset.name)
    return on_earth and not sky and bool(synset.linked("instance_hypernyms"))


def _is_human(synset: Synset) -> bool:
    return synset.lexname == "noun.person"


def _person(synset: Synset, choice: Choice) -> Choice:
    """Make the tag TOPIC/S2mf, with the sex that the gloss gives."""
    tag = choice.tag
    if choice.route != "hypernym" and not is_person(tag):
        tag = tag.partition("/")[0] + "/S2mf"
    if tag in ("S2", "S2.1", "S2.2", "S4"):
        tag += {"S2.1": "f", "S2.2": "m"}.get(tag, "mf")
    if _WOMAN.match(synset.gloss):
        tag = re.sub(r"S2mf\b|S2\.2m", "S2.1f", tag).replace("S4mf", "S4f")
    elif _MAN.match(synset.gloss):
        tag = re.sub(r"S2mf\b|S2\.1f", "S2.2m", tag).replace("S4mf", "S4m")
    return choice._replace(tag=tag)
