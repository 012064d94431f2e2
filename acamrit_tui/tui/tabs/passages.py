"""What the reading view and the queues share: whole passages, and the keys that decide on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.passages import Passages, passages_of
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.screens import subcorpora
from acamrit_tui.tui.screens.passages.coder import Coder, Done
from acamrit_tui.tui.screens.passages.describing import cards_of
from acamrit_tui.tui.screens.passages.exchange import ExchangeScreen
from acamrit_tui.tui.screens.passages.searching import show_quotes
from acamrit_tui.tui.session.messages import Back
from acamrit_tui.tui.session.passage_search import Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.bars import APP_KEY_CELLS, Bar, MoreKeys
from acamrit_tui.tui.widgets.cards import Card, Cards, Mark, places_around
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key

EXCHANGE_KEY = key("enter", "exchange", "context", "The whole exchange around it, with its speaker")
UNDO_KEY = key("u", "app.undo(False)", "undo")
BACK_KEY = key("backspace,escape", "back", "back", "Go back; also Backspace", "Esc")
HIDE_KEY = key("h", "hide", "", "Hide this passage from the counts")
_NEED_A_PASSAGE = {"passage", "exchange", "hide"}


@dataclass(frozen=True, eq=False)
class Shown:
    """The passages on show, with the table that numbers them. Its methods run as jobs."""

    reading: Reading
    passages: Passages
    text: Text  # whose tokens the cards' starts are
    subject: str = ""  # whose opinions are shown
    remarks: Mapping[int, Mark] = field(default_factory=dict)  # by place, before its other marks

    @property
    def is_current(self) -> bool:
        return passages_of(self.reading.corpus) is self.passages

    def require_current(self) -> None:
        if not self.is_current:
            raise AcamritError("The passages changed just then. Try again.")

    def cards(self, cursor: int) -> dict[int, Card]:
        """Those around a place; or none, if the passages have been cut afresh."""
        if not self.is_current:
            return {}
        cards = cards_of(self.reading, places_around(cursor, len(self.reading)), self.subject)
        return {
            place: replace(card, marks=[self.remarks.get(place, Mark("")), *card.marks])
            for place, card in cards.items()
        }

    def guarded(self, listing: Listing) -> Listing:
        """A listing of these passages, which gives no wrong ones if they are cut afresh."""

        def page(start: int, stop: int) -> list[Row]:
            self.require_current()
            return listing.page(start, stop)

        return replace(listing, page=page)


class PassagesView(Tab):
    """A view of whole passages. A subclass chooses them, and lays out its widgets."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.coder = Coder(session)
        self.shown: Shown | None = None
        self.caption, self.cards, self.more_keys = Bar(), Cards(), MoreKeys(APP_KEY_CELLS)

    def key_names(self) -> dict[str, str]:
        return self.coder.key_names()

    def keys_changed(self) -> None:
        super().keys_changed()
        self.more_keys.set_keys(self.keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_passage = bool(self.cards.count)
        return super().check_action(action, parameters) and (
            has_passage or action not in _NEED_A_PASSAGE
        )

    @property
    def spot(self) -> Spot | None:
        card = self.cards.card
        return Spot(self.shown.text, card.start) if card and self.shown else None

    def clear(self, text: str) -> None:
        self.shown = None
        self.cards.clear(text)
        self.caption.set(plain(""), plain(""))
        self.keys_changed()

    def failed(self, problem: str) -> None:
        self.clear(problem[:1].upper() + problem[1:])

    def tell(self, account: str) -> None:
        if "\n" in account:
            super().tell(account)
        else:
            self.more_keys.say(plain(account, self.session.inks.success))

    def on_key(self) -> None:
        self.more_keys.say(plain(""))

    def on_cards_moved(self) -> None:
        self.follow_cursor()

    def follow_cursor(self) -> None:
        if self.cards.needs_cards and (shown := self.shown):
            cursor = self.cards.cursor

            def supply(cards: dict[int, Card]) -> None:
                if self.shown is shown and cards:
                    self.cards.supply(cards)

            self.session.run(self.cards, lambda: shown.cards(cursor), supply)

    def decided(self, done: Done) -> None:
        """A key has saved something, and the view is about to be loaded again."""
        self.tell(done.account)

    def _at_cursor(self, act: Callable[[Spot], object]) -> None:
        if spot := self.spot:
            act(spot)

    def action_passage(self, what: str) -> None:
        self._at_cursor(lambda spot: self.coder.act(what, spot, self.decided))

    def action_exchange(self) -> None:
        session = self.session
        self._at_cursor(lambda spot: session.show(ExchangeScreen(session, self.coder, spot)))

    def action_hide(self) -> None:
        self._at_cursor(lambda spot: subcorpora.hide(self.session, self.corpus, spot.token))

    def action_quotes(self) -> None:
        show_quotes(self.session, self.corpus)

    def action_back(self) -> None:
        self.stale |= self.session.jobs.cancel(self)
        self.session.post(Back())
