"""Turns the selections of imported texts into decisions on the tagged text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.export.exchange.alignment import Alignment
from acamrit_tui.export.exchange.model import QUOTE_NAME, Exchanged, Memo, Selection, Source
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, CODE, QUOTE, Decision, in_force
from acamrit_tui.semstat.passages.coding import MAX_NOTE

_NO_WORDS = "codings of no spoken words, but only of a label, a header or a [mark]"
_NO_PASSAGE = "codings that are only on an interviewer's, a listener's or hidden words"


class Placed(NamedTuple):
    """A selection, and its tokens from `start` up to `stop`."""

    selection: Selection
    start: int
    stop: int


class Placer:
    """A maker of an import's `decisions`. What the project has decided already is left alone."""

    def __init__(self, corpus: Corpus, project: Exchanged, categories: Mapping[str, str]) -> None:
        self._corpus, self._project, self._categories = corpus, project, categories
        self._coding = coding_of(corpus)
        self._passages = self._coding.passages
        self._starts = self._passages.starts.astype(np.int64)  # or each search would convert it
        self._stops = self._passages.stops.astype(np.int64)
        self._edges = corpus.text.first_rows("tokens")
        self._documents = {name: n for n, name in enumerate(corpus.text.documents.name.tolist())}
        self._sentences = np.r_[corpus.text.tokens.starts(SENTENCE), len(corpus.text.tokens)]
        standing = [in_force(corpus, kind) for kind in (BOUNDS, CODE, QUOTE)]
        self._decided = distinct(*(own.starts for own in standing))
        self._quoted = set(zip(standing[-1].starts.tolist(), standing[-1].stops.tolist()))
        self._settled: dict[tuple[str, bool], set[int]] = {}
        self._notes: dict[tuple[str, int, int, str], dict[str, None]] = defaultdict(dict)
        self.codings = self.repeats = 0  # those that are taken, and those that were here already

    @property
    def decisions(self) -> list[Decision]:
        return [
            Decision(*key, note="\n".join(filter(None, notes))[:MAX_NOTE])
            for key, notes in self._notes.items()
        ]

    def add(self, source: Source, file: str, is_imported: bool) -> None:
        """Place a source's selections in the file that has its words."""
        document = self._documents[file]
        first, end = self._edges[document : document + 2].tolist()
        placed = list(self._placed(source, np.arange(first, end)))
        is_untouched = self._decided.searchsorted(first) == self._decided.searchsorted(end)
        is_fresh = is_imported and is_untouched
        coded = [own for own in placed if own.selection.codings]
        if not self._project.is_ours:
            coded = [*map(self._widened, coded)]
        if is_fresh and coded:
            self._shape_passages(coded)
        for own in coded:
            self._code(own, source, is_fresh)
        for selection, start, stop in placed:
            if self._is_quote(selection) and (start, stop) not in self._quoted:
                self._notes[QUOTE, start, stop, ""][selection.note] = None

    def _is_quote(self, selection: Selection) -> bool:
        return selection.name == QUOTE_NAME and not selection.codings

    def _placed(self, source: Source, rows: Ints) -> Iterator[Placed]:
        wanted = [own for own in source.selections if own.codings or self._is_quote(own)]
        for own in source.selections:
            if not own.codings and not self._is_quote(own):
                self._keep_note(source, own, own.note)
        if not wanted:
            return
        excerpt = Excerpt.of(self._corpus.text.tokens, rows)
        alignment = Alignment(source.text, excerpt.text)
        for own in wanted:
            span = alignment.span(own.start, own.stop)
            if span and len(tokens := excerpt.rows_in(*span)):
                yield Placed(own, int(tokens[0]), int(tokens[-1]) + 1)
            else:
                self._lose(source, own, _NO_WORDS)

    def _widened(self, placed: Placed) -> Placed:
        """The whole sentences that a selection touches."""
        first = self._sentences.searchsorted(placed.start, "right") - 1
        start, stop = self._sentences[[first, self._sentences.searchsorted(placed.stop)]].tolist()
        return Placed(placed.selection, start, stop)

    def _shape_passages(self, coded: list[Placed]) -> None:
        """Our own selections were passages, and are again. Others' edges cut the passages here."""
        starts, stops = self._starts, self._stops
        spans = [(own.start, own.stop) for own in coded]
        if not self._project.is_ours:
            edges = distinct(np.array(spans).ravel())
            touched = distinct(starts.searchsorted(edges, "right") - 1)
            spans = []
            for start, stop in zip(starts[touched[touched >= 0]], stops[touched[touched >= 0]]):
                inside = edges[edges.searchsorted(start, "right") : edges.searchsorted(stop)]
                spans += pairwise([int(start), *inside.tolist(), int(stop)])
        for start, stop in spans:
            number = starts.searchsorted(start)
            if number == len(starts) or (starts[number], stops[number]) != (start, stop):
                self._notes[BOUNDS, start, stop, ""][""] = None

    def _code(self, placed: Placed, source: Source, is_fresh: bool) -> None:
        selection, start, stop = placed
        numbers = self._passages_in(start, stop)
        if not numbers:
            self._lose(source, selection, _NO_PASSAGE)
            return
        for code, note in selection.codings:
            notes = [note] if self._project.is_ours else [selection.note, note]
            if code not in self._categories:
                self._project.not_taken["codings of codes that were not taken"] += 1
                self._keep_note(source, selection, *notes)
                continue
            if sum(map(len, notes)) >= MAX_NOTE:
                self._keep_note(source, selection, *notes)
            name = self._categories[code]
            spans = [(start, stop)] if is_fresh else self._undecided(name, numbers, any(notes))
            for span in spans:
                self._notes[CODE, *span, name] |= dict.fromkeys(notes)
            self.codings += bool(spans)
            self.repeats += not spans
        if self._project.is_ours:
            self._keep_note(source, selection, selection.note)

    def _passages_in(self, start: int, stop: int) -> range:
        """The passages that have any of a stretch's words."""
        first, end = self._stops.searchsorted(start, "right"), self._starts.searchsorted(stop)
        is_within = end - first == 1 and self._starts[first] < start and stop < self._stops[first]
        if is_within and self._passages.of_tokens(np.arange(start, stop)).max() < 0:
            return range(0)  # a listener's
        return range(first, end)

    def _undecided(self, name: str, numbers: range, has_note: bool) -> list[tuple[int, int]]:
        """Those of some passages that a yes would change, and would overrule no analyst on."""
        coding = self._coding
        if (name, has_note) not in self._settled:
            known = [coding.verdicts(name).passages]
            if name in coding.names:
                known += [coding.no(name)] if has_note else [coding.no(name), coding.members(name)]
            self._settled[name, has_note] = set(distinct(*known).tolist())
        new = [number for number in numbers if number not in self._settled[name, has_note]]
        return list(zip(self._starts[new].tolist(), self._stops[new].tolist()))

    def _lose(self, source: Source, selection: Selection, why: str) -> None:
        self._project.not_taken[why] += len(selection.codings)
        self._keep_note(source, selection, selection.note, *(own.note for own in selection.codings))

    def _keep_note(self, source: Source, selection: Selection, *notes: str) -> None:
        if text := "\n".join(filter(None, notes)):
            line = source.text.count("\n", 0, selection.start) + 1
            self._project.memos.append(Memo(f"{source.name}, line {line} of its text", text))
