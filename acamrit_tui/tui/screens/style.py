"""The style view: how well each set of features tells some groups apart, and what marks each."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.binding import BindingType
from textual.worker import get_current_worker

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.semstat import style
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style import items, salience
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.tabs.concordance import Search
from acamrit_tui.tui.widgets.dialogs import Browser, Page
from acamrit_tui.tui.widgets.display import app_of, paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp


class Question(NamedTuple):
    corpus: Corpus
    revision: int
    scope: Scope
    split: tuple[str, ...]
    classifier: str


class CancelledError(AcamritError):
    """Raised inside work that is no longer wanted."""


class Study:
    """One analysis. Features are taken on the jobs' thread, and training has its own."""

    def __init__(self, app: AcamritApp, question: Question) -> None:
        self._app, self.question = app, question
        self.salient: Listing | None = None
        self.result: style.Style | None = None
        self.status = "Starting…"  # until there is a result
        self.stopped = False
        app.jobs.run(self, self._measure, self._measured, self._failed)

    def cancel(self) -> None:
        self.stopped = self.result is None
        self._app.jobs.cancel(self)

    def _progress(self, share: float, doing: str) -> None:
        if self.stopped:
            raise CancelledError
        if (status := f"{doing.capitalize()}: {share // 0.05 * 5:.0f}%") != self.status:
            self.status = status
            self._app.call_later(self._changed)

    def _measure(self) -> tuple[style.Features, Listing]:
        corpus, _, scope, split, _ = self.question
        features = style.measure([corpus], scope, split, None, self._progress)
        return features, salience.salient_listing(features)

    def _measured(self, found: tuple[style.Features, Listing]) -> None:
        features, self.salient = found
        self._app.run_worker(lambda: self._train(features), thread=True)
        self._changed()

    def _train(self, features: style.Features) -> None:
        def progress(share: float, doing: str) -> None:
            self.stopped |= get_current_worker().is_cancelled  # the app is closing
            self._progress(share, doing)

        with suppress(CancelledError):
            self.result = style.classify(features, self.question.classifier, progress)
            self._app.call_later(self._changed)

    def _failed(self, problem: str) -> None:
        self.stopped, self.status = True, problem
        self._changed()

    def _changed(self) -> None:
        screens = [screen for screen in self._app.screen_stack if isinstance(screen, StyleScreen)]
        if screens and screens[0].is_mounted:
            screens[0].draw()
        elif self.result:
            self._app.say(f"{self.result.verdict()} L, then y, shows the table.")


class StyleView:
    """What outlives the screen, so that it opens again where it was left, with no work redone."""

    def __init__(self) -> None:
        self.study: Study | None = None
        self.split: tuple[str, ...] = ()
        self.classifier = style.LINEAR
        self.on_salient = False
        self.cursors = {False: 0, True: 0}  # by `on_salient`

    def screen(self, split: list[str]) -> StyleScreen:
        if self.split != tuple(split):
            self.split, self.on_salient, self.cursors = tuple(split), False, {False: 0, True: 0}
        return StyleScreen(self)

    def ask(self, app: AcamritApp, corpus: Corpus) -> None:
        question = Question(corpus, corpus.revision, app.scope, self.split, self.classifier)
        if self.study is None or self.study.stopped or self.study.question != question:
            self.cancel()
            self.study = Study(app, question)

    def cancel(self) -> None:
        if self.study:
            self.study.cancel()


class StyleScreen(Browser):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t,tab", "other_table", "other table"),
        key("s", "strike", "strike out"),
        key("b", "background", "background"),
        key("n", "classifier", "classifier"),
        key("i,question_mark", "explain", "info"),
    ]

    def __init__(self, view: StyleView) -> None:
        super().__init__(Listing.of("", [], []), choose=True)
        self.view = view
        self._shown: object = None

    @property
    def study(self) -> Study:
        assert self.view.study is not None
        return self.view.study

    def on_mount(self) -> None:
        self.call_later(self.follow)  # once the base classes have shown their empty listing

    def follow(self) -> None:
        app = app_of(self)
        if app.corpus:
            self.view.ask(app, app.corpus)
            self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_salient, study = self.view.on_salient, self.view.study
        return {
            "choose": on_salient,
            "strike": on_salient,
            "classifier": not on_salient,
            "background": bool(study and not study.result and not study.stopped),
            "export": bool(self.table.listing.size),
        }.get(action, True)

    def draw(self) -> None:
        study, view = self.study, self.view
        what = "what marks each group" if view.on_salient else f"{view.classifier} classifier"
        self.title_bar.set(
            plain(f"Style by {', '.join(view.split)}: {what}", app_of(self).inks.strong)
        )
        source = study.salient if view.on_salient else study.result
        if source is None:
            self.table.show(self.listing, empty_text=study.status)
        elif source is not self._shown:
            listing = source if isinstance(source, Listing) else source.listing()
            self.table.show(listing, view.cursors[view.on_salient])
        self._shown = source
        self.on_virtual_table_moved()
        self.show_keys()

    def details(self, row: Row | None) -> list[str]:
        if row:
            self.view.cursors[self.view.on_salient] = self.table.cursor
        if (study := self.view.study) is None:
            return []
        working = f"{study.status}. Esc cancels." if row else "Esc cancels."
        lines = [study.result.verdict()] if study.result else [] if study.stopped else [working]
        return [*lines, "Rates are per 1,000 words."] if row and self.view.on_salient else lines

    def action_other_table(self) -> None:
        self.view.on_salient ^= True
        self.draw()

    def action_classifier(self) -> None:
        linear = self.view.classifier == style.LINEAR
        self.view.classifier = style.NETWORK if linear else style.LINEAR
        self.follow()

    def action_strike(self) -> None:
        row, app = self.table.row, app_of(self)
        if row and row["kind"] == items.WORD:
            app.save(lambda: salience.strike(app.project, row["item"]))
        else:
            app.say("Only a word can be struck out as topical.")

    def action_explain(self) -> None:
        result = self.study.result
        parts = [*(result.listing().notes if result else []), _HELP]
        self.app.push_screen(Page("Style", paragraphs("\n\n".join(parts))))

    def action_background(self) -> None:
        self.dismiss(None)

    def action_close(self) -> None:
        self.view.cancel()
        self.dismiss(None)

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        row, split = event.row, self.view.split
        if not self.view.on_salient:
            event.prevent_default()
            self.action_other_table()
            return
        title = f"{row['item']} {row['meaning']}".strip() + f", by {row['group']}"
        app_of(self).show_lines(
            Search(title, lambda corpus, scope: salience.uses(corpus, scope, split, row))
        )


_HELP = """\
A p over 0.05 means that shuffled groups often score as well. Among so many rows one may fall \
under it by luck, so trust the row "all" first. "topic" has only the words and semantic fields \
that say what is talked about. "manner" has timing, grammar and the other common words.

t      Switch between the accuracies and what marks each group
Enter  The lines behind a salient word or feature; L, then y, comes back
s      Strike a word out as topical; again to put it back
n      Switch between the linear classifier and the paper's slower network
b      Use the other tabs while the work goes on
Esc    Close, and cancel any work"""
