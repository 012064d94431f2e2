"""The view of concordance lines, and its keys."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import less
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.context import clock
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import guessed_passages
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.search.concordance import MAX_SORT_KEYS, Concordance, SortKey
from acamrit_tui.semstat.tables.listing import Listing, shown
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.screens import categorise, subcorpora
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS, Coder, Done
from acamrit_tui.tui.screens.passages.exchange import ExchangeScreen
from acamrit_tui.tui.screens.passages.searching import (
    QUERIES,
    QUOTES_KEY,
    SEARCH_KEY,
    ask_search,
    show_quotes,
)
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import Back, Review, ShowLines, ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch, Spot
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.concordance.collocates import CollocatesScreen, SketchScreen
from acamrit_tui.tui.tabs.concordance.lines import Lines
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.dialogs import Browser
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key

_SORTS = "Up to three of L3 L2 L1 M R1 R2 R3, such as: R1 L1:pos\nAfter a colon: lemma, pos or sem."
_UNDER = {"": "sem", "sem": "pos", "pos": "lemma", "lemma": ""}
_ALWAYS = {"query", "quotes", "back"}


class ConcordanceTab(Tab):
    """The view of the lines that a search finds."""

    TITLE, KEY, NAME = "Concordance", "C", "Lines"
    HELP = (
        "Every use of a word, field or pattern, in its context. ¶ is a change of speaker, so the "
        f"question shows before an answer. Queries look like this:\n\n{QUERIES}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        SEARCH_KEY,
        key("r", "read", "read", "Read the hits' whole passages"),
        *DECIDING_KEYS,
        key("enter", "exchange", "context", "The whole exchange, with its speaker"),
        key("s", "sort", "sort", "Sort by the words to the left or right"),
        key("t", "under", "tags", "Show semantic tags, parts of speech or lemmas under the words"),
        key("m", "mark", "", "Quote only this line's sentence, or no longer"),
        key("e", "edit", "edit", "Correct these hits in Postedit"),
        key("f", "filter", "filter", "Keep only the hits with, or without, something near"),
        key("n", "sample", "", "Take a seeded sample"),
        key("c", "collocates", "", "Collocates"),
        key("k", "sketch", "", "Sketch: what it is called, how strongly, how often negated"),
        key("p", "plot", "", "Plot where the hits fall for each person"),
        QUOTES_KEY,
        key("a", "assign", "code all…", "Assign this query to a category"),
        key("h", "hide", "", "Hide this passage from the counts"),
        key("backspace", "back", "", "Go back", "Bksp"),
        *REFINING_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lines, self._caption, self._note = Lines(), Bar(), Bar()
        self.search: Search | None = None
        self._all: Hits | None = None
        self._coder, self._summary = Coder(session), ""

    def compose(self) -> ComposeResult:
        yield from (self._caption, self.lines, self._note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(action, parameters) and (action in _ALWAYS or bool(self.search))

    def listing(self) -> Listing | None:
        return self.lines.listing if self.search else None

    def open(self, search: Search) -> None:
        """Show some lines when next loaded."""
        self.search, self.stale, self._coder.category = search, True, search.category
        self.lines.clear("")

    def bookmark(self) -> object:
        return self.search and (self.search, self.lines.cursor)

    def resume(self, bookmark: object) -> None:
        if isinstance(bookmark, tuple):
            self.open(bookmark[0])
            self.lines.cursor = bookmark[1]

    def key_names(self) -> dict[str, str]:
        return self._coder.key_names()

    def load(self) -> None:
        self._all = None
        if self.search:
            self._show(self.search, self.lines.cursor)
        else:
            self.lines.clear(
                "Press / to search by words or by meaning, or Enter on a row of the Profile."
            )

    def _show(self, search: Search, cursor: int = 0) -> None:
        corpus, scope, known = self.corpus, self.session.scope, self._all
        before = self.lines.cursor
        category = self._coder.category

        def work() -> tuple[Hits, Concordance, dict[str, Hits], str]:
            hits, concordance = search.run(corpus, scope, known)
            concordance.listing().page(0, 1)  # reads the columns, off the UI thread
            return hits, concordance, _marks(corpus, category), _summary(concordance, scope)

        def show(result: tuple[Hits, Concordance, dict[str, Hits], str]) -> None:
            self.search, (self._all, concordance, self.lines.marks, summary) = search, result
            empty = "No hits." if scope.questions else "No hits. I counts the interviewer too."
            place = cursor + self.lines.cursor - before  # it may have moved meanwhile
            self.lines.show_lines(concordance, self.lines.under, place, empty)
            self._summary = summary
            self._caption.set(plain(search.caption(), self.session.inks.strong))
            self.keys_changed()

        self.work(work, show)

    def _refine(self, **changes: Any) -> None:
        if self.search:
            self._show(replace(self.search, **changes))

    @property
    def _hit(self) -> tuple[int, int] | None:
        if not (found := self.lines.concordance):
            return None
        return int(found.hits.starts[self.lines.cursor]), int(found.hits.stops[self.lines.cursor])

    def on_virtual_table_moved(self) -> None:
        inks, row = self.session.inks, self.lines.row
        place = f"{self.lines.place}, from {self._summary}" if row else ""
        self._caption.set(right=plain(place, inks.muted))
        line = f"line {row['line']}" if row and row["line"] else ""
        parts = [row["speaker"], row["document"], line, clock(row["time"])] if row else []
        self._note.set(plain(" · ".join(filter(None, parts)), inks.muted))

    def on_virtual_table_chosen(self) -> None:
        self.action_exchange()

    def action_query(self) -> None:
        last = self.search.query if self.search else ""
        ask_search(self.session, last, lambda search: self.session.post(ShowLines(search)))

    def action_back(self) -> None:
        self.session.post(Back())

    @property
    def _spot(self) -> Spot | None:
        hit, found = self._hit, self.lines.concordance
        return Spot(found.corpus.text, hit[0]) if hit and found else None

    def action_read(self) -> None:
        if self.search:
            search = replace(self.search, category=self._coder.category)
            self.session.post(
                ShowPassages(PassageSearch.of_lines(search, self._spot), is_step=False)
            )

    def action_exchange(self) -> None:
        if (hit := self._hit) and (spot := self._spot):
            self.session.show(ExchangeScreen(self.session, self._coder, spot, range(*hit)))

    def action_passage(self, what: str) -> None:
        def decided(done: Done) -> None:
            self.tell(done.account)

        if spot := self._spot:
            self._coder.act(what, spot, decided)

    def action_sort(self) -> None:
        def keys_in(text: str) -> tuple[str, ...]:
            keys = tuple(str(SortKey.parse(word)) for word in text.replace(",", " ").split())
            if len(keys) > MAX_SORT_KEYS:
                raise UsageError(f"sort on at most {MAX_SORT_KEYS} positions")
            return keys

        prompt = Prompt(
            self.session,
            "Sort by",
            _SORTS,
            " ".join(self.search.sort if self.search else ()),
            keys_in,
        )
        self.session.ask(prompt, lambda text: self._refine(sort=keys_in(text)))

    def action_under(self) -> None:
        self.lines.under = _UNDER[self.lines.under]
        if self.search:
            self._show(self.search, self.lines.cursor)

    def action_filter(self) -> None:
        def check(text: str) -> None:
            if text:
                cql.parse(text.removeprefix("-"))

        def apply(text: str) -> None:
            earlier = self.search.filters if self.search else ()
            added = (text.removeprefix("-"), not text.startswith("-"))
            self._refine(filters=(*earlier, added) if text else ())

        hint = "Any query. With - in front, drop those hits instead. Empty clears the filters."
        self.session.ask(
            Prompt(self.session, "Keep the hits that are near", hint, check=check), apply
        )

    def action_sample(self) -> None:
        def sample_in(text: str) -> tuple[int, int] | None:
            match = re.fullmatch(r"([1-9][0-9]{0,8})(?: +([0-9]{1,9}))?", text)
            if text and not match:
                raise UsageError("give a number of lines, and a seed if you like: 50 or 50 7")
            return (int(match[1]), int(match[2] or 0)) if match else None

        hint = "How many lines, and a seed if you like: 50 7. Empty shows them all."
        prompt = Prompt(self.session, "Sample", hint, check=sample_in)
        self.session.ask(prompt, lambda text: self._refine(sample=sample_in(text)))

    def action_mark(self) -> None:
        def toggle(editor: Editor, hit: tuple[int, int]) -> str:
            quotes.toggle(editor.corpus, *hit)
            return f"Quotes marked: {shown(len(quotes.marked(editor.corpus)))}. M lists them."

        if (hit := self._hit) and (spot := self._spot):
            self.session.follow_journal()  # or marking would take in others' work unannounced
            self.session.correct(spot.text, lambda editor: toggle(editor, hit), self.tell)

    def action_quotes(self) -> None:
        show_quotes(self.session, self.corpus)

    def action_plot(self) -> None:
        if found := self.lines.concordance:
            self.work(found.plot, lambda plot: self.session.show(Browser(plot)))

    def action_collocates(self) -> None:
        if self.search:
            self.session.show(CollocatesScreen(self.session, self.search))

    def action_sketch(self) -> None:
        if self.search:
            self.session.show(SketchScreen(self.session, self.search))

    def action_edit(self) -> None:
        if found := self.lines.concordance:
            self.session.post(Review(found.hits, found.title, self.lines.cursor))

    def action_assign(self) -> None:
        if self.search and self.search.query:
            categorise.assign(self.session, "query", self.search.query)
        else:
            self.session.say("Assign a row in the Profile with a, or search here with / first.")

    def action_hide(self) -> None:
        if (hit := self._hit) and (found := self.lines.concordance):
            subcorpora.hide(self.session, found.corpus, hit[0])


def _marks(corpus: Corpus, category: str) -> dict[str, Hits]:
    """The stretches whose lines get each mark: quotes, and the decisions for a category."""
    marks = {"*": quotes.marked(corpus).unnested()}
    if category and (name := coding_of(corpus).at_path(category)):
        coding, unread = coding_of(corpus), guessed_passages(corpus, name)
        stretches = Hits(coding.passages.starts, coding.passages.stops)
        marks |= {"✓": stretches[less(coding.yes(name), unread)], "✗": stretches[coding.no(name)]}
    return marks


def _summary(found: Concordance, scope: Scope) -> str:
    """How many people the hits come from."""
    corpus = found.corpus
    speakers = corpus.text.turn_speakers[corpus.text.turn_of(np.sort(found.hits.starts))]
    people = np.count_nonzero(np.bincount(corpus.people.of_speaker[speakers]))
    return f"{people:,} of {plural(scope.people(corpus), 'person', 'people')}"
