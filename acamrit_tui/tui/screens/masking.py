"""The Masking screen: all that exports mask or leave out, with keys to keep and to mask."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.export.privacy import review
from acamrit_tui.export.privacy.gate import MaskingGate
from acamrit_tui.export.privacy.masking import CHOSEN, KEPT
from acamrit_tui.export.privacy.words import phrase_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

_NOTHING = "Nothing was found to mask."


def show_masking(session: Session, corpus: Corpus) -> None:
    session.run(
        "masking",
        lambda: MaskingGate(corpus).review,
        lambda listing: session.show(MaskingScreen(session, listing)),
    )


class MaskingScreen(Browser):
    """A browser of what is masked. A choice shows at once, and the counts follow."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("k", "keep", "keep or not"),
        key("K", "keep_above", "keep names down to here"),
        key("m", "mask", "mask a word…"),
        key("slash", "find", "find"),
    ]

    def __init__(self, session: Session, listing: Listing) -> None:
        super().__init__(listing)
        self.session, self.rows = session, list(listing)
        self._unsaved = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "export" and super().check_action(action, parameters)

    def details(self, row: Row | None) -> Sequence[str]:
        return [row["example"]] if row else [_NOTHING]

    def follow(self) -> None:
        if (corpus := self.session.corpus) and not self._unsaved:
            self.session.run("masking", lambda: MaskingGate(corpus).review, self._refill)

    def _refill(self, listing: Listing) -> None:
        """Rows keep their places, so that the cursor stays where the user is working."""
        if self.is_open and not self._unsaved:
            places = {phrase_of(row["item"]): place for place, row in enumerate(self.rows)}
            at = phrase_of((self.table.row or {}).get("item", ""))
            self.rows = sorted(listing, key=lambda row: places.get(phrase_of(row["item"]), -1))
            found = (n for n, row in enumerate(self.rows) if phrase_of(row["item"]) == at)
            self._show(next(found, self.table.cursor))

    def _show(self, cursor: int) -> None:
        self.table.show(Listing.of(self.listing.title, self.listing.columns, self.rows), cursor)

    def _save(self, write: Callable[[], None], message: str = "") -> None:
        def saved(_: object) -> None:
            self._unsaved -= 1
            self.session.say(message)
            if not self._unsaved:
                self.session.reopen()

        def failed(problem: str) -> None:
            self._unsaved -= 1
            self.session.complain(problem)
            self.follow()

        self._unsaved += 1
        self.session.jobs.run(None, write, saved, failed)

    def action_keep(self) -> None:
        row, project = self.table.row, self.session.project
        if row is None or row["people"] is None:
            return
        is_choice = row["becomes"] == KEPT or row["kind"] == CHOSEN
        kept, reset = ([], [row["item"]]) if is_choice else ([row["item"]], [])
        if row["kind"] == review.ATTRIBUTE:
            self._save(lambda: review.choose_attributes(project, kept, reset))
        else:
            self._save(lambda: review.choose(project, kept, forget=reset))
        row["becomes"] = "…" if is_choice else KEPT
        self._show(self.table.cursor + 1)

    def action_keep_above(self) -> None:
        rows = [r for r in self.rows[: self.table.cursor + 1] if r["kind"] in review.MENTIONED]
        names, project = [row["item"] for row in rows], self.session.project
        self._save(lambda: review.choose(project, names), f"Kept {plural(len(names), 'name')}.")
        for row in rows:
            row["becomes"] = KEPT
        self._show(self.table.cursor)

    def action_mask(self) -> None:
        def mask(text: str) -> None:
            if phrase_of(text):
                self._save(lambda: review.choose(self.session.project, mask=[text]))

        self.session.ask(Picker("Mask a word or phrase", [], new="mask this"), mask)

    def action_find(self) -> None:
        options = [Option(str(n), row["item"], row["becomes"]) for n, row in enumerate(self.rows)]
        self.session.ask(Picker("Find", options), lambda place: self.table.move_to(int(place)))
