"""Knows the words of hidden passages when a table quotes them as the context of something else."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from acamrit_pipeline.text.arrays import Mask, mask_of
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.export.privacy.masking import Span
from acamrit_tui.export.privacy.words import WORD
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden

HIDDEN = "hidden"
_RUN = 4  # words in a row that place a text in the transcript


class HiddenText:
    """A project's hidden passages, as the runs of words that they and their edges hold."""

    def __init__(self, corpus: Corpus) -> None:
        self._tokens, passages = corpus.text.tokens, hidden(corpus)
        self.count = len(passages)
        rows = passages.rows()
        self.is_hidden: Mask = mask_of(rows, len(self._tokens))
        self._is_on_show: dict[str, bool] = {}

    @cached_property
    def _runs(self) -> dict[tuple[str, ...], list[bool]]:
        """Each run of up to `_RUN` words that touches a passage, and which of them are hidden."""
        excerpt = Excerpt.around(self._tokens, self.is_hidden)
        found = list(WORD.finditer(excerpt.text))
        places = excerpt.stops.searchsorted([word.start() for word in found], "right")
        flags = self.is_hidden[excerpt.rows[places]].tolist()
        keys = [word[0].lower() for word in found]
        runs: dict[tuple[str, ...], list[bool]] = {}
        for size in range(1, _RUN + 1):
            for start in range(len(keys) - size + 1):
                if any(own := flags[start : start + size]):
                    run = tuple(keys[start : start + size])
                    runs[run] = [a or b for a, b in zip(own, runs.get(run, own))]
        return runs

    @cached_property
    def _shown_words(self) -> set[str]:
        columns = (self._tokens.word, self._tokens.lemma)
        return {w.lower() for column in columns for w in column[~self.is_hidden].compact().table}

    @cached_property
    def _shown_text(self) -> str:
        text = Excerpt.of(self._tokens, np.flatnonzero(~self.is_hidden)).text
        return f" {' '.join(WORD.findall(text.lower()))} "

    def _is_said_elsewhere(self, keys: list[str]) -> bool:
        phrase = f" {' '.join(keys)} "
        if phrase not in self._is_on_show:
            self._is_on_show[phrase] = phrase in self._shown_text
        return self._is_on_show[phrase]

    def spans(self, text: str, *, is_quote: bool) -> list[Span]:
        """The hidden words in a text. Fewer than `_RUN` words count only if they are a quote."""
        if not self.count or text.lower() in self._shown_words:
            return []
        found = list(WORD.finditer(text))
        keys = [word[0].lower() for word in found]
        size = min(_RUN, len(keys)) if is_quote else _RUN
        matches = [
            self._runs.get(tuple(keys[at : at + size])) for at in range(len(keys) - size + 1)
        ]
        spans, first = [], 0
        for at, flags in enumerate([*matches, None]):
            if flags:
                continue
            if at > first and not self._is_said_elsewhere(keys[first : at + size - 1]):
                runs = enumerate(matches[first:at], first)
                own = [n + step for n, run in runs for step, flag in enumerate(run or ()) if flag]
                spans.append(_with_marks(text, found[min(own)].start(), found[max(own)].end()))
            first = at + 1
        return spans


def _with_marks(text: str, start: int, stop: int) -> Span:
    """A span that takes in the brackets of a transcriber's mark at either end."""
    start -= text[start - 1 : start] == "["
    return Span(start, stop + (text[stop : stop + 1] == "]"), HIDDEN)
