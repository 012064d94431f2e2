"""The People screen: who was taken for what, with a key to correct a role or merge two people."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.table import Person
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.identity import merge_people, separate_person, swap_role
from acamrit_tui.semstat.tables.listing import Row
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.keyboard import key


class PeopleScreen(Browser):
    """A browser of everyone who speaks, with their roles and labels."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("r", "swap_role", "swap role"),
        key("m", "merge", "merge with…"),
        key("u", "separate", "unmerge"),
    ]

    def __init__(self, session: Session, corpus: Corpus) -> None:
        super().__init__(status.people_listing(corpus, Scope()))
        self.session, self.corpus = session, corpus

    @property
    def _person(self) -> Person:
        return self.corpus.people.all[self.table.cursor]

    def details(self, row: Row | None) -> Sequence[str]:
        if row is None:
            return []
        files = ", ".join(row["documents"][:3]) + ("…" if row["documents"][3:] else "")
        who = f"{', '.join(row['labels'])} in {files}. {row['role'].capitalize()}: {row['reason']}."
        return [who, *self.table.listing.notes]

    def follow(self) -> None:
        self.corpus = self.session.corpus or self.corpus
        self.table.show(status.people_listing(self.corpus, Scope()), self.table.cursor)

    def _save(self, change: Callable[[Corpus, Person], None]) -> None:
        corpus, person = self.corpus, self._person
        self.session.save(lambda: change(corpus, person))

    def action_swap_role(self) -> None:
        self._save(swap_role)

    def action_separate(self) -> None:
        self._save(separate_person)

    def action_merge(self) -> None:
        person, everyone = self._person, self.corpus.people.all
        options = [Option(str(n), p.id, p.role) for n, p in enumerate(everyone) if p is not person]

        def merge(number: str) -> None:
            self._save(lambda corpus, own: merge_people(corpus, own, everyone[int(number)]))

        self.session.ask(Picker(f"{person.id} is the same person as", options), merge)
