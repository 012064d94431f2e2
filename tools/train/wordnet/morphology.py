"""The base forms that a word might be an inflection of."""

from functools import cache

from tools.data import nltk_folder

_NOUN = (("s", ""), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("ies", "y"))
_VERB = (*_NOUN, ("ied", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_ADJECTIVE = (("er", ""), ("er", "e"), ("est", ""), ("est", "e"), ("ier", "y"), ("iest", "y"))
_QUALITY = (("ly", ""), ("ily", "y"), ("ly", "le"), ("ally", ""), ("ness", ""), ("iness", "y"))
_SUFFIXES = (
    "ity",
    "ment",
    "ion",
    "ation",
    "er",
    "or",
    "ing",
    "ed",
    "able",
    "ive",
    "al",
    "y",
    "ish",
)


@cache
def _irregular(name: str) -> dict[str, list[str]]:
    with (nltk_folder("wordnet") / f"{name}.exc").open(encoding="utf-8") as lines:
        return {form: bases for form, *bases in map(str.split, lines)}


def _bases(word: str, name: str, rules: tuple[tuple[str, str], ...]) -> set[str]:
    found = set(_irregular(name).get(word, ()))
    if not word.endswith("ss"):
        found.update(word.removesuffix(end) + base for end, base in rules if word.endswith(end))
    return {base for base in found if base != word and len(base) > 1}


def noun_bases(word: str) -> set[str]:
    return _bases(word, "noun", _NOUN)


def verb_bases(word: str) -> set[str]:
    return _bases(word, "verb", _VERB)


def adjective_bases(word: str) -> set[str]:
    return _bases(word, "adj", _ADJECTIVE)


def quality_bases(word: str) -> list[str]:
    """`happy` for `happily` and `happiness`."""
    return [word.removesuffix(end) + base for end, base in _QUALITY if word.endswith(end)]


def stems(word: str) -> list[str]:
    """The word and what it may be made from: `arid` for `aridity`."""
    cut = [word.removesuffix(end) for end in _SUFFIXES if word.endswith(end)]
    found = [*quality_bases(word), *cut, *(stem + "e" for stem in cut)]
    return [word, *(stem for stem in found if len(stem) > 3)]
