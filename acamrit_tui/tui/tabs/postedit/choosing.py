"""The dialog that chooses what to review in the Postedit tab: a category's passages, or words."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.tui.screens.categorise import add_category
from acamrit_tui.tui.session.messages import Check
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_CATEGORY = "\n"  # begins the value of an option that is a category


def choose_queue(session: Session, others: Sequence[Option], then: Callable[[str], object]) -> None:
    """Offer each category, and some other options. `then` gets the value of one of those."""

    def chosen(value: str) -> None:
        if value == _CATEGORY:
            add_category(session)
        elif value.startswith(_CATEGORY):
            session.post(Check(value.removeprefix(_CATEGORY)))
        else:
            then(value)

    def ask(names: list[str]) -> None:
        categories = [
            Option(_CATEGORY + name, name, "passages for this category") for name in names
        ]
        new = Option(_CATEGORY, "A new category…", "passages that are like its name")
        session.ask(Picker("Review", [*categories, new, *others]), chosen)

    if corpus := session.corpus:
        session.run("queues", lambda: coding_of(corpus).names, ask)
