"""Groups the wordings of one subject, and names each group as people most often did."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.arrays import Ints, pair_keys, ranges, split_keys
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens
from acamrit_tui.semstat.corpus.wording import fingerprints

_LEAST_PEOPLE = 3  # for "bus driver" to stand apart from "driver"
_LEAST_SHARE = 0.002  # of the people who gave an opinion, likewise
_DETERMINERS = ("AT", "APP", "DD", "DB", "DA", "CC", "UH", "RR", "RG", "II", "IO")
_HEADS = ("N", "VV", "JJ", "FW", "FO", "FU", "ZZ")  # the tags that a subject may end in
_SEPARATORS = re.compile(r"[\W_]+")


class _Form(NamedTuple):
    """One way to file a wording: under all its words, or only its last."""

    key: str
    spelling: str


def key_of(name: str) -> str:
    """What the spellings of a name share, given its dictionary form.

    >>> key_of("Story line") == key_of("plot")
    True
    """
    squashed = _SEPARATORS.sub("", name.lower())
    return _lists()[1].get(squashed, squashed)


@cache
def _lists() -> tuple[set[str], dict[str, str]]:
    """The vague words, and the key of each wording that shares one."""
    vague, same = set(), {}
    for kind, words in resources.rows("semstat/subjects.tsv"):
        entries = [_SEPARATORS.sub("", entry) for entry in words.split(", ")]
        if kind == "vague":
            vague.update(entries)
        elif kind == "same":
            same.update(dict.fromkeys(entries, entries[0]))
    return vague, same


def grouped(tokens: Tokens, starts: Ints, stops: Ints, person: Ints) -> tuple[Labels, Labels]:
    """For each stretch of tokens, the name of its group, or empty if it is vague; and its wording.

    A wording stands alone if enough people use it. If not it is filed under its last words, and in
    the end under its last alone, unless that is vague or it is a name.
    """
    lengths = stops - starts
    hashes = fingerprints(tokens.form[ranges(starts, lengths)], lengths)
    _, examples, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    forms = _forms_of(tokens, starts[examples], lengths[examples])
    people: dict[str, set[int]] = defaultdict(set)
    uses = np.bincount(kinds, minlength=len(forms)).tolist()
    for kind, who in zip(
        *(half.tolist() for half in split_keys(np.unique(pair_keys(kinds, person))))
    ):
        for form in forms[kind]:
            people[form.key].add(who)
    least = max(_LEAST_PEOPLE, _LEAST_SHARE * len(np.unique(person)))
    chosen = [
        next(
            (form for form in own if len(people[form.key]) >= least),
            own[-1] if own else _Form("", ""),
        )
        for own in forms
    ]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in zip(chosen, uses):
        spellings[form.key][form.spelling] += count
    wordings = [own[0].spelling if own else "" for own in forms]
    name_of = {key: min(counts, key=lambda s: (-counts[s], s)) for key, counts in spellings.items()}
    return Labels.of([name_of[form.key] for form in chosen])[kinds], Labels.of(wordings)[kinds]


def _forms_of(tokens: Tokens, starts: Ints, lengths: Ints) -> list[list[_Form]]:
    own = tokens.take(ranges(starts, lengths))
    is_capital = own.form.compact().test(lambda form: form[0].isupper() and not form.isupper())
    is_name = (is_capital & (own.boundary < SENTENCE)) | own.pos.test(lambda tag: tag[:2] == "NP")
    columns = own.form, own.word, own.lemma, own.pos, own.gap, is_name
    words = list(map(_Word._make, zip(*(column.tolist() for column in columns))))
    stops = np.cumsum(lengths).tolist()
    return [_forms(words[start:stop]) for start, stop in zip([0, *stops], stops)]


class _Word(NamedTuple):
    """A token of a subject."""

    form: str
    word: str
    lemma: str
    pos: str
    gap: str
    is_name: bool

    def stem(self) -> str:
        """Without a plural's or a tense's ending. "Acting" is not "act"."""
        return self.word if self.word.endswith("ing") else self.lemma.lower()

    def shown(self) -> str:
        if self.pos.startswith("VV"):
            return self.stem()
        return (
            self.form if self.is_name or (self.form.isupper() and len(self.form) < 4) else self.word
        )


def _forms(words: list[_Word]) -> list[_Form]:
    """The ways to file a wording, longest first. A vague one has none."""
    forms: list[_Form] = []
    if not words[-1].is_name and not words[-1].pos.startswith(_HEADS):
        return forms
    for first, word in enumerate(words):
        if word.pos.startswith(_DETERMINERS) or not word.word[0].isalnum():
            continue
        rest = words[first:]
        key = key_of("".join(own.stem() for own in rest))
        spelling = "".join((" " if own.gap else "") + own.shown() for own in rest).strip()
        if key and key not in _lists()[0] and not key.isdigit():
            forms.append(_Form(key, spelling))
        if word.is_name and words[-1].is_name:
            break
    return forms
