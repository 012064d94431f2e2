"""A few words of each semantic field, to say what it means in one project."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import (
    Ints,
    distinct,
    distinct_counts,
    gather,
    pair_keys,
    ranges,
    split_keys,
)
from acamrit_tui.semstat.corpus import parts
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.encoders import Sem
from acamrit_tui.semstat.counting.notation import Depth

SHOWN = 3
_SAMPLE_TOKENS = 100_000
_ENOUGH_USES = 10  # of a tag in the sample; a rarer one is read wherever it is


def field_words(corpus: Corpus, scope: Scope, depth: Depth) -> dict[str, list[str]]:
    """For each row of a profile, the lemmas and idioms that most people use."""
    key = "field words", scope, depth
    return corpus.cached(key, lambda: _commonest(corpus, scope, depth), decisions=parts.SHAPED_BY)


def _commonest(corpus: Corpus, scope: Scope, depth: Depth) -> dict[str, list[str]]:
    text, tokens, rows = corpus.text, corpus.text.tokens, _sample(corpus, scope)
    fields = Sem(tokens, depth)
    codes = fields.codes(rows)
    rows, codes = rows[codes > 0], codes[codes > 0]
    lemmas = len(tokens.lemma.table)  # an idiom's number comes after all of theirs
    idioms = tokens.idiom_name.codes[rows].astype(np.int64) + lemmas
    terms = np.where(tokens.idiom[rows] == 1, idioms, tokens.lemma.codes[rows])
    pairs, kinds, uses = np.unique(pair_keys(codes, terms), return_inverse=True, return_counts=True)
    persons = corpus.people.of_speaker[text.turn_speakers[text.turn_of(rows)]]
    people = distinct_counts(kinds, persons)
    codes, terms = split_keys(pairs[np.lexsort((-uses, -people, split_keys(pairs)[0]))])
    is_shown = np.arange(len(codes)) - codes.searchsorted(codes) < SHOWN
    found: dict[str, list[str]] = {}
    for field, term in zip(fields.names(codes[is_shown]), terms[is_shown].tolist()):
        word = tokens.lemma.table[term] if term < lemmas else tokens.idiom_name.table[term - lemmas]
        found.setdefault(field, []).append(word)
    return found


def _sample(corpus: Corpus, scope: Scope) -> Ints:
    """A scope's tokens or, of a large one, some turns and every use of the tags that they lack."""
    text, tokens = corpus.text, corpus.text.tokens
    turns = np.flatnonzero(scope.of_turns(corpus, np.arange(len(text.turns))))
    step = int(text.turns.length[turns].sum()) // _SAMPLE_TOKENS + 1
    rows = ranges(text.turn_starts[turns[::step]], text.turns.length[turns[::step]])
    if step > 1:
        rows, negated = rows[: 2 * _SAMPLE_TOKENS], np.flatnonzero(tokens.negated)
        is_rare = tokens.sem[rows].counts() < _ENOUGH_USES
        is_rare_negated = tokens.sem[rows[tokens.negated[rows]]].counts() < _ENOUGH_USES
        more = np.flatnonzero(gather(is_rare, tokens.sem.codes))
        rows = distinct(rows, more, negated[is_rare_negated[tokens.sem.codes[negated]]])
    return scope.keep(corpus, Hits.of_tokens(rows)).starts
