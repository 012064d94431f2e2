"""Builds the category map from the app: assign a row or a query, and see what is not yet mapped."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.categories import hits
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.display import app_of
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp


def assign(app: AcamritApp, kind: str, rule: str) -> None:
    """Ask which category a `sem` field, `word` or `query` belongs to, and save the answer."""

    def save(category: str) -> None:
        app.save(
            lambda: hits.assign(app.project, category, kind, rule),
            f"{rule} is in the category {category}.",
        )

    def choose(names: list[str]) -> None:
        options = [Option(name, name) for name in names]
        heading = f"Category for {rule} (Parent/Child nests one)"
        app.ask(Picker(heading, options, new="a new category"), save)

    app.jobs.run("categories", lambda: hits.names(app.project), choose, app.complain)


class Unmapped(Browser):
    """Words or semantic fields that are in no category, the commonest first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,a", "assign", "assign to a category"),
        key("b", "switch", "words/fields"),
    ]

    def __init__(self) -> None:
        super().__init__(Listing.of("Not in any category", [], []))
        self.by = "word"

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        app, by = app_of(self), self.by
        if corpus := app.corpus:
            app.jobs.run(
                self,
                lambda: category_tables.unmapped(corpus, app.scope, by),
                lambda listing: self.table.show(listing, self.table.cursor),
                app.complain,
            )

    def action_switch(self) -> None:
        self.by, self.table.cursor = "sem" if self.by == "word" else "word", 0
        self.follow()

    def action_assign(self) -> None:
        self.table.action_choose()

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        assign(app_of(self), self.by, event.row["item"])
