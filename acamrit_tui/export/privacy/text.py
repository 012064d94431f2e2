"""The part of the gate that puts stand-ins in place of what is masked or hidden in a text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from acamrit_pipeline.text.arrays import Ints, offsets, starts_run
from acamrit_tui.export.privacy.excerpts import REACH, Excerpt
from acamrit_tui.export.privacy.hidden import HIDDEN, HiddenText
from acamrit_tui.export.privacy.masking import Span
from acamrit_tui.semstat.corpus.corpus import Corpus

_KEPT_TEXTS = 1 << 18


@dataclass(frozen=True)
class Stretch:
    """Some tokens as they are exported, with a line break between turns.

    Token `n` of them is `text[starts[n]:stops[n]]`, in characters. Each token of a masked name or
    hidden passage has the whole of its stand-in.
    """

    text: str
    starts: Ints
    stops: Ints


class TextGate:
    """The gate's treatment of text. It cuts hidden passages, and whatever `_spans` finds."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._hidden = corpus, HiddenText(corpus)
        self._masked = lru_cache(_KEPT_TEXTS)(self._mask)

    def text(self, text: str) -> str:
        """What someone said or wrote: a quote, an item of a word list, an analyst's note."""
        return self._masked(text, False)

    def label(self, text: str) -> str:
        """A heading, or the name of a category or theme, in which a capital shows no name."""
        return self._masked(text, True)

    def parts(self, texts: Sequence[str]) -> list[str]:
        """The parts of one quote, such as a concordance's line. A name may run across them."""
        whole, edges = "".join(texts), offsets([*map(len, texts)])
        spans = self._spans_with_hidden(whole, False)
        if not spans:
            return list(texts)
        text, _, stops = _replaced(whole, spans, edges, edges)
        return [text[start:stop] for start, stop in zip([0, *stops[1:-1]], stops[1:])]

    def stretch(self, start: int, stop: int) -> Stretch:
        """The tokens of `corpus.text` from `start` up to `stop`: a passage, a turn or a file."""
        tokens = self.corpus.text.tokens
        rows = np.arange(max(start - REACH, 0), min(stop + REACH, len(tokens)))
        excerpt, own = Excerpt.of(tokens, rows), slice(start - rows[0], stop - rows[0])
        is_hidden = self._hidden.is_hidden[rows]
        firsts = np.flatnonzero(starts_run(is_hidden))
        hidden = [
            Span(int(excerpt.starts[first]), int(excerpt.stops[last - 1]), HIDDEN)
            for first, last in zip(firsts, [*firsts[1:], len(rows)])
            if is_hidden[first]
        ]
        spans = _overlaid(hidden, self._spans(excerpt.text, False))
        text, starts, stops = _replaced(
            excerpt.text, spans, excerpt.starts[own], excerpt.stops[own]
        )
        if not len(starts):
            return Stretch("", starts, stops)
        return Stretch(text[starts[0] : stops[-1]], starts - starts[0], stops - starts[0])

    def _spans(self, text: str, is_label: bool) -> list[Span]:
        return []

    def _spans_with_hidden(self, text: str, is_label: bool) -> list[Span]:
        hidden = self._hidden.spans(text, is_quote=not is_label)
        return _overlaid(hidden, self._spans(text, is_label))

    def _mask(self, text: str, is_label: bool) -> str:
        spans = self._spans_with_hidden(text, is_label)
        return _spliced(text, spans) if spans else text


def _overlaid(over: list[Span], under: list[Span]) -> list[Span]:
    """Two lists of spans as one. Where spans overlap, the first is stretched to cover both."""
    if not over:
        return under
    merged: list[Span] = []
    for span in sorted([*over, *under]):
        if merged and span.start < merged[-1].stop:
            kind = HIDDEN if HIDDEN in (span.kind, merged[-1].kind) else span.kind
            merged[-1] = Span(merged[-1].start, max(span.stop, merged[-1].stop), kind)
        else:
            merged.append(span)
    return merged


def _spliced(text: str, spans: list[Span]) -> str:
    pieces, done = [], 0
    for span in spans:
        pieces += [text[done : span.start], span.stand_in]
        done = span.stop
    return "".join(pieces) + text[done:]


def _replaced(text: str, spans: list[Span], starts: Ints, stops: Ints) -> tuple[str, Ints, Ints]:
    """A text with its spans replaced, and where some stretches of it then start and stop."""
    if not spans:
        return text, starts, stops
    lows, highs = np.array([span[:2] for span in spans]).T
    growth = offsets([len(span.stand_in) - (span.stop - span.start) for span in spans])
    before = highs.searchsorted(starts, "right")  # the spans that are wholly before each start
    starts = np.minimum(starts, np.r_[lows, len(text)][before]) + growth[before]
    begun = lows.searchsorted(stops)  # the spans that begin before each stop
    stops = np.maximum(stops, np.r_[0, highs][begun]) + growth[begun]
    return _spliced(text, spans), starts, stops
