"""Finds the words, idioms and short phrases that say what passages are about."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.text.arrays import (
    Floats,
    Ints,
    Mask,
    distinct_counts,
    mask_of,
    offsets,
    pair_keys,
    previous,
    ranges,
    split_keys,
    starts_run,
)
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import OPINION_WORDS, SENTENCE, Tokens
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.corpus.wording import Hashes, mixed
from acamrit_tui.semstat.passages.themes.lexicon import empty_words, listed

NOUN, NAME, ADJECTIVE, VERB = CLASSES = ("N", "P", "J", "V")
IDIOM = "idiom"  # as a shape
_LONGEST_IDIOM = 5
_SHORTEST_WORD, _LONGEST_ACRONYM = 2, 4
_SPELT_OUT = re.compile(
    r"(?<![a-z])(?:[a-z]_)+(?:[a-z](?![a-z]))?"
)  # as in "l_c_d_" and "x_schema"
_MOST_TERMS = 10_000
_MOSTLY = 0.55
_NUMBERS = ("MC", "MC1", "NNO")
_MARKER = "Z4"  # the semantic field of "you know" and the like
_VERDICTS = ("A5.1", "A5.3", "A12-", "E4.2")  # good or bad, a fault, a problem, contentment
_NO_SUBJECT = ("Z4", "Z5", "Z6", "Z7", "Z8", "A13", "A14", "A7", "N", "T1")  # of an idiom


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of some passages. All the inflections of a word or phrase are one term."""

    used: sparse.csr_array  # 1 where a passage (a row) has a term (a column)
    people: Ints  # how many use each
    wordings: list[str]  # each as it is most often written
    lemmas: list[tuple[str, ...]]  # its words' dictionary forms, less any grammar words
    meanings: Floats  # its vector
    shapes: Labels  # as in the lexicon
    is_fragment: Mask  # it is mostly negated, or inside one longer term, as "sore" in "sore throat"
    is_verdict: Mask  # it mostly says no more than that something is good or bad
    takes_side: Mask  # its first word is mostly one of opinion, as in "quick response"
    is_place: Mask  # it is mostly the name of one
    is_title: Mask  # it is written with capitals, as "Star Wars" is

    def __len__(self) -> int:
        return len(self.wordings)


def terms_of(tokens: Tokens, passage: Ints, person: Ints, fewest_people: int) -> Terms:
    """`passage` is each token's, in order, and `person` is each passage's."""
    classes = _classes(tokens)
    starts, lengths, shapes = _candidates(tokens, classes, passage)
    _, term = np.unique(_keys(tokens.lemma.map(str.lower), starts, lengths), return_inverse=True)
    people = distinct_counts(term, person[passage[starts]])

    first_use = np.full(len(people), np.iinfo(np.int64).max)
    np.minimum.at(first_use, term, pair_keys(starts, lengths))
    is_word = mask_of(term[lengths == 1], len(people))
    common = np.flatnonzero(is_word | ((people >= fewest_people) & (np.bincount(term) > 1)))
    common = common[np.lexsort((first_use[common], -people[common]))[:_MOST_TERMS]]
    number = np.full(len(people), -1)
    number[common] = np.arange(len(common))
    kept = number[term] >= 0
    term, starts, lengths, shapes = number[term[kept]], starts[kept], lengths[kept], shapes[kept]

    cells = np.ones(len(term), np.bool_), (passage[starts], term)
    used = sparse.csr_array(cells, shape=(len(person), len(common))).astype(np.float32)
    variants = mixed(_keys(tokens.form, starts, lengths), shapes.codes)
    usual = _commonest(term, variants, tokens.boundary[starts] < SENTENCE)
    rows, sizes = ranges(starts[usual], lengths[usual]), lengths[usual]
    wordings, lemmas = _spelt(tokens.take(rows), classes[rows], sizes)
    meanings = vectors.shipped().of_runs(tokens.word[rows], sizes)

    def mostly(of_each_use: Mask) -> Mask:
        return np.bincount(term, of_each_use) > _MOSTLY * np.bincount(term)

    is_fragment = _fragments(term, starts, lengths) | mostly(tokens.negated[starts])
    is_fragment |= mostly((tokens.idiom[starts] > 0) & (lengths == 1))
    is_fragment |= mostly(tokens.pos[starts - 1].isin(_NUMBERS))  # "two person room", "hertz"
    judges = tokens.sem.test(lambda tag: tag.startswith(_VERDICTS))
    return Terms(
        used=used,
        people=people[common],
        wordings=wordings,
        lemmas=lemmas,
        meanings=meanings,
        shapes=shapes[usual],
        is_fragment=is_fragment,
        is_verdict=mostly(judges[starts] | judges[starts + lengths - 1]),
        takes_side=mostly(np.abs(tokens.opinion[starts]) == OPINION_WORDS),
        is_place=mostly(tokens.name[starts].isin({"place"})),
        is_title=np.array([own.split()[-1].istitle() for own in wordings], np.bool_),
    )


def _fragments(term: Ints, starts: Ints, lengths: Ints) -> Mask:
    """For each term, whether one longer term starts or ends with it in most of its uses."""
    uses = np.bincount(term)
    inside = np.zeros(len(uses), np.int64)
    for length in range(1, int(lengths.max(initial=0))):
        term_at = np.full(starts.max() + _LONGEST_IDIOM, -1)
        term_at[starts[lengths == length]] = term[lengths == length]
        longer = np.flatnonzero(lengths > length)
        for edge in (starts[longer], starts[longer] + lengths[longer] - length):
            nested = term_at[edge] >= 0
            pairs = pair_keys(term_at[edge[nested]], term[longer[nested]])
            pairs, counts = np.unique(pairs, return_counts=True)
            np.maximum.at(inside, split_keys(pairs)[0], counts)
    return inside > _MOSTLY * uses


