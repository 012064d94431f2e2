"""Splits turns into tokens and sentences by CLAWS's conventions, losing no character."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.stages.tokeniser import chunks
from acamrit_pipeline.text.arrays import Ints, Mask, offsets, previous, ranges
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import DOCUMENT, SENTENCE, TURN, Tokens
from acamrit_pipeline.text.tosgml import word_of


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
    form, starts, ends = _find_tokens(speech, chunks.whole if given else chunks.split)

    edges = offsets([len(turn) + 1 for turn in turns])
    firsts = np.searchsorted(starts, edges)
    lengths = np.diff(firsts).astype(np.int32)
    spoken = lengths > 0
    gap_starts = previous(ends)
    gap_starts[firsts[:-1][spoken]] = edges[:-1][spoken]
    tail_starts = edges[:-1].copy()
    tail_starts[spoken] = ends[firsts[1:][spoken] - 1]
    gap, tails = _slices(source, gap_starts, starts), _slices(source, tail_starts, edges[1:] - 1)

    tokens = Tokens(len(form), form=form, gap=gap, word=form.map(word_of))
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


def _find_tokens(text: str, split: Callable[[str], list[chunks.Span]]) -> tuple[Labels, Ints, Ints]:
    """Each token's form, start and end, with `split` called once for each distinct chunk."""
    chunk = Labels.of(text.replace("\n", " ").split(" "))
    spans = list(map(split, chunk.table))
    forms = Labels.of([c[start:end] for c, own in zip(chunk.table, spans) for start, end in own])
    places = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64).reshape(-1, 2)
    counts = np.fromiter(map(len, spans), np.int64)
    pieces = ranges(offsets(counts)[chunk.codes], counts[chunk.codes])
    base = np.repeat(offsets(chunk.lookup(len, np.int64) + 1)[:-1], counts[chunk.codes])
    return forms[pieces], base + places[pieces, 0], base + places[pieces, 1]


def _slices(text: str, starts: Ints, ends: Ints) -> Labels:
    """`text[start:end]` for each pair. Nearly all are empty or one space, and cost no Python."""
    points = np.frombuffer((text + " ").encode("utf-32-le", "surrogatepass"), "<u4")
    space = (ends - starts == 1) & (points[starts] == ord(" "))
    slices = Labels(space.astype(np.int32), ["", " "])
    others = np.flatnonzero((ends > starts) & ~space)
    edges = zip(starts[others].tolist(), ends[others].tolist())
    slices.assign(others, Labels.of([text[start:end] for start, end in edges]))
    return slices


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
