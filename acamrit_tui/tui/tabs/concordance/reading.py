"""The reading view: the whole passages behind a figure, a query or a meaning."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType

from acamrit_pipeline.text.arrays import Ints, mask_of
from acamrit_tui.export.tables import fit
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import Passages, passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.reading import Reading, passage_at
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.screens import categorise
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS, Done
from acamrit_tui.tui.screens.passages.describing import KEY_TO_MARKS
from acamrit_tui.tui.screens.passages.searching import QUOTES_KEY, SEARCH_KEY, ask_search
from acamrit_tui.tui.session.messages import Check, ShowLines, ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch, Spot
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.passages import (
    BACK_KEY,
    EXCHANGE_KEY,
    HIDE_KEY,
    UNDO_KEY,
    PassagesView,
    Shown,
)
from acamrit_tui.tui.widgets.cards import Card
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key


@dataclass(frozen=True, eq=False)
class _Result:
    """What a search finds now, and what is on show, which may still have some that have left it."""

    found: Shown
    shown: Shown
    scope: Scope
    is_fixed: bool  # it is not sought again after a decision
    summary: str
    adopted: str  # the category that its theme has become, if any

    @classmethod
    def of(
        cls, corpus: Corpus, scope: Scope, search: PassageSearch, earlier: _Result | None
    ) -> _Result:
        """Given the `earlier` result, the list holds still: any new passages go at its end.

        A search by meaning, and a theme once a passage is stretched, would be slow to make again
        and could come out differently. They keep their passages.
        """
        passages = passages_of(corpus)
        is_recut = bool(earlier and earlier.found.passages is not passages)
        is_fixed = bool(earlier and (earlier.is_fixed or (is_recut and search.theme)))
        found = (
            _carried(earlier.found, passages)
            if earlier and is_fixed
            else search.read(corpus, scope)
        )
        shown = found
        if earlier and not is_fixed:
            before = _carried(earlier.shown, passages).numbers
            new = found.numbers[~mask_of(before, len(passages))[found.numbers]]
            shown = replace(found, numbers=np.r_[before, new])
        elif search.order and not earlier:
            shown = replace(found, numbers=search.order(found))
        is_ranked = found.likeness is not None
        summary = "nearest in meaning first" if is_ranked else found.summary()
        adopted = coding_of(corpus).at_path(search.theme) if search.theme else None
        on_show = Shown(shown, passages, corpus.text, search.subject)
        return cls(
            Shown(found, passages, corpus.text),
            on_show,
            scope,
            is_fixed or is_ranked,
            summary,
            adopted or "",
        )


def _carried(shown: Shown, now: Passages) -> Reading:
    """The same passages in the same order, as they have since been cut."""
    reading, then = shown.reading, shown.passages
    if then is now:
        return reading
    places, numbers = now.overlapping(then.starts[reading.numbers], then.stops[reading.numbers])
    firsts = np.sort(np.unique(numbers, return_index=True)[1])
    likeness = None if reading.likeness is None else reading.likeness[places[firsts]]
    return replace(reading, numbers=numbers[firsts], likeness=likeness)


def _place_of(numbers: Ints, number: int | None, otherwise: int) -> int:
    places = np.flatnonzero(numbers == number)
    return int(places[0]) if len(places) else max(min(otherwise, len(numbers) - 1), 0)


class ReadingView(PassagesView):
    """The Concordance tab's view of whole passages."""

    TITLE, KEY, NAME = "Concordance", "C", "Passages"
    HELP = (
        "Whole passages, each under its person, its question's number and the end of what was "
        "asked. The first + or - asks for a category, and the next are for the same one. The list "
        f"holds still while you decide. {KEY_TO_MARKS}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *DECIDING_KEYS,
        REFINING_KEYS[0],
        SEARCH_KEY,
        BACK_KEY,
        EXCHANGE_KEY,
        key("a", "assign", "code all…", "Assign this query to a category, and so all its hits"),
        key("e", "check", "check", "Check this category in Postedit"),
        UNDO_KEY,
        *REFINING_KEYS[1:],
        key("r", "lines", "lines", "The same hits as concordance lines"),
        HIDE_KEY,
        QUOTES_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search: PassageSearch | None = None
        self._result: _Result | None = None
        self._wanted: Spot | None = None  # where the cursor is to be, if not where it is
        self._holds_still = False  # since the view came on screen

    def compose(self) -> ComposeResult:
        yield from (self.caption, self.cards, self.more_keys)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "lines":
            return bool(self.search and self.search.lines)
        if action == "assign":
            return bool(self.search and self.search.lines and self.search.query)
        if action == "check":
            return bool(self.coder.category)
        return super().check_action(action, parameters)

    def listing(self) -> Listing | None:
        found = self._result.found if self._result and self.shown else None
        return found.guarded(found.reading.listing()) if found and found.is_current else None

    def open(self, search: PassageSearch) -> None:
        """Show some passages when next loaded."""
        self.search, self._wanted, self._result, self.stale = search, search.start, None, True
        self.coder.category, self.coder.proposed = search.category, search.theme
        self.clear("")

    def bookmark(self) -> object:
        search = self.search
        return search and replace(search, start=self.spot, category=self.coder.category)

    def resume(self, bookmark: object) -> None:
        if isinstance(bookmark, PassageSearch):
            self.open(bookmark)

    def on_hide(self) -> None:
        self._holds_still = False

    def load(self) -> None:
        if not (search := self.search):
            return
        corpus, scope, earlier = self.corpus, self.session.scope, self._result
        if earlier and (earlier.shown.reading.corpus, earlier.scope) != (corpus, scope):
            earlier = None
        if earlier and not (self._holds_still or earlier.is_fixed):
            earlier = None
        spot, cursor = self._wanted or self.spot, self.cards.cursor
        rows_before = earlier.shown.text if earlier else None

        def work() -> tuple[_Result, int, dict[int, Card]]:
            result = _Result.of(
                corpus, scope, search, earlier if rows_before is corpus.text else None
            )
            number = passage_at(corpus, spot.token) if spot and spot.text is corpus.text else None
            place = _place_of(result.shown.reading.numbers, number, cursor)
            return result, place, result.shown.cards(place)

        def show(outcome: tuple[_Result, int, dict[int, Card]]) -> None:
            result, place, cards = outcome
            place += self.cards.cursor - cursor  # it may have moved meanwhile
            self._result, self.shown, self._wanted = result, result.shown, None
            self._holds_still = True
            self.coder.category = self.coder.category or result.adopted
            self.cards.clear("No passages.")
            self.cards.show(len(result.shown.reading), cards, place, search.words)
            self.follow_cursor()
            self.keys_changed()

        self.work(work, show)

    def follow_cursor(self) -> None:
        super().follow_cursor()
        if self.search and self._result:
            inks, cards, summary = self.session.inks, self.cards, f": {self._result.summary}"
            place = f"{cards.cursor + 1:,}/{cards.count:,}" if cards.count else ""
            room = max(self.app.size.width - len(summary) - len(place) - 4, 10)
            title = plain(fit(one_line(self.search.title), room).rstrip(), inks.strong)
            self.caption.set(title + plain(summary), plain(place, inks.muted))

    def decided(self, done: Done) -> None:
        super().decided(done)
        here = self.spot
        if not done.is_verdict:
            self._wanted = done.spot
        elif here and here.token == done.spot.token:
            self.cards.action_move(1)

    def action_query(self) -> None:
        def show(search: Search) -> None:
            self.session.post(ShowPassages(PassageSearch.of_lines(search)))

        ask_search(self.session, self.search.query if self.search else "", show)

    def action_lines(self) -> None:
        if self.search and (lines := self.search.lines):
            self.session.post(
                ShowLines(replace(lines, category=self.coder.category), is_step=False)
            )

    def action_assign(self) -> None:
        if self.search:
            categorise.assign(self.session, "query", self.search.query)

    def action_check(self) -> None:
        self.session.post(Check(self.coder.category))
