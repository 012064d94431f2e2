"""Marks the opinions of each sentence, and gives it a tone."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.opinions.features import KINDS, listings
from acamrit_pipeline.text.arrays import previous
from acamrit_pipeline.text.tables import OPINION_SUBJECT, SENTENCE, Tokens

_CLASSES = {"adjective": "J", "feeling": "JV", "adverb": "", "verb": "V", "effect": "V"}
_REACH = 6


def find(tokens: Tokens) -> None:
    """Assign opinion, opinion_link and tone."""
    listed, sentence = listings(), tokens.numbers(SENTENCE)
    as_written, by_lemma = (
        column.lookup(lambda word: listed.get(word, 0), np.int8)
        for column in (tokens.word, tokens.lemma)
    )
    listing = np.where(as_written, as_written, by_lemma)
    letter = tokens.pos.map(lambda tag: tag[:1])
    asks = np.isin(sentence, sentence[tokens.word.isin({"?", "if"})])
    is_noun = (letter.isin({"N"}) | tokens.word.isin({"it", "they"})) & (listing == 0)
    nouns = np.flatnonzero(is_noun & ~np.roll(is_noun, -1))
    is_capital = tokens.form.test(str.istitle) & (tokens.boundary < SENTENCE)
    is_excess = previous(tokens.word.isin({"too"})) & letter.isin({"J"})
    skipped = asks | tokens.disfluent | is_capital | ((tokens.idiom > 0) & (tokens.phrase == 0))
    skipped |= tokens.sem.isin({"Z4"})
    opinion, link = np.zeros(len(tokens), np.int8), np.zeros(len(tokens), np.int16)
    for row in np.flatnonzero(((listing > 0) | is_excess) & ~skipped).tolist():
        number, is_blame = divmod(int(listing[row]) - 1, 2)
        kind = "adjective" if is_excess[row] else KINDS[number]
        if letter.at(row) not in _CLASSES.get(kind, "N"):
            continue
        opinion[row] = -1 if (is_blame or is_excess[row]) != tokens.negated[row] else 1
        looks_ahead = kind in ("verb", "feeling") or (kind == "adjective" and tokens.phrase[row])
        near = nouns[slice(*nouns.searchsorted([row - _REACH, row + _REACH]))]
        near = near[sentence[near] == sentence[row]]
        near = near[near > row] if looks_ahead else near[near < row][::-1]
        if len(near):
            opinion[near[0]] = OPINION_SUBJECT * opinion[row]
            link[row], link[near[0]] = near[0] - row, row - near[0]
    tokens.opinion, tokens.opinion_link = opinion, link
    starts = tokens.starts(SENTENCE)
    tokens.tone = np.zeros(len(tokens), np.int8)
    tokens.tone[starts] = 100 * np.tanh(np.bincount(sentence, opinion * (np.abs(opinion) == 1)))
