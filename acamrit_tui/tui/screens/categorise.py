"""Builds the category map from the app: assign a row or a query, and see what is not yet mapped."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.categories import assigning
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.passages import coding
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import Check
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable


def assign(session: Session, kind: str, rule: str) -> None:
    """Ask which category a `sem` field, `word` or `query` belongs to, and save the answer."""

    def save(category: str) -> None:
        session.save(
            lambda: assigning.assign(session.project, category, kind, rule),
            f"{rule} is in the category {category}.",
        )

    def choose(names: list[str]) -> None:
        options = [Option(name, name) for name in names]
        heading = f"Category for {rule} (Parent/Child nests one)"
        picker = Picker(heading, options, new="a new category")
        picker.empty_text = "Type a name for the first category."
        session.ask(picker, save)

    if corpus := session.corpus:
        session.run("categories", lambda: coding_of(corpus).names, choose)


def add_category(session: Session) -> None:
    """Ask for a new category's name, and go to the passages that are suggested for it."""

    def add(name: str) -> None:
        if corpus := session.corpus:
            change = partial(coding.code, category=name)
            session.correct(corpus.text, change, lambda _: session.post(Check(name)))

    hint = "Say it in people's own words: the first suggestions come from its name."
    session.ask(Prompt(session, "A new category", hint, check=coding.new_path), add)


class Unmapped(Browser):
    """A browser of the words or semantic fields that are in no category, the commonest first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,a", "assign", "assign to a category"),
        key("b", "switch", "words/fields"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(Listing.of("Not in any category", [], []))
        self.session, self.by = session, "word"

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        session, by = self.session, self.by
        if corpus := session.corpus:
            session.run(
                self,
                lambda: category_tables.unmapped(corpus, session.scope, by),
                lambda listing: self.table.show(listing, self.table.cursor),
            )

    def action_switch(self) -> None:
        self.by = "sem" if self.by == "word" else "word"
        self.table.cursor = 0
        self.follow()

    def action_assign(self) -> None:
        self.table.action_choose()

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        assign(self.session, self.by, event.row["item"])
