"""The stored text with the journal's corrections laid over it.

Three texts are in play. `stored` is the pipeline's, and anchors refer to it. `tagged` is the same
with tokens and sentences split or joined, and those turns tagged again. `text` has `tagged`'s rows,
and the corrected tags. It depends only on the store and the corrections in force, so a turn is
worked out afresh from `tagged` whenever one of its corrections comes or goes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from acamrit_pipeline.anchors.anchors import Anchors
from acamrit_pipeline.anchors.places import FIRST, LAST, TOKEN, Anchor
from acamrit_pipeline.edits import cache
from acamrit_pipeline.edits.decided import Decided, Decision
from acamrit_pipeline.edits.journal import Journal
from acamrit_pipeline.edits.ledger import UNKNOWN, Action, Correction, Ledger
from acamrit_pipeline.edits.patch import Patch
from acamrit_pipeline.edits.records import ACCEPT, DECISIONS, STRUCTURE, TAGS, Record, Ruling
from acamrit_pipeline.edits.rerun import copy_stretches
from acamrit_pipeline.edits.resegment import Cut, Resegmentation
from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_pipeline.project.folder import EDITS, Project
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.stages import order
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.text.arrays import Ints, offsets, ranges
from acamrit_pipeline.text.columns import compact
from acamrit_pipeline.text.tables import Text, Tokens

if TYPE_CHECKING:
    from acamrit_pipeline.stages.semtag import Lexicon

Changing = Callable[[int, int], AbstractContextManager[Any]]
REACH = {"idiom": 254, "link": 32_767, "antecedent": 32_767}  # tokens: what the columns can hold
_PIECE_TOKENS = 400_000


class Overlay:
    """A project's text as corrected, kept in step with its journal."""

    def __init__(self, project: Project, manifest: Manifest, stored: Text) -> None:
        self.project, self.manifest, self.stored = project, manifest, stored
        self.journal = Journal(project)
        self.problems: list[str] = []
        self.decided = Decided.none()  # by the actions in force
        self._ledger: Ledger | None = None
        self._known: Ints = np.zeros(0, np.int64)  # the rows of anchors, from the cache
        self._adopt(Resegmentation.plain(stored), Patch())
        exists = self.journal.read()
        self._shown = self.journal.stamp
        if not exists:
            return
        if not (kept := cache.load(project.store, manifest, self.journal.stamp, stored)):
            self._rebuild()
            self._keep()
            return
        self._known = kept.rows
        if kept.is_whole:
            self._adopt(kept.resegmentation, _patch_from(kept.cells, kept.resegmentation))
            self.decided, self.problems = kept.decided, kept.problems
        else:
            self._complete(kept.cells)
            self._keep()

    def _adopt(self, resegmentation: Resegmentation, patch: Patch) -> None:
        self.resegmentation, self.patch = resegmentation, patch
        self.tagged = resegmentation.text()
        self.text = patch.over(self.tagged)

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.manifest, self.stored)

    @cached_property
    def lexicon(self) -> Lexicon:
        from acamrit_pipeline.stages import semtag

        settings = Settings.of(self.project)
        return semtag.load_lexicon(settings.lexicon_files(self.project), settings.domain)

    @property
    def ledger(self) -> Ledger:
        """The actions that `text` shows."""
        return self._open_ledger()

    def _open_ledger(self) -> Ledger:
        """Make the ledger, if need be. That must come before the journal takes in any more."""
        if self._ledger is None:
            ledger = Ledger(self.anchors, self.stored, self.journal.records, self._known)
            ledger.catch_up()
            self._ledger = ledger
        return self._ledger

    def anchor(self, rows: Ints) -> list[Anchor]:
        """An anchor for each of some tokens of `text`."""
        words = self.text.tokens.take(rows).word.tolist()
        return self.anchors.make(*self.places_of(rows), np.full(len(rows), TOKEN), words)

    def with_decisions(self, record: Record, decisions: Sequence[Decision]) -> Record:
        """A record, with these decisions in it."""
        rulings: dict[tuple[str, ...], int] = {}
        spans: dict[tuple[int, int], int] = {}
        pairs = [
            (
                rulings.setdefault((kind, subject, value, note), len(rulings)),
                spans.setdefault((start, stop), len(spans)),
            )
            for kind, start, stop, subject, value, note in decisions
        ]
        ends = self._anchor_ends(*np.array(list(spans), np.int64).reshape(-1, 2).T)
        return record._replace(
            stretches=list(zip(ends[::2], ends[1::2])),
            rulings=list(map(Ruling._make, rulings)),
            decisions=pairs,
        )

    def _anchor_ends(self, starts: Ints, stops: Ints) -> list[Anchor]:
        """The first and last anchor of each stretch of `text`, in turn."""
        edges = self.text.first_rows("tokens")
        limits = edges.take(edges.searchsorted(starts, "right"), mode="clip")
        if not ((starts >= 0) & (starts < stops) & (stops <= limits)).all():
            raise UsageError("a decision is about a stretch of one file")
        ends = np.array([self.places_of(starts), self.resegmentation.ends_of(stops)])
        rows, inside = (ends[:, n].T.ravel() for n in (0, 1))
        words = self.stored.tokens.take(rows).word.tolist()
        return self.anchors.make(rows, inside, np.tile([FIRST, LAST], len(starts)), words)

    def append(self, record: Record) -> None:
        """Save a record with the time, for `catch_up` to show."""
        if reason := self.journal.why_read_only():
            raise AcamritError(f"This project is read-only: {reason}.")
        self._open_ledger()
        self.journal.append(record._replace(when=datetime.now(UTC).isoformat(timespec="seconds")))

    def read(self) -> bool:
        """Take in others' records, and say whether `catch_up` has anything to show."""
        if self.journal.has_changed():
            self._open_ledger()
            self.journal.read()
        return self.journal.stamp != self._shown

    def catch_up(
        self, changing: Changing = lambda *_: nullcontext()
    ) -> list[tuple[Record, Action]]:
        """Show the journal's new records. If rows change, `text` becomes another object."""
        was_replaced = self.ledger.records is not self.journal.records
        news = [] if was_replaced else self.ledger.catch_up()
        touched = [c for _, action in news for c in action.corrections if c.turn >= 0]
        turns = self._turns_felt(touched)
        if was_replaced:
            self._ledger, self._known = None, self._known[:0]
            self._rebuild()
        elif any(c.change.field in STRUCTURE for c in touched):
            self._recut(touched)
        elif len(turns):
            patch, starts = self._patch_of(turns), self.tagged.turn_starts
            with changing(int(starts[turns[0]]), int(starts[turns[-1] + 1])):
                self.patch.exchange(turns, patch, self.tagged, self.text.tokens)
        self._keep()
        return news

    def _keep(self) -> None:
        ledger = self.ledger
        self._shown, self.decided = self.journal.stamp, ledger.decided()
        self.problems = [*self.journal.problems, *self._set_aside()]
        outcome = cache.Outcome(
            ledger.rows, self._cells(), self.resegmentation, self.decided, self.problems
        )
        cache.save(self.project.store, self.manifest, self.journal.stamp, outcome)

    def _cells(self) -> cache.Cells:
        cells = self.patch.cells.items()
        return {name: (*self.places_of(rows), values) for name, (rows, values) in cells}

    def _set_aside(self) -> list[str]:
        counts = {
            "corrections": sum(
                c.change.field in TAGS + STRUCTURE for c in self.ledger.in_turns([-1])
            ),
            "quotes and other decisions": len(self.decided.set_aside(DECISIONS)),
        }
        return [
            f"{EDITS}: {what} that cannot be placed are kept, but not applied: {count:,}. "
            "acamrit-tui history --unplaced lists them"
            for what, count in counts.items()
            if count
        ]

    def _complete(self, cells: cache.Cells) -> None:
        """Work out the files in which something has just been placed. The others' cells hold."""
        rows, documents = self.ledger.rows, self.anchors.speech.wording.documents
        stale = np.unique(documents(rows[(self._known == UNKNOWN) & (rows >= 0)]))
        for name, (own, inside, values) in cells.items():
            holds = (own != UNKNOWN) & ~np.isin(documents(own), stale)
            cells[name] = own[holds], inside[holds], compact(values[holds])
        resegmentation = self._resegment()
        self._adopt(resegmentation, _patch_from(cells, resegmentation))
        turns = ranges(self.stored.first_rows("turns")[stale], self.stored.documents.turns[stale])
        if len(felt := self._turns_felt(self.ledger.in_turns(turns.tolist()))):
            self._redo(felt)

    def _rebuild(self) -> None:
        self._adopt(self._resegment(), Patch())
        self._redo(self._turns_felt(self.ledger.in_force()))

    def _recut(self, touched: list[Correction]) -> None:
        """Other turns' cells only move, unless they point from turn to turn."""
        cells, resegmentation = self._cells(), self._resegment()
        self._adopt(resegmentation, _patch_from(cells, resegmentation))
        far = [c for c in self.ledger.in_force() if c.change.field == "antecedent"]
        self._redo(self._turns_felt(touched + far))

    def _redo(self, turns: Ints) -> None:
        self.patch.exchange(turns, self._patch_of(turns), self.tagged, self.text.tokens)

    def _resegment(self) -> Resegmentation:
        cuts = [
            Cut(c.turn, c.rows[0], at.inside, at.word, c.change.field, c.change.new)
            for c in self.ledger.in_force()
            if c.change.field in STRUCTURE and c.turn >= 0
            for at in c.change.at[:1]
        ]
        return Resegmentation.of(self.stored, sorted(cuts, key=lambda cut: cut.turn), self._tag)

    def _tag(self, tokens: Tokens, given: Any) -> None:
        from acamrit_pipeline.stages.annotate import Annotator

        Annotator(self.lexicon).tag(tokens, given)

    def rows_of(self, corrections: Sequence[Correction], anchor: int = 0) -> Ints:
        """For each placed correction, the row of `text` that one of its anchors falls in."""
        rows = np.array([c.rows[anchor] for c in corrections], np.int64)
        inside = np.array([c.change.at[anchor].inside for c in corrections], np.int64)
        return self.resegmentation.rows_of(rows, inside)

    def stretches_of(self, placed: Decided) -> tuple[Ints, Ints]:
        """Where each of some placed decisions starts and stops in `text`."""
        first, first_inside, last, last_inside = placed.ends()
        rows_of = self.resegmentation.rows_of
        return rows_of(first, first_inside), rows_of(last, last_inside) + 1

    def places_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Where each token of `text` starts: a row of `stored`, and characters into that."""
        return self.resegmentation.places_of(rows)

    def locate(self, corrections: Sequence[Correction]) -> list[list[int] | None]:
        """For each placed correction, its rows in `text`; None if those tokens have gone."""
        anchors = [anchor for c in corrections for anchor in c.change.at]
        stored = np.array([row for c in corrections for row in c.rows], np.int64)
        inside = np.array([anchor.inside for anchor in anchors], np.int64)
        rows = self.resegmentation.rows_of(stored, inside)
        words = self.tagged.tokens.take(rows).word.tolist()
        found = (r if word == a.word else -1 for r, word, a in zip(rows.tolist(), words, anchors))
        located = [list(islice(found, len(c.rows))) for c in corrections]
        return [
            own if min(own) >= 0 and (len(own) == 1 or self.can_join(c.change.field, own)) else None
            for c, own in zip(corrections, located)
        ]

    def can_join(self, field: str, rows: list[int]) -> bool:
        """Whether tokens are near enough, and in the order, to be tied together in this way."""
        if field not in REACH:
            return True
        is_near = max(rows) - min(rows) <= REACH[field] and len(set(rows)) == len(rows)
        text = self.tagged
        edges = text.first_rows("tokens") if field == "antecedent" else text.turn_starts
        is_together = len(set(edges.searchsorted(rows, "right").tolist())) == 1
        return is_near and is_together and (field != "idiom" or rows == sorted(rows))

    def preload(self) -> None:
        """Load all that reading the text and its history would need. No tagger is loaded."""
        self.text.turn_speakers[self.text.turn_of(np.zeros(1, np.int64))]
        self._open_ledger()

    def warm_up(self) -> None:
        """Load all that a first correction would need, by trying one on a copy of one token."""
        from acamrit_pipeline.edits.revise import Fix, revise

        first = np.zeros(1, np.int64)
        self.anchor(first)
        token = copy_stretches(self.tagged.tokens, first)
        self._tag(token, {})
        revise(token, [Fix(0, "pos", "NN1", [], False)], first[:0], lambda: self.lexicon)

    def _patch_of(self, turns: Ints) -> Patch:
        patch = Patch()
        pieces = offsets(self.tagged.turns.length[turns])[:-1] // _PIECE_TOKENS
        for piece in np.unique(pieces).tolist():
            self._revise(turns[pieces == piece], patch)
        return patch

    def _revise(self, turns: Ints, patch: Patch) -> None:
        """Add to a patch the cells of some turns, worked out afresh."""
        from acamrit_pipeline.edits.revise import Fix, revise

        text = self.tagged
        seen = _with_earlier(text, turns)
        corrections = [c for c in self.ledger.in_turns(seen.tolist()) if c.change.field in TAGS]
        found = [(c, own) for c, own in zip(corrections, self.locate(corrections)) if own]
        rows = ranges(text.turn_starts[seen], text.turns.length[seen])
        places = rows.searchsorted([own[0] for _, own in found]).tolist()
        fixes = [
            Fix(
                place,
                c.change.field,
                c.change.new,
                [row - own[0] for row in own[1:]],
                c.action.record.kind == ACCEPT,
            )
            for place, (c, own) in zip(places, found)
        ]
        recut_turns = np.intersect1d(seen, self.resegmentation.turns)
        recut = rows.searchsorted(text.turn_starts[recut_turns])
        revised = revise(copy_stretches(text.tokens, rows), fixes, recut, lambda: self.lexicon)
        is_wanted = np.repeat(np.isin(seen, turns), text.turns.length[seen])
        for name, (changed, values) in revised.cells.items():
            if (wanted := is_wanted[changed]).any():
                patch.add(name, rows[changed[wanted]], values[wanted])

    def _turns_felt(self, corrections: Iterable[Correction]) -> Ints:
        """The turns, in order, whose tags these corrections may change."""
        own = {c.turn for c in corrections if c.turn >= 0 and c.change.field in TAGS + STRUCTURE}
        return _with_later(self.tagged, np.array(sorted(own), np.int64))


def _patch_from(cells: cache.Cells, resegmentation: Resegmentation) -> Patch:
    rows_of = resegmentation.rows_of
    return Patch({name: (rows_of(rows, at), values) for name, (rows, at, values) in cells.items()})


def _with_earlier(text: Text, turns: Ints) -> Ints:
    """Some turns, and those before them that a stage may look at."""
    for _ in range(order.reach()):
        previous_tokens = np.maximum(text.turn_starts[turns] - 1, 0)
        turns = np.union1d(turns, text.turn_of(previous_tokens))
    return turns


def _with_later(text: Text, turns: Ints) -> Ints:
    """Some turns, and those after them from which a stage may look at them."""
    for _ in range(order.reach()):
        next_tokens = np.minimum(text.turn_starts[turns + 1], len(text.tokens) - 1)
        turns = np.union1d(turns, text.turn_of(next_tokens))
    return turns
