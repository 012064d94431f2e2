"""Cuts a sheet into stretches that fit the encoder, and lays a batch of them out as tensors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from acamrit_pipeline.text.arrays import Ints, Mask, offsets, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, SENTENCE, is_word
from tools.train.teacher import sheet
from tools.train.teacher.sheet import Sheet

PIECES, LOOK_BACK = 446, 150  # word pieces in a window, and those of them that are only context
_PIECES_A_WORD = 4
_NO_PIECE = -1
_HIDDEN_SHARE = 0.3  # of the words with one sense, where nothing else is being learnt
_COLUMNS = ("tag", "upos", "relation", "sense", "sense_source", "naming", "entity", "second_entity")

Batch = dict[str, Tensor]  # `pieces` and `is_piece` have a column a piece, and the rest one a word


class Window(NamedTuple):
    """Some rows of one document, and how they are to be shown."""

    rows: Ints
    in_lower_case: bool = False
    hidden: Mask | bool = False


class Windows:
    """A sheet, with its words cut into the encoder's pieces."""

    def __init__(self, text: Sheet, tokenizer: Any) -> None:
        self.text, self._tokenizer = text, tokenizer
        forms = Labels.of(sheet.as_strings(text["forms"]))
        self._forms, self._is_word = forms.codes, forms.test(is_word)
        self._pieces = [self._cut(forms.table), self._cut([form.lower() for form in forms.table])]
        self._sentence = np.cumsum(text["boundary"] >= SENTENCE)
        self._starts = np.append(np.flatnonzero(text["boundary"] >= SENTENCE), len(forms))
        self._documents = np.append(np.flatnonzero(text["boundary"] == DOCUMENT), len(forms))
        sizes = (self._pieces[0] != _NO_PIECE).sum(axis=1)[self._forms]
        self._before = offsets(sizes + (text["boundary"] >= SENTENCE))

    def _cut(self, forms: list[str]) -> Ints:
        """Each form's first pieces and its last, after a column for the break before a sentence."""
        table = np.full((len(forms), 1 + _PIECES_A_WORD), _NO_PIECE)
        spaced = self._tokenizer([f" {form}" for form in forms], add_special_tokens=False)
        for row, pieces in zip(table, spaced["input_ids"]):
            kept = pieces[:-1][: _PIECES_A_WORD - 1] + pieces[-1:] or [self._tokenizer.unk_token_id]
            row[1 : 1 + len(kept)] = kept
        return table

    def span_of(self, corpus: str) -> range:
        number = sheet.as_strings(self.text["corpora"]).index(corpus)
        start, stop = np.searchsorted(self.text["corpus"], np.array([number, number + 1], np.uint8))
        return range(start, stop)

    def _document(self, row: int) -> tuple[int, int]:
        after = np.searchsorted(self._documents, row, "right")
        return self._documents[after - 1], self._documents[after]

    def _from(self, start: int, least: int) -> int:
        """Where a window stops: after its last whole sentence, if that is beyond `least`."""
        furthest = np.searchsorted(self._before, self._before[start] + PIECES, "right") - 1
        furthest = min(furthest, self._document(start)[1])
        whole = self._starts[np.searchsorted(self._starts, furthest, "right") - 1]
        return int(whole if whole > least else furthest)

    def _looking_back(self, row: int) -> int:
        earliest = np.searchsorted(self._before, self._before[row] - LOOK_BACK)
        start = self._starts[np.searchsorted(self._starts, earliest)]
        return int(min(row, max(start, self._document(row)[0])))

    def covering(self, span: range) -> Iterator[tuple[Window, int]]:
        """Windows that overlap, each with the first of its rows that no earlier one had."""
        done = span.start
        while done < span.stop:
            start = self._looking_back(done)
            stop = self._from(start, done)
            yield Window(np.arange(start, stop)), done
            done = stop

    def labelled_rows(self, corpus: str) -> Ints:
        span = self.span_of(corpus)
        columns = (self.text[name][span.start : span.stop] for name in _COLUMNS)
        return span.start + np.flatnonzero(np.logical_or.reduce([own > 0 for own in columns]))

    def sample(self, near: Ints, random: np.random.Generator) -> Window:
        """A window round one of some rows. Some lose their capitals or punctuation."""
        start = self._looking_back(int(random.choice(near)))
        rows, style = np.arange(start, self._from(start, start)), random.random()
        if 0.05 < style < 0.27 and self._is_word[rows].any():
            rows = rows[self._is_word[rows]]
        hidden = self.text["sense_source"][rows] == sheet.ONLY_SENSE
        hidden &= random.random(len(rows)) < _HIDDEN_SHARE
        has_other_labels = self.text["relation"][rows].any() or self.text["naming"][rows].any()
        return Window(rows, style < 0.2, hidden & (not has_other_labels))

    def batch(self, windows: Sequence[Window], device: str) -> Batch:
        laid_out = [self._lay_out(window) for window in windows]
        batch = {}
        for name in laid_out[0]:
            width = max(len(own[name]) for own in laid_out)
            padded = np.zeros((len(windows), width + -width % 16), np.int64)
            for row, own in zip(padded, laid_out):
                row[: len(own[name])] = own[name]
            batch[name] = torch.from_numpy(padded).to(device, non_blocking=True)
        return batch

    def _lay_out(self, window: Window) -> dict[str, Ints]:
        rows, tokenizer = window.rows, self._tokenizer
        table = self._pieces[window.in_lower_case][self._forms[rows]]
        table[np.flatnonzero(window.hidden), 1:] = _NO_PIECE
        table[np.flatnonzero(window.hidden), 1] = tokenizer.mask_token_id
        opens = starts_run(self._sentence[rows])
        table[opens, 0] = tokenizer.sep_token_id
        table[0, 0] = tokenizer.cls_token_id
        edges = offsets((table != _NO_PIECE).sum(axis=1))
        pieces = np.append(table[table != _NO_PIECE], tokenizer.sep_token_id)
        heads = rows + self.text["head"][rows]
        places = np.searchsorted(rows, heads).clip(max=len(rows) - 1)
        return {
            "pieces": pieces,
            "is_piece": np.ones_like(pieces),
            "first": edges[:-1] + opens,
            "last": edges[1:] - 1,
            "sentence": np.cumsum(opens),
            "head": places,
            "has_head": (rows[places] == heads) & (self.text["relation"][rows] > 0),
            **{name: self.text[name][rows] for name in _COLUMNS},
        }
