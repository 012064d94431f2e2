"""The Profile's view of the categories, with the keys that add, rename, merge and delete them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

import numpy as np
from textual.binding import BindingType

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import codeframe, coding
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.passages.standing import Standing
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.tables.listing import Row
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.screens.categorise import add_category
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import Check
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.tabs.figures import OPEN_KEYS, Figures, FiguresView, columns_of, in_quotes
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

_NONE_YET = (
    "No categories yet. Press 2 for the themes and adopt some, or a to name one of your own. "
    "In any view of text, + puts a passage in one."
)


class CategoriesView(FiguresView):
    """The view of the codeframe."""

    TITLE, KEY, NAME = "Profile", "P", "Categories"
    HELP = (
        "Your codeframe. A category's passages are its rules' hits, plus each yes, less each no. "
        "Unread counts the people who are in it only by a machine's guess that was accepted "
        "unread. For and Against count people by the tone that a machine found, unless corrected."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        OPEN_KEYS[0],
        key("e", "check", "check", "Check this category in Postedit, and find more for it"),
        key("a", "add", "add", "Add a category by its name, and see what is suggested for it"),
        key("r", "rename", "rename", "Rename it; Parent/Child puts it inside another"),
        key("m", "merge", "merge", "Merge it into another"),
        key("d", "delete", "delete", "Delete it, with its rules and decisions"),
        *OPEN_KEYS[1:],
    ]

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        listing = category_tables.listing(corpus, scope)
        columns = columns_of(
            listing,
            item="Category",
            people="People",
            unread="Unread",
            positive="For",
            negative="Against",
            quotes="Quotes",
            words="Words",
        )
        for place, side in ((3, "positive"), (4, "negative")):
            columns[place] = replace(columns[place], show=_with_mixed(side))
        keys = ["people", "unread", "positive", "negative", "quotes"]
        names = [row["item"] for row in listing]

        def details(row: Row, column: str) -> str:
            return _details(corpus, scope, row, column)

        caption = "Categories, by the people in each"
        return Figures(listing, caption, columns, keys, names, _search, details, _NONE_YET)

    def _change(self, change: Callable[[Editor], str], go_to: str = "") -> None:
        def changed(account: str) -> None:
            self.wanted = go_to
            self.tell(f"{account}. u undoes it.")

        self.session.correct(self.corpus.text, change, changed)

    def action_check(self) -> None:
        if row := self.table.row:
            self.session.post(Check(self.row_name, bool(row["unread"])))

    def action_add(self) -> None:
        add_category(self.session)

    def action_rename(self) -> None:
        old = self.row_name

        def rename(new: str) -> None:
            self._change(lambda editor: codeframe.rename(editor, old, new), new)

        hint = "Parent/Child puts it inside another."
        self.session.ask(
            Prompt(self.session, f"Rename {old} as", hint, old, coding.new_path), rename
        )

    def action_merge(self) -> None:
        old, names = self.row_name, self.figures.names if self.figures else []

        def merge(into: str) -> None:
            self._change(lambda editor: codeframe.merge(editor, old, into), into)

        options = [Option(name, name) for name in names if name != old]
        self.session.ask(Picker(f"Merge {old} into", options), merge)

    def action_delete(self) -> None:
        name = self.row_name
        options = [Option("keep", "Keep it"), Option("delete", "Delete it", "u brings it back")]

        def delete(answer: str) -> None:
            if answer == "delete":
                self._change(lambda editor: codeframe.delete(editor, name))

        heading = f"Delete {name}, with its rules and decisions?"
        self.session.ask(Picker(heading, options[::-1]), delete)


def _with_mixed(side: str) -> Callable[[Row], str]:
    """Someone who was both positive and negative is in each figure, as with themes and opinions."""
    return lambda row: f"{row[side] + row['mixed']:,}"


def _search(row: Row, column: str) -> PassageSearch:
    name = row["item"]

    def quoted(found: Reading) -> Reading:
        numbers = Standing.of(found.corpus, found.scope, found.title).quoted
        return replace(found, numbers=numbers, title=f"{found.title}, quotes")

    def unread(found: Reading) -> Reading:
        own = Standing.of(found.corpus, found.scope, found.title)
        person = passages_of(found.corpus).person
        read = person[np.setdiff1d(own.members, own.guessed)]
        return replace(found, numbers=own.guessed[~np.isin(person[own.guessed], read)])

    search = PassageSearch.of_category(name)
    if column in ("quotes", "unread"):
        return search.narrowed(column, quoted if column == "quotes" else unread)
    return search.in_column(column)


def _details(corpus: Corpus, scope: Scope, row: Row, column: str) -> str:
    """What its count rests on and any estimate; or, on its quotes, the first of them."""
    from acamrit_tui.semstat.passages.suggestions.estimates import Sample  # loads SciPy

    name = coding_of(corpus).at_path(row["item"])
    if name is None:
        return ""
    standing = Standing.of(corpus, scope, name)
    if column == "quotes":
        quotes = map(passages_of(corpus).text, standing.quoted[:3].tolist())
        return in_quotes(quotes) or 'In any view of text, " quotes a passage.'
    guessed, sample = len(standing.guessed), Sample(corpus, scope, name)
    rests_on = f"{plural(row['rules'], 'rule')}, {row['yes']:,} yes and {row['no']:,} no"
    unread = f"; {guessed:,} of the yeses are unread" if guessed else ""
    estimate = sample.describe() if sample.estimate() else ""
    return f"{plural(row['passages'], 'passage')}, by {rests_on}{unread}.\n{estimate}"
