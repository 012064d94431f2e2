"""What the network is told about a word, from its spelling and the word lists."""

from __future__ import annotations

import re
from functools import cache

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import lexicon, morphology

LOWER, CAPITALISED, UPPER, MIXED = CASES = range(4)
INFLECTIONS = ("NN2", "VVZ", "VVN", "VVG", "JJR", "JJT")
_LETTERS, _DIGITS = re.compile(r"[^\W\d]+"), re.compile(r"\d")


@cache
def names() -> frozenset[str]:
    """Proper names, in lower case."""
    lists = (resources.rows(f"claws/{name}.tsv") for name in ("names", "names-derived"))
    return frozenset(" ".join(row[1] for rows in lists for row in rows).lower().split())


def case_of(text: str) -> int:
    if text == text.lower():
        return LOWER
    if text[1:] == text[1:].lower():
        return CAPITALISED
    return UPPER if text.isupper() else MIXED


def of_word(word: str) -> list[str]:
    """The features of a word in lower case.

    >>> [feature for feature in of_word("kettles") if feature.startswith(("-", "as "))]
    ['-s', '-es', '-les', '-tles', 'as NN2']
    """
    tags = lexicon.candidates(word).tags
    word = morphology.with_final_g(word)
    last = word.rpartition("-")[2]
    found = [f"-{word[-size:]}" for size in range(1, min(5, len(word)))]
    found += [f"{word[:size]}+" for size in (2, 3) if len(word) > size + 2]
    found += [
        "shape " + _DIGITS.sub("0", _LETTERS.sub("a", word))[:5],
        f"length {min(len(word), 9)}",
        "tags " + " ".join(tags),
    ]
    classes = [name for name, members in morphology.dictionary().items() if last in members]
    rules = morphology.inflections()
    classes += [f"as {tag}" for tag in INFLECTIONS if morphology.known_base(last, rules[tag])]
    if word in names():
        classes.append("name")
    hyphen = "" if last == word else " hyphen"
    return [*found, *classes, f"all of {' '.join(classes)}{hyphen}"]
