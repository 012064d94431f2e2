"""Screens about a search's hits: their collocates, and what they are called."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.search import collocates
from acamrit_tui.semstat.search.sketch import Sketch, sketch
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.session.messages import ShowLines
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable

Finder = Callable[[Corpus, Scope], collocates.Collocates | Sketch]


class HitsBrowser(Browser):
    """A browser of a table about a search's hits. Enter opens the lines behind a row."""

    def __init__(self, session: Session, search: Search) -> None:
        super().__init__(Listing.of("Working…", [], []), choose=True)
        self.session, self.search = session, search

    def finder(self) -> Finder:
        raise NotImplementedError

    def tabulate(self, corpus: Corpus, scope: Scope) -> tuple[str, Listing]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        session = self.session

        def show(result: tuple[str, Listing]) -> None:
            self.title_bar.set(plain(result[0], session.inks.strong))
            self.table.show(result[1])

        if corpus := session.corpus:
            session.run(self, lambda: self.tabulate(corpus, session.scope), show)

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        finder, item = self.finder(), event.row["item"]
        title = f"{self.search.title} + {item}"
        search = Search(title, lambda corpus, scope: finder(corpus, scope).hits(item))
        self.session.post(ShowLines(search))


class CollocatesScreen(HitsBrowser):
    """A browser of the words, lemmas or fields that occur near the hits."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("b", "next_field", "word/lemma/field"),
        key("s", "next_order", "sort"),
        key("g", "grammar", "grammar"),
    ]

    def __init__(self, session: Session, search: Search) -> None:
        super().__init__(session, search)
        self._fields, self._orders = cycle(collocates.FIELDS), cycle(collocates.ORDERS)
        self.by, self.order, self.grammar = next(self._fields), next(self._orders), False

    def finder(self) -> Callable[[Corpus, Scope], collocates.Collocates]:
        search, by = self.search, self.by
        return lambda corpus, scope: collocates.collocates(
            corpus, search.run(corpus, scope)[1].hits, scope, by
        )

    def tabulate(self, corpus: Corpus, scope: Scope) -> tuple[str, Listing]:
        listing = self.finder()(corpus, scope).listing(self.order, self.grammar)
        heading = next(column.heading for column in listing.columns if column.key == self.order)
        return f"Collocates of {self.search.title}, by {heading}", listing

    def action_next_field(self) -> None:
        self.by = next(self._fields)
        self.follow()

    def action_next_order(self) -> None:
        self.order = next(self._orders)
        self.follow()

    def action_grammar(self) -> None:
        self.grammar = not self.grammar
        self.follow()


class SketchScreen(HitsBrowser):
    """A browser of what the hits are called, how strongly, and how often negated."""

    BINDINGS: ClassVar[list[BindingType]] = [key("p", "pronouns", "through pronouns")]
    pronouns = False

    def finder(self) -> Callable[[Corpus, Scope], Sketch]:
        search, pronouns = self.search, self.pronouns
        return lambda corpus, scope: sketch(
            corpus, search.run(corpus, Scope(scope.where, questions=True))[1].hits, pronouns, scope
        )

    def tabulate(self, corpus: Corpus, scope: Scope) -> tuple[str, Listing]:
        title = f"What {self.search.title} is called"
        if self.pronouns:
            title += ", through pronouns too"
        return title, self.finder()(corpus, scope).listing()

    def action_pronouns(self) -> None:
        self.pronouns = not self.pronouns
        self.follow()
