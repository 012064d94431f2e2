"""Splits turns into tokens and sentences by CLAWS's conventions, losing no character."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter
from sys import intern
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.stages.tokeniser import chunks
from acamrit_pipeline.stages.tokeniser.slicer import Slicer
from acamrit_pipeline.text.arrays import Ints, Mask, offsets, previous, rows_of_groups
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import DOCUMENT, SENTENCE, TURN, Tokens
from acamrit_pipeline.text.tosgml import word_of

_Placed = list[tuple[str, int]]  # the tokens of a chunk, and where in it each starts


class Tokenised(NamedTuple):
    """Some turns as tokens, with all that is needed to put their source together again."""

    tokens: Tokens  # form, gap, word, and boundary up to TURN
    lengths: Ints  # tokens in each turn
    tails: Labels  # each turn's text after its last token


def tokenise(turns: Sequence[str], *, given: bool = False) -> Tokenised:
    """Tokenise turns. If `given`, spaces already part the tokens, and line breaks the sentences.

    >>> tokenise(["I don't [laughs] know."]).tokens.form.tolist()
    ['I', 'do', "n't", 'know', '.']
    """
    source = "\n".join(turns)  # no mark runs over a line break
    speech = source if given else chunks.MARK.sub(lambda mark: " " * len(mark[0]), source)
    form, starts, ends = _find_tokens(speech, _as_given if given else _as_split)

    edges = offsets(np.fromiter(map(len, turns), np.intp, len(turns)) + 1)
    firsts = np.searchsorted(starts, edges)
    lengths = np.diff(firsts).astype(np.int32)
    spoken = lengths > 0
    gap_starts = previous(ends)
    gap_starts[firsts[:-1][spoken]] = edges[:-1][spoken]
    tail_starts = edges[:-1].copy()
    tail_starts[spoken] = ends[firsts[1:][spoken] - 1]
    slicer = Slicer(source)
    gap, tails = slicer.gaps(gap_starts, starts), slicer.gaps(tail_starts, edges[1:] - 1)

    tokens = Tokens(len(form), form=form, gap=gap, word=form.map(_word_of))
    breaks = gap.test(lambda text: "\n" in text) if given else _sentence_starts(tokens)
    tokens.boundary = breaks.astype(np.uint8) * np.uint8(SENTENCE)
    tokens.boundary[firsts[:-1][spoken]] = TURN
    tokenised = Tokenised(tokens, lengths, tails)
    check_differences(tokenised, turns)
    return tokenised


def from_sentences(documents: Sequence[Sequence[Sequence[str]]]) -> Tokens:
    """Tokens as given: a list of documents, each a list of sentences, each a list of words."""
    turns = [
        "\n".join(" ".join(word.replace(" ", "_") for word in words) for words in sentences)
        for sentences in documents
    ]
    tokens = tokenise(turns, given=True).tokens
    tokens.boundary[tokens.boundary == TURN] = DOCUMENT
    return tokens


def check_differences(tokenised: Tokenised, turns: Sequence[str]) -> None:
    """The differencing check: gaps, tokens and tails, in order, must be the source exactly."""
    tokens, lengths, tails = tokenised
    examples, kinds = combine([tokens.gap, tokens.form])
    pairs = map(str.__add__, tokens.gap[examples].tolist(), tokens.form[examples].tolist())
    table = np.array([*tails.table, *pairs], object)
    pieces = table.take(np.insert(kinds + len(tails.table), offsets(lengths)[1:], tails.codes))
    if "".join(pieces.tolist()) != "".join(turns):
        raise AcamritError("the tokens do not reproduce the source text")


def _find_tokens(text: str, tokens_in: Callable[[str], _Placed]) -> tuple[Labels, Ints, Ints]:
    """Each token's form, start and end, with `tokens_in` called once for each distinct chunk."""
    chunk, chunk_starts = Slicer(text).between_spaces()
    found = list(map(tokens_in, chunk.table))
    placed = list(chain.from_iterable(found))
    forms = Labels.of(list(map(itemgetter(0), placed)))
    places = np.fromiter(map(itemgetter(1), placed), np.intp, len(placed))
    counts = np.fromiter(map(len, found), np.intp, len(found))
    owners, pieces = rows_of_groups(offsets(counts), chunk.codes)
    starts = chunk_starts.take(owners) + places.take(pieces)
    return forms[pieces], starts, starts + forms.lookup(len, np.intp).take(pieces)


def _as_given(chunk: str) -> _Placed:
    return [(chunk, 0)] if chunk else []


# Forms and words are interned, since a dictionary finds the very same string soonest.
@remembered
def _as_split(chunk: str) -> _Placed:
    return [(intern(chunk[start:end]), start) for start, end in chunks.split(chunk)]


@remembered
def _word_of(form: str) -> str:
    return intern(word_of(form))


def _sentence_starts(tokens: Tokens) -> Mask:
    """After a stop and any quotes or brackets that close on it, and after a blank line."""
    word = tokens.word
    stop = word.isin({".", "!", "?"})
    closer = stop | (word.isin({'"', "'", ")"}) & tokens.gap.isin({""}))
    may_stop = word.isin({"...", *chunks.FORMS["abbreviation"]})
    capital = tokens.form.test(lambda form: form[0].isupper() and form != "I")
    stops_so_far = np.cumsum(stop, dtype=np.int32)
    openers = np.flatnonzero(~closer)
    starts: Mask = tokens.gap.test(lambda gap: "\n\n" in gap) | (previous(may_stop) & capital)
    starts[openers[1:]] |= np.diff(stops_so_far[openers]) > 0
    return starts
