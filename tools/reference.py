"""What the annotations mean: the word classes, phrases, links and entities in a treebank.

The trainers learn these, and tools.score measures against them.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tools.treebank import Word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# C7 and Penn tags meet in these classes; the first pattern that matches wins.
C7_CLASSES = {
    "plural": r"NN[A-Z]?2|MC2",
    "other": r"NNO|NNU$",
    "noun": r"NN|ND1|ZZ",
    "name": r"NP",
    "adjective": r"J",
    "adverb": r"R(?![RG]Q)|XX",
    "base": r"V.[0I]|VB[MR]",
    "past": r"V.D",
    "-s": r"V.Z",
    "-ing": r"V.G",
    "participle": r"V.N",
    "modal": r"VM",
    "interjection": r"UH",
    "preposition": r"I|CS",
    "to": r"TO",
}
PENN_CLASSES = {
    "plural": r"NNS",
    "name": r"NNP",
    "noun": r"NN",
    "adjective": r"JJ",
    "adverb": r"RB|RP",
    "base": r"VBP?$",
    "past": r"VBD",
    "-s": r"VBZ",
    "-ing": r"VBG",
    "participle": r"VBN",
    "modal": r"MD",
    "interjection": r"UH",
    "preposition": r"IN",
    "to": r"TO",
}
# Words that the two tagsets file differently by convention, not by error.
UNCOMPARABLE = _words(
    """many much more most few fewer less least little same such own former latter several enough
    first second third fourth fifth next last today tomorrow yesterday tonight one none half that
    something anything everything nothing someone anyone everyone somebody anybody everybody nobody
    when where well like so now please okay ok right alright etc etc. as"""
)
DEGREE = _words(
    """very so too really quite pretty rather fairly extremely more most less least totally
    completely absolutely incredibly highly slightly somewhat relatively entirely particularly
    super much far almost nearly perfectly terribly especially fully deeply enough"""
)
NEGATORS = _words("not n't n’t never no")
RAISING = _words("think believe suppose expect imagine reckon")
LINKING = _words("seem look appear sound feel taste smell get become stay")
PRONOUNS = _words("he him his she her hers it its they them their theirs")
IN_PHRASE = _words("det det:predet amod compound nummod nmod:poss nmod:desc flat")
NOUNS = _words("NOUN PROPN")
NOMINAL = NOUNS | {"PRON"}

_ENTITY_MARKS = re.compile(r"(?:^|\|)Entity=([^|]*)")
# A mention opens with "(7-person-...", and closes at once with ")" or on a later word with "7)".
_BRACKET = re.compile(r"\((\d+)[^()]*(\))?|(\d+)\)")


class Link(NamedTuple):
    """A link from one word to another, by their numbers in the document."""

    kind: str
    word: int
    head: int


def word_class(tag: str, classes: dict[str, str]) -> str:
    return next((name for name, pattern in classes.items() if re.match(pattern, tag)), "other")


def phrases(words: Sequence[Word]) -> list[list[Word]]:
    """Base noun phrases: each noun or pronoun with what precedes and modifies it."""
    nominals = (word for word in words if word.upos in NOMINAL)
    return [_members(head) for head in nominals if head.relation not in IN_PHRASE | {"fixed"}]


def _members(head: Word) -> list[Word]:
    members = [head]
    for child in head.children:
        precedes = child.index < head.index or child.relation == "flat"
        modifies_adjective = head.relation == "amod" and child.relation == "advmod"
        if (child.relation in IN_PHRASE and precedes) or modifies_adjective:
            members += _members(child)
    return sorted(members, key=lambda word: word.index)


def described(adjective: Word) -> Word | None:
    """The noun or pronoun that an adjective describes, attributively or predicatively."""
    head = adjective.head
    if adjective.relation == "amod":
        return head
    if subject := adjective.child("nsubj", "nsubj:pass"):
        return subject
    if head and adjective.relation == "conj" and head.upos == "ADJ":
        return described(head)
    if head and adjective.relation == "xcomp":
        return head.child("nsubj") if head.lemma.lower() in LINKING else head.child("obj")
    return None


def negated(head: Word) -> Word:
    """Follow transferred negation: in "I don't think it's good", "good" is what is negated."""
    lemma = head.lemma.lower()
    if lemma in RAISING:
        return head.child("ccomp") or head
    if lemma in LINKING and (complement := head.child("xcomp")):
        return complement if complement.upos == "ADJ" or lemma == "seem" else head
    return head


def idle_negators(words: Sequence[Word]) -> set[int]:
    """The numbers of those in "not only" and in tag questions, which negate nothing."""
    idle = set()
    for word, second, third in zip(words, words[1:], words[2:]):
        in_tag_question = second.upos == "PRON" and third.upos == "PUNCT" and word.form != "not"
        if word.form.lower() in NEGATORS and (second.form.lower() == "only" or in_tag_question):
            idle.add(word.number)
    return idle


def links(words: Sequence[Word]) -> set[Link]:
    found = set()
    for word in words:
        form, head = word.form.lower(), word.head
        if form in NEGATORS and head and word.relation in {"advmod", "det"}:
            found.add(Link("negation", word.number, negated(head).number))
        elif form in DEGREE and head and word.relation == "advmod" and head.upos in {"ADJ", "ADV"}:
            found.add(Link("degree", word.number, head.number))
        elif word.upos == "ADJ" and form not in UNCOMPARABLE:
            noun = described(word)
            if noun and noun.upos in NOMINAL:
                found.add(Link("adjective", word.number, noun.number))
    return found


def entities(words: Sequence[Word]) -> list[set[str]]:
    """For each word of a document, the entities whose mention it heads."""
    found: list[set[str]] = [set() for _ in words]
    starts: dict[str, list[int]] = defaultdict(list)
    for row, word in enumerate(words):
        marks = _ENTITY_MARKS.search(word.misc)
        for opened, closed_at_once, closed in _BRACKET.findall(marks[1] if marks else ""):
            entity = opened or closed
            if opened:
                starts[entity].append(row)
            if closed_at_once or closed:
                for head in _heads(words[starts[entity].pop() : row + 1]):
                    found[head.number - 1].add(entity)
    return found


def _heads(mention: Sequence[Word]) -> list[Word]:
    """A mention's head, with the other parts of a name or a list."""
    head = next(word for word in mention if word.head not in mention)
    parts = (child for child in head.children if child.relation in {"flat", "conj"})
    return [head, *(part for part in parts if part in mention)]
