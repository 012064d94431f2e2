"""The view of themes across groups of people, or across questions."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

import numpy as np
from textual.binding import BindingType

from acamrit_pipeline.errors import UsageError
from acamrit_tui.export.tables import fit
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import groups
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import QUESTION
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.figures import OPEN_KEYS, Figures, FiguresView
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

_HEADING_CELLS = 14


class ThemeGroupsView(FiguresView):
    """The view of how many of each group raised each theme."""

    TITLE, KEY, NAME = "Classification", "L", "Themes"
    HELP = (
        "How many people of each group, or of those asked each question, raised each theme. The "
        "clearest differences come first, and * marks one that holds across people. A machine "
        "found the themes: to compare checked counts, adopt them, and compare groups by category."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *OPEN_KEYS,
        key("c", "split", "compare by…", "Compare by another attribute, by two, or by question"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.split = ""  # until one is chosen, the first that makes groups

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        from acamrit_tui.semstat.passages.themes import compare, themes_of  # loads the vectors
        from acamrit_tui.semstat.passages.themes.comparing import SHARE

        split, themes = self.split or _first_split(corpus, scope), themes_of(corpus, scope)
        comparison = compare(corpus, themes, [split])
        listing, by_key = comparison.listing(), {SHARE + own.name: own for own in comparison.groups}

        def search(row: Row, key: str) -> PassageSearch:
            name = by_key[key].name

            def in_group(found: Reading) -> Reading:
                grouping = groups(found.corpus, found.scope, [split])
                places = [n for n, own in enumerate(grouping.groups) if own.name == name]
                turns = passages_of(found.corpus).turn[found.numbers]
                inside = np.isin(grouping.of_part[grouping.parts.of_turn[turns]], places)
                return replace(found, numbers=found.numbers[inside])

            words = themes.words[themes.named(row["theme"])]
            return PassageSearch.of_theme(row["theme"], words).narrowed(name, in_group)

        def details(row: Row, key: str) -> str:
            if not (group := by_key.get(key)):
                return ""
            verdict = "* The groups differ, across people." if row["significant"] else ""
            people = f"{row['people'][group.name]:,} of {group.people:,} people"
            return f"{group.name}: {people}.\n{verdict}"

        name, *others = (own for own in listing.columns if own.brief)
        others.sort(key=lambda own: own.key in by_key)  # the mark stays in sight of many groups
        columns = [
            name,
            *(replace(c, heading=fit(c.heading, _HEADING_CELLS).rstrip()) for c in others),
        ]
        caption = f"Themes that a machine proposes, by {split}"
        names = [row["theme"] for row in listing]
        return Figures(
            listing, caption, columns, list(by_key), names, search, details, "No themes."
        )

    def action_split(self) -> None:
        def compare(split: str) -> None:
            self.split, self.table.marked_column = split, ""
            self.wanted, self.figures, self.table.cursor = "", None, 0
            self.table.show(Listing.of("", [], []))
            self.load()

        corpus = self.corpus
        names = dict.fromkeys([*corpus.people.attributes, QUESTION, *corpus.settings.subcorpora])
        options = [Option(name, name) for name in names]
        new = "two, as in sex, age:30,50"
        self.session.ask(Picker("Compare the themes by", options, self.split, new), compare)


def _first_split(corpus: Corpus, scope: Scope) -> str:
    for name in [*corpus.people.attributes, QUESTION]:
        with suppress(UsageError):
            groups(corpus, scope, [name])
            return name
    raise UsageError(
        "there are no groups to compare: no attribute or question divides these people"
    )
