"""Finds the words, idioms and short phrases that say what passages are about."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    offsets,
    pair_keys,
    ranges,
    split_keys,
    starts_run,
)
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens
from acamrit_tui.semstat.corpus.wording import hashes_of, mixed
from acamrit_tui.semstat.passages.themes.lexicon import empty_words, listed

NOUN, NAME, ADJECTIVE, VERB = CLASSES = ("N", "P", "J", "V")
IDIOM = "idiom"  # as a shape
_LONGEST_IDIOM = 5
_SHORTEST_WORD = 2
_NO_SUBJECT = ("Z4", "Z5", "Z6", "Z7", "Z8", "A13", "A14", "A7", "N", "T1")  # of an idiom


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of some passages. All the inflections of a word or phrase are one term."""

    used: sparse.csr_array  # 1 where a passage (a row) has a term (a column)
    people: Ints  # how many use each
    wordings: list[str]  # each as it is most often written
    lemmas: list[tuple[str, ...]]  # its words' dictionary forms, less any grammar words
    shapes: Labels  # as in the lexicon
    is_vague: Mask  # none of its words says much

    def __len__(self) -> int:
        return len(self.wordings)


def terms_of(tokens: Tokens, passage: Ints, person: Ints, fewest_people: int) -> Terms:
    """`passage` is each token's, in order, and `person` is each passage's."""
    classes = _classes(tokens)
    starts, lengths, shapes = _candidates(tokens, classes, passage)
    keys = _keys(tokens.lemma.map(str.lower), starts, lengths)
    _, term = np.unique(keys, return_inverse=True)

    people = np.bincount(split_keys(np.unique(pair_keys(term, person[passage[starts]])))[0])
    common = people >= fewest_people
    kept = common[term]
    starts, lengths, shapes = starts[kept], lengths[kept], shapes[kept]
    term = (np.cumsum(common) - 1)[term[kept]]
    cells = np.ones(len(term), np.bool_), (passage[starts], term)
    used = sparse.csr_array(cells, shape=(len(person), int(common.sum()))).astype(np.float32)

    usual = _commonest(term, mixed(_keys(tokens.form, starts, lengths), shapes.codes))
    wordings, lemmas = _spelt(tokens, classes, starts[usual], lengths[usual])
    vague = frozenset(listed("vague"))
    is_vague = np.array([vague.issuperset(own) for own in lemmas], np.bool_)
    return Terms(used, people[common], wordings, lemmas, shapes[usual], is_vague)


def _classes(tokens: Tokens) -> Labels:
    """Each token's class, or the word itself if a shape names it, or else nothing."""
    empty = empty_words()
    named = {part for shape in listed("shape") for part in shape.split()} - {*CLASSES}
    table = ["", *CLASSES, *sorted(named)]
    codes = tokens.pos.lookup(lambda tag: table.index(_class_of(tag)), np.uint8)
    codes[~tokens.word.test(lambda word: _is_plain(word) and word not in empty)] = 0
    codes[tokens.lemma.isin(empty) | tokens.sem.test(lambda tag: tag.startswith(("Z1", "Z4")))] = 0
    itself = tokens.word.lookup(lambda word: table.index(word) if word in named else 0, np.uint8)
    codes = np.where(itself > 0, itself, codes)
    codes[tokens.disfluent] = 0
    return Labels(codes, table)


def _class_of(tag: str) -> str:
    if tag[-2:].isdigit():  # a part of "in front of" or the like
        return ""
    if tag.startswith(("NN", "NP")):
        return NAME if tag.startswith("NP") else "" if tag.startswith(("NNO", "NNB")) else NOUN
    return ADJECTIVE if tag.startswith("JJ") else VERB if tag.startswith("VV") else ""


def _is_plain(word: str) -> bool:
    return len(word) >= _SHORTEST_WORD and word[0].isalpha() and word[-1].isalnum()