def _classes(tokens: Tokens) -> Labels:
    """Each token's class, or the word itself if a shape names it, or else nothing."""
    empty = empty_words()
    named = {part for shape in listed("shape") for part in shape.split()} - {*CLASSES}
    table = ["", *CLASSES, *sorted(named)]
    codes = tokens.pos.lookup(lambda tag: table.index(_class_of(tag)), np.uint8)
    codes[~tokens.word.test(lambda word: _is_plain(word) and word not in empty)] = 0
    codes[tokens.lemma.isin(empty) | tokens.name.isin({"person"}) | tokens.sem.isin({_MARKER})] = 0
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
    return len(word) >= _SHORTEST_WORD and word[0].isalpha() and word[-1] not in "-'"


def _candidates(tokens: Tokens, classes: Labels, passage: Ints) -> tuple[Ints, Ints, Labels]:
    """Each run of tokens that has one of the shapes or is an idiom: its start, length and shape."""
    opens = (tokens.boundary >= SENTENCE) | starts_run(passage)
    padding = np.zeros(_LONGEST_IDIOM, np.uint8)
    continuing = np.r_[np.where(opens, 0, classes.codes), padding]
    noun = classes.table.index(NOUN)
    idioms, idiom_lengths = _idioms(tokens, classes)
    has_shape = np.zeros(len(idioms), np.bool_)
    free = np.ones(len(tokens), np.bool_)  # "up" in "give up" is no word of its own, nor is "give"
    free[tokens.idiom > 0] = classes.isin({NOUN, NAME, ADJECTIVE})[tokens.idiom > 0]
    is_compound = (classes.codes == noun) & (continuing[1 : len(tokens) + 1] == noun)
    has_subject = is_compound | ~tokens.sem.test(lambda tag: tag.startswith(_NO_SUBJECT))
    free &= (tokens.idiom == 0) | has_subject  # "waiting time" has one, and "last time" has not

    is_title = tokens.form.test(str.istitle) & ~opens
    is_midway = (tokens.idiom > 1) | (is_title & previous(is_title & classes.isin(CLASSES)))

    firsts = [np.flatnonzero((classes.codes == code) & free) for code in range(len(classes.table))]
    found, shapes = [], listed("shape")
    for shape in shapes:
        first, *others = map(classes.table.index, shape.split())
        starts = firsts[first]
        for offset, code in enumerate(others, 1):
            starts = starts[continuing[starts + offset] == code]
        if others:  # a phrase runs to the end of its nouns, and starts inside no name or idiom
            starts = starts[(continuing[starts + len(others) + 1] != noun) & ~is_midway[starts]]
            starts = starts[tokens.lemma.codes[starts] != tokens.lemma.codes[starts + 1]]
            has_shape |= mask_of(starts, len(tokens))[idioms] & (idiom_lengths == len(others) + 1)
        found.append(starts)
    idioms, idiom_lengths = idioms[~has_shape], idiom_lengths[~has_shape]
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


def _keys(column: Labels, starts: Ints, lengths: Ints) -> Hashes:
    """A hash of each run's labels."""
    keys = mixed(np.ones(len(starts), np.uint64), column.codes[starts])
    for offset in range(1, int(lengths.max(initial=0))):
        longer = np.flatnonzero(lengths > offset)
        keys[longer] = mixed(keys[longer], column.codes[starts[longer] + offset])
    return keys


def _commonest(term: Ints, variant: Hashes, is_inside: Mask) -> Ints:
    """For each term in turn, the place of a use of its commonest variant.

    One inside a sentence comes first, since its capitals are its own.
    """
    keys = mixed(mixed(variant, term), is_inside.view(np.uint8))
    _, places, counts = np.unique(keys, return_index=True, return_counts=True)
    places = places[np.lexsort((places, -counts, ~is_inside[places], term[places]))]
    return places[starts_run(term[places])]


def _spelt(
    tokens: Tokens, classes: Labels, lengths: Ints
) -> tuple[list[str], list[tuple[str, ...]]]:
    """Each of some runs of tokens as it is shown, and the lemmas of its content words."""
    kinds, spans = classes.tolist(), list(pairwise(offsets(lengths).tolist()))
    has_capital = tokens.form.test(str.istitle)
    is_title = has_capital & (tokens.boundary < SENTENCE)
    is_title |= has_capital & np.repeat(has_capital[lengths.cumsum() - 1] & (lengths > 1), lengths)
    is_name = classes.isin({NAME}) | is_title
    words = map(_shown, tokens.form.tolist(), tokens.word.tolist(), is_name.tolist())
    pieces = [" " + word if gap else word for gap, word in zip(tokens.gap.tolist(), words)]
    lemmas = [o.lower() if kind in CLASSES else "" for o, kind in zip(tokens.lemma.tolist(), kinds)]
    wordings = ["".join(pieces[start:stop]).strip() for start, stop in spans]
    return wordings, [tuple(filter(None, lemmas[start:stop])) for start, stop in spans]


def _shown(form: str, word: str, is_name: bool) -> str:
    """A word in lower case, but for a name or an acronym.

    >>> [_shown(*own) for own in [("Bus", "bus", False), ("x_schema", "x_schema", False)]]
    ['bus', 'X-schema']
    """
    if _SPELT_OUT.search(word):
        spelt = _SPELT_OUT.sub(lambda letters: letters[0].replace("_", "").upper(), word)
        return re.sub("(?<=[A-Z])(?=[a-z]{2})", "-", spelt)
    form = word if form == word else normalise(form)
    return form if is_name or (form.isupper() and len(form) <= _LONGEST_ACRONYM) else word
