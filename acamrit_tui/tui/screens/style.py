"""The style view: how well each set of features tells some groups apart, and what marks each."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.worker import get_current_worker

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.semstat import style
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style import items, salience
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.session.messages import ShowLines
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Page
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable


class StudySpec(NamedTuple):
    """All that a study's result depends on."""

    corpus: Corpus
    revision: int
    scope: Scope
    split: tuple[str, ...]
    classifier: str


class CancelledError(AcamritError):
    """The error that ends work which is no longer wanted."""


class Study:
    """One analysis of style. Features are taken on the jobs' thread, and training has its own."""

    def __init__(self, session: Session, spec: StudySpec, changed: Callable[[], object]) -> None:
        self._jobs, self.spec, self._changed = session.jobs, spec, changed
        self.salient: Listing | None = None
        self.result: style.Style | None = None
        self.status = "Starting…"  # until there is a result
        self.stopped = False
        session.jobs.run(self, self._measure, self._measured, self._failed)

    def cancel(self) -> None:
        self.stopped = self.result is None
        self._jobs.cancel(self)

    def _progress(self, share: float, doing: str) -> None:
        if self.stopped:
            raise CancelledError
        if (status := f"{doing.capitalize()}: {share // 0.05 * 5:.0f}%") != self.status:
            self.status = status
            self._jobs.call_on_ui(self._changed)

    def _measure(self) -> tuple[style.Features, Listing]:
        corpus, _, scope, split, _ = self.spec
        features = style.measure([corpus], scope, split, None, self._progress)
        return features, salience.salient_listing(features)

    def _measured(self, found: tuple[style.Features, Listing]) -> None:
        features, self.salient = found
        self._jobs.run_aside(lambda: self._train(features))
        self._changed()

    def _train(self, features: style.Features) -> None:
        def progress(share: float, doing: str) -> None:
            if get_current_worker().is_cancelled:  # the app is closing
                self.stopped = True
            self._progress(share, doing)

        with suppress(CancelledError):
            self.result = style.classify(features, self.spec.classifier, progress)
            self._jobs.call_on_ui(self._changed)

    def _failed(self, problem: str) -> None:
        self.stopped, self.status = True, problem
        self._changed()


class StyleView:
    """The state of the style screen, so that it opens again as it was left, with no work redone."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.study: Study | None = None
        self.split: tuple[str, ...] = ()
        self.classifier = style.LINEAR
        self.on_salient = False
        self.cursors = {False: 0, True: 0}  # by `on_salient`
        self._screen: StyleScreen | None = None

    def screen(self, split: list[str]) -> StyleScreen:
        if self.split != tuple(split):
            self.split, self.on_salient, self.cursors = tuple(split), False, {False: 0, True: 0}
        self._screen = StyleScreen(self)
        return self._screen

    def ask(self, corpus: Corpus) -> None:
        spec = StudySpec(corpus, corpus.revision, self.session.scope, self.split, self.classifier)
        if self.study is None or self.study.stopped or self.study.spec != spec:
            self.cancel()
            self.study = Study(self.session, spec, self._study_changed)

    def _study_changed(self) -> None:
        if self._screen and self._screen.is_open:
            self._screen.draw()
        elif self.study and self.study.result:
            self.session.say(f"{self.study.result.verdict()} L, then y, shows the table.")

    def cancel(self) -> None:
        if self.study:
            self.study.cancel()


class StyleScreen(Browser):
    """A browser of a study's two tables: the accuracies, and what marks each group."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("t,tab", "other_table", "other table"),
        key("s", "strike", "strike out"),
        key("b", "background", "background"),
        key("n", "classifier", "classifier"),
        key("i,question_mark", "explain", "info"),
    ]

    def __init__(self, view: StyleView) -> None:
        super().__init__(Listing.of("", [], []), choose=True)
        self.session, self.view = view.session, view
        self._shown: object = None

    @property
    def study(self) -> Study:
        assert self.view.study is not None
        return self.view.study

    def on_mount(self) -> None:
        self.call_later(self.follow)  # once the base classes have shown their empty listing

    def follow(self) -> None:
        if corpus := self.session.corpus:
            self.view.ask(corpus)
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
            plain(f"Style by {', '.join(view.split)}: {what}", self.session.inks.strong)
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
        lines = []
        if study.result:
            lines.append(study.result.verdict())
        elif not study.stopped:
            lines.append(f"{study.status}. Esc cancels." if row else "Esc cancels.")
        if row and self.view.on_salient:
            lines.append("Rates are per 1,000 words.")
        return lines

    def action_other_table(self) -> None:
        self.view.on_salient = not self.view.on_salient
        self.draw()

    def action_classifier(self) -> None:
        linear = self.view.classifier == style.LINEAR
        self.view.classifier = style.NETWORK if linear else style.LINEAR
        self.follow()

    def action_strike(self) -> None:
        row, session = self.table.row, self.session
        if row and row["kind"] == items.WORD:
            session.save(lambda: salience.strike(session.project, row["item"]))
        else:
            session.say("Only a word can be struck out as topical.")

    def action_explain(self) -> None:
        result = self.study.result
        parts = [*(result.listing().notes if result else []), _HELP]
        self.session.show(Page("Style", paragraphs("\n\n".join(parts))))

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
        search = Search(title, lambda corpus, scope: salience.uses(corpus, scope, split, row))
        self.session.post(ShowLines(search))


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
