"""The Classification tab's first view: choose a subcorpus, and set groups side by side."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import Group, groups, scheme_listing, split_names
from acamrit_tui.semstat.corpus.questions import QUESTION
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import ProfileSpec
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.screens import subcorpora
from acamrit_tui.tui.screens.passages.guide import GUIDE_KEY, pick_guide
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.screens.style import StyleView
from acamrit_tui.tui.session.messages import ShowLines, ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.counts import Counter, CountsTab
from acamrit_tui.tui.widgets.keyboard import action_of, class_keys, key
from acamrit_tui.tui.widgets.table import VirtualTable

_SCHEME_ONLY = {"select", "compare", "read", "guide"}
_GROUPS_ONLY = {"lines", "group", *map(action_of, class_keys(CountsTab))} - {"leave_filter"}


class ClassificationTab(CountsTab):
    """The view of the people's attributes, and of their groups side by side."""

    TITLE, KEY, NAME = "Classification", "L", "Groups"
    HELP = (
        "Each attribute's values, and each question. Choose one as the subcorpus that every tab "
        "counts, or set its groups side by side. There a bar is the item's share of "
        "that group's words, and * marks a difference that holds across people."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "select", "count only these", "Count only these; again to count them all"),
        key(
            "c", "compare", "compare", "Set this attribute's groups, or the questions, side by side"
        ),
        key("r", "read", "read", "Read these people's passages, or the answers to this question"),
        GUIDE_KEY,
        key("enter", "lines", "lines", "This group's lines for this row"),
        key("left", "group(-1)", "group", "Move to another group", "←→"),
        key("right", "group(1)", ""),
        key("y", "style", "style", "Can these groups be told apart, and by topic or by manner?"),
        key("m", "split", "cross…", "Compare by two attributes, or by bands of your own"),
        key("h", "hidden", "", "The hidden passages; show one again"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.split: list[str] = []  # none while the scheme is on show
        self._place = self._scheme_cursor = 0
        self._style = StyleView(session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        idle = _SCHEME_ONLY if self.split else _GROUPS_ONLY
        return super().check_action(action, parameters) and action not in idle

    def counter(self, spec: ProfileSpec) -> Counter:
        split = self.split
        return lambda corpus, scope: Comparison(corpus, scope, split, spec)

    def load(self) -> None:
        if self.split:
            super().load()
            return
        corpus, everyone = self.corpus, Scope(questions=self.session.scope.questions)
        self.counted = None
        with_questions = self.session.preparation.has_questions(corpus)

        def work() -> Listing:
            listing = scheme_listing(corpus, everyone, with_questions)
            hint = "" if with_questions else " (2 finds the questions)"
            return replace(listing, title=listing.title + hint)

        self.work(work, self._show_scheme)

    def failed(self, problem: str) -> None:
        """Groups that cannot be compared in this subcorpus give way to the scheme."""
        super().failed(problem)
        if self.split:
            self._leave_groups()

    def _show_scheme(self, listing: Listing) -> None:
        def value(row: Row) -> str:
            return f"{'●' if row['condition'] in self.session.scope.where else ' '} {row['value']}"

        columns = [
            replace(c, show=value, heading="  Value") if c.key == "value" else c
            for c in listing.only("attribute", "value", "people", "words").columns
        ]
        self.table.marked_column = ""
        self.show(replace(listing, columns=columns), self._scheme_cursor)

    def show(self, listing: Listing, cursor: int) -> None:
        super().show(listing, cursor)
        if self.split:
            self.action_group(0)
        elif not listing.size:
            self.table.empty_text = " ".join(listing.notes)

    def note(self, row: Row) -> str:
        if not (group := self._group) or "counts" not in row:
            if "condition" not in row:
                return ""
            self._scheme_cursor = self.table.cursor
            return f"{row['condition']}. S joins several conditions, and saves them."
        people = f"{row['people'][group.name]:,} of {group.people:,} people"
        share = 100 * row["counts"][group.name] / group.words
        return f"{group.name}: {people}, {share:.2f}% of words. {super().note(row)}"

    @property
    def _group(self) -> Group | None:
        found = self.counted.groups if isinstance(self.counted, Comparison) else []
        return found[min(self._place, len(found) - 1)] if found else None

    def action_group(self, step: int) -> None:
        if isinstance(counted := self.counted, Comparison):
            self._place = (self._place + step) % len(counted.groups)
            keys = (column.key for column in self.table.listing.columns)
            self.table.marked_column = next(k for k in keys if counted.group_at(k) == self._group)
            self.table.reveal(self.table.marked_column)
            self.on_virtual_table_moved()

    def action_select(self) -> None:
        self.table.action_choose()

    action_lines = action_select

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        if group := self._group:
            search = Search.behind(self.view.spec, event.row["item"], self.split, group.name)
            self.session.post(ShowLines(search))
        elif "condition" in event.row:
            scope, condition = self.session.scope, event.row["condition"]
            same = {
                r["condition"]
                for r in self.table.listing
                if r["attribute"] == event.row["attribute"]
            }
            kept = tuple(own for own in scope.where if own not in same)
            self.session.set_scope(
                replace(scope, where=kept if condition in scope.where else (*kept, condition))
            )

    def _attribute(self) -> str:
        row = self.table.row or {}
        return str(
            row["value"] if row.get("attribute") == "subcorpus" else row.get("attribute", "")
        )

    def action_compare(self) -> None:
        if attribute := self._attribute():
            self._compare([attribute])

    def action_read(self) -> None:
        if not (row := self.table.row) or "condition" not in row:
            return

        def read(corpus: Corpus, scope: Scope) -> Reading:
            return Reading.of_scope(corpus, scope.narrowed(row["condition"]))

        title = row["value"] if row["attribute"] == QUESTION else row["condition"]
        self.session.post(ShowPassages(PassageSearch(title, read)))

    def action_guide(self) -> None:
        pick_guide(self.session, self.corpus)

    def action_style(self) -> None:
        if self.split or self._attribute():
            self.session.show(self._style.screen(self.split or [self._attribute()]))

    def action_split(self) -> None:
        corpus, scope = self.corpus, self.session.scope
        hint = (
            f"One attribute, or two to cross: {', '.join([*corpus.people.attributes, QUESTION])}\n"
            "age:30,50 cuts a number into bands. Saved subcorpora can be groups too."
        )
        value = ", ".join(self.split) or self._attribute()
        prompt = Prompt(
            self.session, "Compare by", hint, value, lambda text: groups(corpus, scope, [text])
        )
        self.session.ask(prompt, lambda text: self._compare(split_names([text])))

    def _compare(self, split: list[str]) -> None:
        self.split, self._place = split, 0
        self.change(replace(self.view, sort="", descending=None, item=""))

    def action_back(self) -> None:
        if self._earlier:
            super().action_back()
        else:
            self._leave_groups()

    def _leave_groups(self) -> None:
        self.split = []
        self._earlier.clear()
        self.load()

    def action_hidden(self) -> None:
        subcorpora.review_hidden(self.session, self.corpus)
