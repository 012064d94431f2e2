"""The Profile's view of themes, each of which one key makes a category."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.standing import Standing
from acamrit_tui.semstat.tables.listing import Row
from acamrit_tui.tui.session.messages import Check, ShowTab
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.tabs.figures import OPEN_KEYS, Figures, FiguresView, columns_of, in_quotes
from acamrit_tui.tui.widgets.keyboard import key


class ThemesView(FiguresView):
    """The view of the themes that the product proposes."""

    TITLE, KEY, NAME = "Profile", "P", "Themes"
    HELP = (
        "What people talked about, in their own words. A machine found these themes and their "
        "tone, so each count is a proposal. For and Against count the people who were positive and "
        "negative there. Adopt a theme to make it a category, which you can check, rename and "
        "merge; ● marks one that is adopted."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        OPEN_KEYS[0],
        key("a", "adopt", "adopt as category", "Adopt this theme as a category"),
        key("e", "check", "check", "Check its category in Postedit, adopting it if need be"),
        *OPEN_KEYS[1:],
        key("c", "compare", "compare", "Compare the themes across groups or questions"),
    ]

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        from acamrit_tui.semstat.passages.themes import themes_of  # loads the word vectors
        from acamrit_tui.semstat.passages.themes.adopting import category_for

        themes, coding = themes_of(corpus, scope), coding_of(corpus)
        listing, labels = themes.listing(), list(themes.labels)

        def is_adopted(theme: int) -> bool:
            name = coding.at_path(category_for(labels[theme]))
            return bool(name) and not coding.undecided(name or "")[themes.members(theme)].any()

        adopted = {label for theme, label in enumerate(labels) if is_adopted(theme)}

        def marked(row: Row) -> str:
            return f"{row['theme']} ●" if row["theme"] in adopted else str(row["theme"])

        def search(row: Row, column: str) -> PassageSearch:
            return PassageSearch.of_theme(row["theme"], row["words"]).in_column(column)

        def details(row: Row, _: str) -> str:
            return in_quotes(row["typical"])

        name, *others = columns_of(
            listing,
            theme="Theme",
            people="People",
            share="%",
            positive="For",
            negative="Against",
            words="Words",
        )
        caption = "Themes that a machine proposes: adopt one to check its count"
        columns, keys = [replace(name, show=marked), *others], ["people", "positive", "negative"]
        return Figures(listing, caption, columns, keys, labels, search, details)

    def _adopt(self, then: Callable[[str, Standing], object]) -> None:
        """`then` gets the category's name, and where it now stands."""
        label, scope = self.row_name, self.session.scope

        def adopt(editor: Editor) -> tuple[str, Standing]:
            from acamrit_tui.semstat.passages.themes import adopt, adopting, themes_of

            corpus, themes = editor.corpus, themes_of(editor.corpus, scope)
            adopt(editor, themes, themes.named(label))
            name = coding_of(corpus).named(adopting.category_for(label))
            return name, Standing.of(corpus, scope, name)

        self.session.decide(self.corpus.text, adopt, lambda done: then(*done))

    def action_adopt(self) -> None:
        def adopted(name: str, standing: Standing) -> None:
            self.tell(
                f"{name} is a category: {standing}.\ne checks it, and 4 lists the categories."
            )

        self._adopt(adopted)

    def action_check(self) -> None:
        self._adopt(lambda name, standing: self.session.post(Check(name, bool(standing.unread))))

    def action_compare(self) -> None:
        self.session.post(ShowTab("L", "Themes"))
