"""The base forms that a word might be an inflection of."""

from functools import cache

_NOUN = (("s", ""), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("ies", "y"))
_VERB = (*_NOUN, ("ied", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_ADJECTIVE = (("er", ""), ("er", "e"), ("est", ""), ("est", "e"), ("ier", "y"), ("iest", "y"))


@cache
def _irregular(name: str) -> dict[str, list[str]]:
    from nltk.data import find

    with find(f"corpora/wordnet/{name}.exc").open(encoding="utf-8") as lines:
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
