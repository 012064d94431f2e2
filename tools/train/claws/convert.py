"""Derives CLAWS's process tags, and base noun phrases, from Penn tags and dependencies."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from acamrit_pipeline.stages.claws import features, lexicon, morphology, tagset
from acamrit_pipeline.text.tables import BEGIN, INSIDE, OUTSIDE
from tools import reference
from tools.treebank import Word

_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "expl", "nsubj:outer")
_AUXILIARIES = ("aux", "aux:pass", "cop")
_ADVERBIAL = ("obl:unmarked", "obl:npmod", "advmod")


@cache
def _by_penn() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("penn.tsv").read_text().splitlines()[2:]
    return {penn: tags for penn, *tags in map(str.split, lines)}


@cache
def allowed(form: str) -> list[str]:
    return list(dict.fromkeys(map(tagset.process_of, lexicon.candidates(form).tags)))


def process_tag(word: Word, sentence: list[Word]) -> str:
    """The tag, or nothing where the treebank's reading is not among the word's candidates."""
    possible = allowed(word.form)
    rule = _RULES.get(word.penn[:3]) or _RULES.get(word.penn[:2])
    wanted = (rule(word, sentence) if rule else "").split() + _by_penn().get(word.penn, [])
    return next((tag for tag in wanted if tag in possible), "")


def _is_infinitive(verb: Word) -> bool:
    clause = verb.head if verb.relation in _AUXILIARIES and verb.head else verb
    before = [child for child in clause.children if child.index < verb.index]
    if any(child.relation in _AUXILIARIES or child.penn == "TO" for child in before):
        return True
    if clause.relation == "conj" and clause.head and not clause.child(*_SUBJECTS):
        verbs = [clause.head, *(c for c in clause.head.children if c.relation in _AUXILIARIES)]
        return any(other.penn == "VB" and _is_infinitive(other) for other in verbs)
    return clause.relation == "xcomp" or "VerbForm=Inf" in verb.features


def _verb(word: Word, sentence: list[Word]) -> str:
    if word.penn == "VB":
        return "VVI" if _is_infinitive(word) else "VV0"
    if word.penn == "VBZ":
        perfect = word.relation == "aux" and word.head and word.head.penn != "VBG"
        return "VHZ" if word.lemma == "have" or (perfect and word.lemma == "_") else ""
    if word.penn in ("VBG", "VBN") and word.head and word.index < word.head.index:
        return "JJ" if word.relation in ("amod", "compound") else ""
    return "II" if word.relation == "case" else ""


def _name(word: Word, sentence: list[Word]) -> str:
    """CLAWS tags the common words in a name as common words: Huge_JJ Reward_NN1."""
    lower, dictionary = word.form.lower(), morphology.dictionary()
    if len(lower) == 1:
        return "ZZ"
    if lower in features.names() or any(t[:2] == "NP" for t in _special_tags(word.form)):
        return ""
    personal = word.relation == "flat" or any(
        child.relation in ("flat", "nmod:desc") and child.penn == "NNP" for child in word.children
    )
    if personal and word.penn == "NNP":
        return ""
    if (word.upos == "ADJ" or word.relation == "amod") and word.form != "United":
        return "JJ MD"
    if morphology.known_base(lower, morphology.inflections()["NN2"]):
        return "NN2"
    if lower in dictionary["noun"]:
        return "NN1"
    return "JJ" if lower in dictionary["adjective"] and word.form != "United" else ""


def _special_tags(form: str) -> tuple[str, ...]:
    tags, reason = lexicon.candidates(form)
    return tags[:1] if reason == "lexicon" else tags if reason == "closed class" else ()


def _noun(word: Word, sentence: list[Word]) -> str:
    if word.form.lower() in ("kind", "sort") and word.child("fixed"):
        return "RR"
    if word.form.lower() in ("bit", "lot", "deal") and word.relation in _ADVERBIAL:
        return "RR"
    if word.form.lower() == "home" and word.relation in _ADVERBIAL:
        return "RR"
    return "DD" if word.form.lower() == "half" and not word.child("det", "amod", "nummod") else ""


def _adjective(word: Word, sentence: list[Word]) -> str:
    if word.form.lower() != "little":
        return ""
    if word.relation in _ADVERBIAL:
        return "RR"
    counted = word.head and (word.head.penn == "NNS" or word.head.child("det", "nmod:poss"))
    return "JJ" if word.relation == "amod" and counted else "DD"


def _adverb(word: Word, sentence: list[Word]) -> str:
    head = word.head
    if word.form.lower() == "so" and _joins_clauses(word, sentence):
        return "CS"
    if word.relation == "mark":
        return "CS"
    if word.form.lower() == "much" and word.child("advmod") and head and head.upos != "ADJ":
        return "DD"
    if word.form.lower() == "all" and head and head.upos in ("ADJ", "VERB"):
        return "DD"
    if word.form.lower() in ("quite", "rather") and head and head.upos in ("NOUN", "DET"):
        return "RG"
    if head and word.index < head.index and head.upos in ("ADJ", "ADV", "NUM"):
        beside = head.index == word.index + 1 or head.upos == "NUM"
        return "RG" if beside else ""
    return (
        "RG" if word.form.lower() in ("about", "around") and head and head.child("nummod") else ""
    )


def _joins_clauses(word: Word, sentence: list[Word]) -> bool:
    following = sentence[word.index + 1 : word.index + 2]
    after_clause = any(other.upos in ("VERB", "AUX") for other in sentence[: word.index])
    return (
        after_clause
        and sentence[word.index - 1].upos != "CCONJ"
        and word.head is not None
        and word.head.index > word.index + 1
        and following[0].upos in ("PRON", "DET", "NOUN", "PROPN", "SCONJ")
    )


def _wh_adverb(word: Word, sentence: list[Word]) -> str:
    head = word.head
    if head and head.upos in ("ADJ", "ADV") and head.index == word.index + 1:
        return "RG"
    clause = head.relation if head else "root"
    if word.form.lower() == "when":
        return "" if clause in ("root", "ccomp", "acl:relcl") else "CS"
    relative = clause in ("advcl", "acl:relcl") or word.child("advcl:relcl")
    return "CS" if word.relation == "mark" or relative else ""


def _preposition(word: Word, sentence: list[Word]) -> str:
    lower = word.form.lower()
    marker = word.head if word.relation == "fixed" and word.head else word
    clause = marker.head
    if lower == "if":
        return "CST" if clause and clause.relation in ("ccomp", "csubj", "acl") else "CS"
    if lower == "as" and word.relation == "case":
        compared = any(
            other.form.lower() in ("as", "same", "so") for other in sentence[: word.index]
        )
        return "CS" if compared or not (word.head and word.head.child("det")) else ""
    if marker.relation != "mark" or not clause:
        return "RP" if word.relation == "compound:prt" else ""
    finite = clause.child(*_SUBJECTS) and not any(c.penn == "TO" for c in clause.children)
    return "CST CS" if finite or lower == "as" else ""


def _to(word: Word, sentence: list[Word]) -> str:
    """Some treebanks tag the preposition TO as well."""
    return "II" if word.relation in ("case", "obl") else ""


def _determiner(word: Word, sentence: list[Word]) -> str:
    return "CST" if word.form.lower() == "that" and "PronType=Rel" in word.features else ""


def _number(word: Word, sentence: list[Word]) -> str:
    return "PP" if word.child("det", "amod") and word.relation != "nummod" else ""


_RULES = {
    "VB": _verb,
    "NNP": _name,
    "NN": _noun,
    "JJ": _adjective,
    "RB": _adverb,
    "WRB": _wh_adverb,
    "IN": _preposition,
    "TO": _to,
    "DT": _determiner,
    "CD": _number,
}


def phrase_marks(sentence: list[Word]) -> list[int]:
    """Base noun phrases. Of two that overlap, the longer is kept."""
    marks = [OUTSIDE] * len(sentence)
    spans = [range(own[0].index, own[-1].index + 1) for own in reference.phrases(sentence)]
    for span in sorted(spans, key=len, reverse=True):
        if all(marks[index] == OUTSIDE for index in span):
            marks[span.start : span.stop] = [BEGIN] + [INSIDE] * (len(span) - 1)
    return marks