def _candidates(tokens: Tokens, classes: Labels, passage: Ints) -> tuple[Ints, Ints, Labels]:
    """Each run of tokens that has one of the shapes or is an idiom: its start, length and shape."""
    opens = (tokens.boundary >= SENTENCE) | starts_run(passage)
    padding = np.zeros(_LONGEST_IDIOM, np.uint8)
    continuing = np.r_[np.where(opens, 0, classes.codes), padding]
    noun = classes.table.index(NOUN)
    idioms, idiom_lengths = _idioms(tokens, classes)
    free = np.ones(len(tokens), np.bool_)  # "up" in "give up" is no word of its own, nor is "give"
    free[tokens.idiom > 0] = classes.isin({NOUN, NAME, ADJECTIVE})[tokens.idiom > 0]
    free &= ~((tokens.idiom > 0) & tokens.sem.test(lambda tag: tag.startswith(_NO_SUBJECT)))

    firsts = [np.flatnonzero((classes.codes == code) & free) for code in range(len(classes.table))]
    found, shapes = [], listed("shape")
    for shape in shapes:
        first, *others = map(classes.table.index, shape.split())
        starts = firsts[first]
        for offset, code in enumerate(others, 1):
            starts = starts[continuing[starts + offset] == code]
        found.append(starts[continuing[starts + len(others) + 1] != noun] if others else starts)
    sizes = list(map(len, found))
    lengths = np.repeat([len(shape.split()) for shape in shapes], sizes)
    numbers = np.repeat(np.arange(len(shapes) + 1), [*sizes, len(idioms)])
    starts = np.concatenate([*found, idioms])
    return starts, np.r_[lengths, idiom_lengths], Labels(numbers, [*shapes, IDIOM])


def _idioms(tokens: Tokens, classes: Labels) -> tuple[Ints, Ints]:
    """The starts and lengths of the unbroken idioms that have a subject."""
    later = np.flatnonzero(tokens.idiom > 1)
    starts, places, counts = np.unique(
        tokens.idiom_starts(later), return_inverse=True, return_counts=True
    )
    lengths, has_content = np.zeros(len(starts), np.int64), classes[starts].isin(CLASSES)
    np.maximum.at(lengths, places, tokens.idiom[later])
    has_content[places[classes[later].isin(CLASSES)]] = True
    kept = has_content & (lengths == counts + 1) & (lengths <= _LONGEST_IDIOM)
    kept &= ~tokens.sem[starts].test(lambda tag: tag.startswith(_NO_SUBJECT))
    kept &= ~tokens.idiom_name[starts].isin(listed("empty"))
    return starts[kept], lengths[kept]


def _keys(column: Labels, starts: Ints, lengths: Ints) -> np.typing.NDArray[np.uint64]:
    """A hash of each run's labels, which does not depend on the order of the column's table."""
    hashes = hashes_of(column)
    keys = hashes[starts]
    for offset in range(1, int(lengths.max(initial=0))):
        longer = np.flatnonzero(lengths > offset)
        keys[longer] = mixed(keys[longer], hashes[starts[longer] + offset])
    return keys


def _commonest(term: Ints, variant: np.typing.NDArray[np.uint64]) -> Ints:
    """For each term in turn, the place of a use of its commonest variant."""
    _, places, counts = np.unique(mixed(variant, term), return_index=True, return_counts=True)
    places = places[np.lexsort((places, -counts, term[places]))]
    return places[starts_run(term[places])]


def _spelt(
    tokens: Tokens, classes: Labels, starts: Ints, lengths: Ints
) -> tuple[list[str], list[tuple[str, ...]]]:
    """Each run as it is written, with capitals only in names; and its content words' lemmas."""
    rows, edges = ranges(starts, lengths), offsets(lengths).tolist()
    kinds = classes[rows].tolist()
    written = zip(tokens.form[rows].tolist(), tokens.word[rows].tolist(), kinds)
    words = [form if kind == NAME or _is_acronym(form) else word for form, word, kind in written]
    gaps = np.where(tokens.gap[rows].test(bool), " ", "").tolist()
    pieces = list(map(str.__add__, gaps, words))
    lemmas = [o.lower() if k in CLASSES else "" for o, k in zip(tokens.lemma[rows].tolist(), kinds)]
    spans = list(pairwise(edges))
    wordings = ["".join(pieces[start:stop]).strip() for start, stop in spans]
    return wordings, [tuple(filter(None, lemmas[start:stop])) for start, stop in spans]


def _is_acronym(form: str) -> bool:
    return form.isupper() and len(form) <= 4
