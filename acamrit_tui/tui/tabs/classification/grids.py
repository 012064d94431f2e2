"""The views of people by question and by category, and of the categories that occur together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np
from textual.binding import BindingType

from acamrit_pipeline.errors import UsageError
from acamrit_tui.export.tables import fit
from acamrit_tui.semstat.categories.paths import last_name
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import RECURRING, questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages import grids
from acamrit_tui.semstat.passages.grids import Grid
from acamrit_tui.semstat.passages.reading import PERSON, Reading
from acamrit_tui.semstat.tables.listing import Row
from acamrit_tui.tui.screens.passages.guide import GUIDE_KEY, pick_guide
from acamrit_tui.tui.session.messages import ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.tabs.figures import OPEN_KEYS, Figures, FiguresView, in_quotes
from acamrit_tui.tui.widgets.keyboard import key

_HEADING_CELLS = 12
_NO_CATEGORY = "No categories yet. Adopt some themes in the Profile, or press + on a passage."


class GridView(FiguresView):
    """A view with a row for each person. A subclass gives the grid, and a column's passages."""

    TITLE, KEY = "Classification", "L"
    BINDINGS: ClassVar[list[BindingType]] = [
        *OPEN_KEYS,
        key("r", "column", "read column", "Read everyone's passages in this column"),
    ]
    NOTHING: ClassVar[str]  # what an empty cell means

    def key_names(self) -> dict[str, str]:
        return {"figure(-1)": "column"}

    def column_search(self, key: str, title: str) -> PassageSearch:
        raise NotImplementedError

    def figures_of(self, grid: Grid, caption: str, empty_text: str) -> Figures:
        corpus, keys = grid.corpus, [column.key for column in grid.columns]
        passages, titles = passages_of(corpus), {key: grid.reading(key).title for key in keys}
        names = [corpus.people.all[person].id for person in grid.people.tolist()] if keys else []
        listing = grid.listing() if keys else replace(grid.listing(), size=0)

        def search(row: Row, key: str) -> PassageSearch:
            whole = self.column_search(key, titles[key])
            return whole.narrowed(row["person"], _of_person(row["person"])) if row else whole

        def details(row: Row, key: str) -> str:
            if passages_of(corpus) is not passages or key not in keys:
                return ""
            column = grid.reading(key)
            own = column.of_person(int(grid.people[names.index(row["person"])])).numbers
            said = " ".join(map(passages.text, own[:3].tolist()))
            heading = f"{fit(column.title, 56).rstrip()} ({column.people:,} of {len(names):,})"
            return f"{heading}\n{in_quotes([said]) if said else self.NOTHING}"

        short = [
            replace(own, heading=fit(last_name(own.heading), _HEADING_CELLS).rstrip(), brief=True)
            for own in grid.columns
        ]
        return Figures(listing, caption, [PERSON, *short], keys, names, search, details, empty_text)

    def action_column(self) -> None:
        if self.figures:
            self.session.post(ShowPassages(self.figures.search({}, self.table.marked_column)))


def _of_person(name: str) -> Callable[[Reading], Reading]:
    def narrow(found: Reading) -> Reading:
        places = (n for n, person in enumerate(found.corpus.people.all) if person.id == name)
        return found.of_person(next(places, -1))

    return narrow


class QuestionGrid(GridView):
    """The view of who answered each question."""

    NAME, NOTHING = "Questions", "Never asked, or gave no answer."
    HELP = (
        "Each person's passages in answer to each question; · is someone who was never asked, or "
        "gave no answer. In interviews a machine matches each turn to a question, and does so much "
        "better when given the guide. Read a column, and press ! on a passage that is misplaced."
    )
    BINDINGS: ClassVar[list[BindingType]] = [*GridView.BINDINGS, GUIDE_KEY]

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        is_guessed = RECURRING in questions_of(corpus).sources
        caption = "People by question: " + (
            "a machine guessed these; G gives the guide"
            if is_guessed
            else "passages in each answer"
        )
        empty = "No question recurs. Press G to give the discussion guide."
        return self.figures_of(grids.by_question(corpus, scope), caption, empty)

    def column_search(self, key: str, title: str) -> PassageSearch:
        def read(corpus: Corpus, scope: Scope) -> Reading:
            questions, everything = questions_of(corpus), Reading.of_scope(corpus, scope)
            number = int(key.partition(".")[2])
            if number > len(questions) or questions.title(number) != title:
                raise UsageError("the questions have changed; press Backspace to see them")
            asked = passages_of(corpus).question[everything.numbers] == number
            return replace(everything, numbers=np.compress(asked, everything.numbers), title=title)

        return PassageSearch(title, read)

    def action_guide(self) -> None:
        pick_guide(self.session, self.corpus)


class CategoryGrid(GridView):
    """The view of who is in each category."""

    NAME, NOTHING = "Categories", "No passage of theirs is in it."
    HELP = "Each person's passages in each category; · is none."

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        caption = "People by category: their passages in each"
        return self.figures_of(grids.by_category(corpus, scope), caption, _NO_CATEGORY)

    def column_search(self, key: str, title: str) -> PassageSearch:
        return PassageSearch.of_category(title)


class TogetherView(FiguresView):
    """The view of the pairs of categories that share passages."""

    TITLE, KEY, NAME = "Classification", "L", "Together"
    HELP = (
        "The pairs of categories that share passages. × chance is how many times more they share "
        "than they would by chance. The last column counts the people who have both anywhere."
    )
    BINDINGS: ClassVar[list[BindingType]] = [OPEN_KEYS[0]]

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        listing = grids.together(corpus, scope)
        names = [f"{row['item']} with {row['other']}" for row in listing]

        def search(row: Row, _: str) -> PassageSearch:
            read = partial(grids.of_both, category=row["item"], other=row["other"])
            return PassageSearch(f"{row['item']} with {row['other']}", read)

        def details(row: Row, _: str) -> str:
            return " ".join(listing.notes)

        empty = "No passage is in two categories yet."
        return Figures(
            listing, listing.title, listing.columns, ["passages"], names, search, details, empty
        )
