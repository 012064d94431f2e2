"""The tab itself, and its keys."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.corpus.context import clock
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.search.concordance import MAX_SORT_KEYS, Concordance, SortKey
from acamrit_tui.semstat.tables.listing import Listing, shown
from acamrit_tui.tui.screens import categorise, subcorpora
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import Review, ShowLines, ShowTab
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.concordance.collocates import CollocatesScreen, SketchScreen
from acamrit_tui.tui.tabs.concordance.exchange import describe_exchange
from acamrit_tui.tui.tabs.concordance.lines import Lines
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.dialogs import Browser, Page
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key

_QUERIES = """\
battery life      a word or phrase        holida*      a wildcard
[sem="Happy"]     a field, by name        [sem="E2.*"] or by code
[lemma="be"] []{0,2} [pos="JJ.*"]         words and tags in a row
[category="Price" & !negated="yes"]       with & | and !"""
_SORTS = "Up to three of L3 L2 L1 M R1 R2 R3, such as: R1 L1:pos\nAfter a colon: lemma, pos or sem."
_UNDER = {"": "sem", "sem": "pos", "pos": "lemma", "lemma": ""}
_ALWAYS = {"query", "quotes", "back"}


class ConcordanceTab(Tab):
    """The tab of the lines that a search finds."""

    TITLE, KEY = "Concordance", "C"
    HELP = (
        "Every use of a word, field or pattern, in its context. ¶ is a change of speaker, so the "
        f"question shows before an answer. Queries look like this:\n\n{_QUERIES}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "query", "search", "Search for a word, phrase or pattern"),
        key("enter", "exchange", "exchange", "The whole exchange, with its speaker"),
        key("s", "sort", "sort", "Sort by the words to the left or right"),
        key("t", "under", "tags", "Show semantic tags, parts of speech or lemmas under the words"),
        key("m", "mark", "quote", "Mark or unmark this line as a quote"),
        key("e", "edit", "edit", "Correct these hits in Postedit"),
        key("f", "filter", "filter", "Keep only the hits with, or without, something near"),
        key("n", "sample", "", "Take a seeded sample"),
        key("c", "collocates", "", "Collocates"),
        key("k", "sketch", "", "Sketch: what it is called, how strongly, how often negated"),
        key("p", "plot", "", "Plot where the hits fall for each person"),
        key("M", "quotes", "", "The marked quotes, to read or export"),
        key("a", "assign", "", "Assign this query to a category"),
        key("h", "hide", "", "Hide this passage from the counts"),
        key("backspace", "back", "", "Go back", "Bksp"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lines, self._caption, self._note = Lines(), Bar(), Bar()
        self.search: Search | None = None
        self._all: Hits | None = None
        self._origins: list[Search | str] = []  # earlier searches, after the key of a tab

    def compose(self) -> ComposeResult:
        yield from (self._caption, self.lines, self._note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(action, parameters) and (action in _ALWAYS or bool(self.search))

    def listing(self) -> Listing | None:
        return self.lines.listing if self.search else None

    def open(self, search: Search, origin: str) -> None:
        """Show some lines when next loaded. Backspace returns to the tab whose key is `origin`."""
        if origin == self.KEY and self.search:
            self._origins.append(self.search)
        else:
            self._origins = [origin]
        self.search, self.stale = search, True
        self.lines.clear("")

    def load(self) -> None:
        self._all = None
        if self.search:
            self._show(self.search, self.lines.cursor)
        else:
            self.lines.clear("Press / to search, or Enter on a row of the Profile.")

    def _show(self, search: Search, cursor: int = 0) -> None:
        corpus, scope, known = self.corpus, self.session.scope, self._all

        def work() -> tuple[Hits, Concordance, Hits]:
            hits, concordance = search.run(corpus, scope, known)
            concordance.listing().page(0, 1)  # reads the columns, off the UI thread
            return hits, concordance, quotes.marked(corpus)

        def show(result: tuple[Hits, Concordance, Hits]) -> None:
            self.search, (self._all, concordance, self.lines.quotes) = search, result
            empty = "No hits." if scope.questions else "No hits. I counts the interviewer too."
            self.lines.show_lines(concordance, self.lines.under, cursor, empty)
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
        self._caption.set(right=plain(self.lines.place, inks.muted))
        line = f"line {row['line']}" if row and row["line"] else ""
        parts = [row["speaker"], row["document"], line, clock(row["time"])] if row else []
        self._note.set(plain(" · ".join(filter(None, parts)), inks.muted))

    def on_virtual_table_chosen(self) -> None:
        self.action_exchange()

    def action_query(self) -> None:
        last = self.search.query if self.search else ""
        prompt = Prompt(self.session, "Search", _QUERIES, last, cql.parse)
        self.session.ask(prompt, lambda query: self.session.post(ShowLines(Search.of(query))))

    def action_back(self) -> None:
        origin = self._origins.pop() if self._origins else self.KEY
        if isinstance(origin, Search):
            self.search, self.lines.cursor = origin, 0
            self.load()
        else:
            self.session.post(ShowTab(origin))

    def action_exchange(self) -> None:
        if (hit := self._hit) and (found := self.lines.concordance):
            inks = self.session.inks
            self.work(
                lambda: describe_exchange(found.corpus, *hit, inks),
                lambda page: self.session.show(Page(*page)),
            )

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
        self.lines.under = under = _UNDER[self.lines.under]
        corpus = self.corpus
        self.session.run(None, lambda: corpus.text.tokens.column(under or "form"), lambda _: None)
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
        def toggle(found: Concordance, hit: tuple[int, int]) -> Hits:
            quotes.toggle(found.corpus, *hit)
            return quotes.marked(found.corpus)

        def show(marked: Hits) -> None:
            self.lines.quotes = marked
            self.lines.refresh()
            self.session.say(f"Quotes marked: {shown(len(marked))}. M lists them.")

        if (hit := self._hit) and (found := self.lines.concordance):
            self.session.follow_journal()  # or marking would take in others' work unannounced
            self.session.run(None, lambda: toggle(found, hit), show)

    def action_quotes(self) -> None:
        corpus = self.corpus
        self.work(lambda: quotes.listing(corpus), lambda found: self.session.show(Quotes(found)))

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


class Quotes(Browser):
    """A browser of the marked quotes."""

    def details(self, row: dict[str, Any] | None) -> list[str]:
        return [row["quote"]] if row else ["m marks a concordance line as a quote."]
