"""The dialog that searches by words or by meaning, and the browser of the quotes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from acamrit_tui.semstat import cql
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser
from acamrit_tui.tui.widgets.keyboard import key, renamed
from acamrit_tui.tui.widgets.table import VirtualTable

QUERIES = """\
battery life      a word or phrase        holida*      a wildcard
[sem="Happy"]     a field, by name        [sem="E2.*"] or by code
[lemma="be"] []{0,2} [pos="JJ.*"]         words and tags in a row
[category="Price" & !negated="yes"]       with & | and !"""
SEARCH_KEY = key("slash", "query", "search", "Search for words or a pattern; with Tab, by meaning")
QUOTES_KEY = key("M", "quotes", "", "The quotes, to read or export")
_BY_MEANING = "too costly        then Tab, for whatever means much the same\n"
_PATTERN_MARKS = set('[]*"|:')


class SearchPrompt(Prompt):
    """A prompt for a query. A phrase that nobody said is sought by meaning."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab", "by_meaning", "by meaning"),
    ]

    def __init__(self, session: Session, last: str) -> None:
        super().__init__(session, "Search", _BY_MEANING + QUERIES, last, self._check)
        self.meaning: PassageSearch | None = None

    def keys(self) -> Iterable[Binding]:
        return renamed(super().keys(), {"submit": "these words"})

    def _check(self, query: str) -> None:
        cql.parse(query)
        corpus, is_phrase = self.session.corpus, " " in query and _PATTERN_MARKS.isdisjoint(query)
        if corpus and is_phrase and not len(find(corpus, query)):
            self.meaning = PassageSearch.by_meaning(query, f"Nobody said “{query}”; like it")

    def action_by_meaning(self) -> None:
        if typed := self.field.value.strip():
            self.meaning = PassageSearch.by_meaning(typed)
            self.dismiss(typed)


def ask_search(session: Session, last: str, show: Callable[[Search], object]) -> None:
    """`show` gets a search for words. One by meaning always goes to the reading view."""
    prompt = SearchPrompt(session, last)

    def search(query: str) -> None:
        if prompt.meaning:
            session.post(ShowPassages(prompt.meaning))
        else:
            show(Search.of(query))

    session.ask(prompt, search)


class Quotes(Browser):
    """A browser of the marked quotes."""

    BINDINGS: ClassVar[list[BindingType]] = [key("r", "read", "read, code or note them")]

    def __init__(self, session: Session, listing: Listing) -> None:
        super().__init__(listing)
        self._session = session

    def action_read(self) -> None:
        def read(corpus: Corpus, scope: Scope) -> Reading:
            found = Reading.of_hits(corpus, scope, quotes.marked(corpus), "Quotes")
            return replace(found, hits=found.hits[:0])

        self._session.post(ShowPassages(PassageSearch("Quotes", read)))
        self.dismiss(None)

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        self.action_read()

    def details(self, row: Row | None) -> list[str]:
        return [row["quote"]] if row else ['" quotes the passage under the cursor.']


def show_quotes(session: Session, corpus: Corpus) -> None:
    def show(listing: Listing) -> None:
        session.show(Quotes(session, listing))

    session.run("quotes", lambda: quotes.listing(corpus), show)
