"""The Postedit tab itself: what each of its keys does."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Key

from acamrit_pipeline.edits.idioms import idiom_rows
from acamrit_pipeline.edits.records import LINKS
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import history, queues, values
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import Queue
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.screens.passages.coder import Coder, Done
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.passage_search import Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.postedit import keys
from acamrit_tui.tui.tabs.postedit.checking import QualityCheck
from acamrit_tui.tui.tabs.postedit.choosing import choose_queue
from acamrit_tui.tui.tabs.postedit.cursor import Cursor
from acamrit_tui.tui.tabs.postedit.history import HistoryScreen
from acamrit_tui.tui.tabs.postedit.place import IN_ORDER, Place
from acamrit_tui.tui.tabs.postedit.pointing import Pointing
from acamrit_tui.tui.tabs.postedit.tagging import Tagging, tag_picker
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.keyboard import action_of


class PosteditTab(Tab):
    """The view in which tags are corrected. Its `Cursor` holds the place and draws it."""

    TITLE, KEY, NAME = "Postedit", "E", "Words"
    HELP = (
        "Each word has its tag under it: ? marks a doubtful one, ✓ one that an analyst has "
        "corrected or accepted, and │ the start of a sentence. An idiom is underlined, and has one "
        "tag. A percentage with ~ is estimated from rank. Every correction is saved at once. To "
        "correct many, correct one and then press a or l. To check a category's passages, press o."
    )
    BINDINGS: ClassVar[list[BindingType]] = [*keys.KEYS]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor = Cursor(session)
        self._tagging, self._check = Tagging(self, self.cursor), QualityCheck(self, self.cursor)
        self._coder = Coder(session)
        self._queued_for: tuple[Corpus, Scope] | None = None
        self._ready: Text | None = None  # the text whose columns have been loaded

    def compose(self) -> ComposeResult:
        yield from (self.cursor.bar, self.cursor.running_text, self.cursor.panel)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        cursor = self.cursor
        if cursor.place is None or cursor.place.text is not self._ready:
            return False
        if cursor.pointing:
            return keys.works_while_pointing(action, cursor.pointing.what)
        if cursor.read_only and action not in keys.READING:
            return False
        return action not in keys.ONLY_POINTING

    def on_key(self, event: Key) -> None:
        if self.cursor.read_only and event.key != "escape":
            actions = {action_of(own) for own in keys.KEYS if own.key == event.key}
            if actions - keys.READING:
                self.failed(f"This project is read-only: {self.cursor.read_only}.")

    def listing(self) -> Listing:
        return history.exportable(self.corpus)

    def review(self, hits: Hits, title: str, index: int = 0) -> None:
        """Make some hits the queue when next loaded, starting at one."""
        if len(hits):
            queue = Queue(f"Hits of {title}", self.cursor.layer, hits.starts, skips_settled=False)
            self.cursor.place = Place(self.corpus.text, int(hits.starts[index]), queue, index)
            self.stale = True

    def load(self) -> None:
        corpus, scope, before = self.corpus, self.session.scope, self.cursor.place
        title = before.queue.title if before and before.queue else ""
        rebuild = title in queues.KINDS and self._queued_for != (corpus, scope)

        def work() -> tuple[Place, str]:
            corpus.overlay.preload()
            place = before.following(corpus) if before else Place(corpus.text)
            if rebuild:
                place = replace(place, queue=queues.build(corpus, scope, title), index=-1)
            return place, corpus.overlay.journal.why_read_only()

        def loaded(result: tuple[Place, str]) -> None:
            place, self.cursor.read_only = result
            now = self.cursor.place  # keys may have been pressed meanwhile
            if now and now.text is place.text:
                if rebuild:
                    place = replace(place, row=now.row)
                elif before and before.block and now.block:
                    place = now.checking(place.block)
                else:
                    place = now
            if self._queued_for is None or self._queued_for[0] is not corpus:
                if corpus.overlay.problems:
                    self.session.say("\n".join(corpus.overlay.problems[-3:]))
                if not self.cursor.read_only:
                    self.session.run("warm", corpus.overlay.warm_up, lambda _: None)
            self._queued_for, self._ready = (corpus, scope), place.text
            self.cursor.go(place)
            self.keys_changed()

        self.session.run("postedit", work, loaded)

    def key_names(self) -> dict[str, str]:
        return self._coder.key_names()

    def action_passage(self, what: str) -> None:
        def decided(done: Done) -> None:
            self.cursor.tell(done.account)
            self.keys_changed()

        self._coder.act(what, Spot(self.cursor.here.text, self.cursor.here.row), decided)

    # Getting about

    def action_step(self, tokens: int) -> None:
        self.cursor.step(tokens)

    def action_line(self, lines: int) -> None:
        self.cursor.move_lines(lines)

    def action_page(self, pages: int) -> None:
        self.cursor.move_pages(pages)

    def action_next(self, step: int) -> None:
        self.cursor.advance(step)

    def action_switch_layer(self) -> None:
        self.cursor.layer = "pos" if self.cursor.layer == "sem" else "sem"
        self.cursor.redraw()

    def action_choose_queue(self) -> None:
        options = [Option(title, title, detail) for title, (_, _, detail) in queues.KINDS.items()]
        options.append(Option(IN_ORDER, IN_ORDER, "no queue: word after word"))
        choose_queue(self.session, options, self._open_queue)

    def _open_queue(self, title: str) -> None:
        cursor, corpus, scope = self.cursor, self.corpus, self.session.scope

        def opened(queue: Queue) -> None:
            cursor.layer = queue.field
            cursor.go(Place(cursor.here.text, cursor.here.row, queue))
            cursor.advance(1)

        if title == IN_ORDER:
            cursor.go(Place(cursor.here.text, cursor.here.row))
        else:
            self.work(lambda: queues.build(corpus, scope, title), opened)

    def action_choose_file(self) -> None:
        text = self.cursor.here.text
        files = zip(text.first_rows("tokens").tolist(), text.documents.name.tolist())
        picker = Picker("Go to file", [Option(str(row), name) for row, name in files])
        self.session.ask(picker, lambda row: self.cursor.visit(text, int(row)))

    def action_history(self) -> None:
        corpus = self.corpus

        def chosen(row: Row) -> None:
            if row["token"] is not None:
                self.cursor.visit(corpus.text, row["token"])

        self.work(
            lambda: (history.listing(corpus), history.exportable(corpus)),
            lambda found: self.session.ask(HistoryScreen(*found), chosen),
        )

    def action_quality(self) -> None:
        self._check.begin()

    # Tags and lemmas

    def action_accept(self) -> None:
        if block := self.cursor.here.block:
            self._check.finish_sentence(block)
        else:
            self._tagging.pick(1)
            self.cursor.advance(1)

    def action_pick(self, number: int) -> None:
        self._tagging.pick(number)

    def action_find_tag(self) -> None:
        self._tagging.find_tag()

    def action_lemma(self) -> None:
        self._tagging.ask_lemma()

    def action_alike(self) -> None:
        self._tagging.spread()

    def action_lexicon(self) -> None:
        self._tagging.spread(to_lexicon=True)

    # Idioms, links and antecedents

    def action_idiom(self) -> None:
        if pointing := self.cursor.pointing:
            pointing.toggle(self.cursor.here.row)
            self.cursor.redraw()
        else:
            self.action_point("idiom")

    def action_point(self, what: str) -> None:
        self.cursor.pointing = Pointing(what, self.cursor.here)
        self.cursor.redraw()
        self.keys_changed()

    def _pointed(self) -> Pointing:
        """Stop pointing, and go back to where it began."""
        pointing, self.cursor.pointing = self.cursor.pointing, None
        assert pointing
        self.cursor.move_to(pointing.origin.row)
        self.keys_changed()
        return pointing

    def action_stop_pointing(self) -> None:
        self._pointed()

    def action_point_nowhere(self) -> None:
        pointing = self._pointed()
        tokens, row = pointing.origin.text.tokens, pointing.origin.row
        first = int(idiom_rows(tokens, row)[0]) if pointing.what == "idiom" else row
        self.cursor.set(replace(pointing.origin, row=first), pointing.what, "")

    def action_link_as(self, kind: int) -> None:
        self.action_point_here(LINKS[kind])

    def action_point_here(self, kind: str = "") -> None:
        target = self.cursor.here.row
        pointing = self._pointed()
        place, what = pointing.origin, pointing.what
        if what == "idiom":
            self._make_idiom(place, list(pointing.rows(target)))
            return
        if what == "link" and not kind:
            kind = pointing.likely_link
        self.cursor.correct(lambda editor: editor.point(place.row, what, target, kind), place)

    def _make_idiom(self, place: Place, rows: list[int]) -> None:
        def make(tag: str) -> None:
            self.cursor.correct(lambda editor: editor.make_idiom(rows, tag), place)

        def choose_tag(_: None) -> None:
            heading = f"Sense of “{values.tied(place.text.tokens, 'idiom', rows)}”"
            self.session.ask(tag_picker(heading, "sem", place.text.tokens.at(rows[0]).sem), make)

        self.work(lambda: Editor(self.corpus).check_idiom(rows), choose_tag)

    # Tokens and sentences

    def action_split(self) -> None:
        place = self.cursor.here

        def split(text: str) -> None:
            self.cursor.correct(lambda editor: editor.split(place.row, text), place)

        prompt = Prompt(
            self.session,
            f"Divide “{place.form}”",
            "Put a space wherever it should be divided.",
            place.form,
            lambda text: values.check_split(place.form, text),
        )
        prompt.field.select_on_focus = False
        self.session.ask(prompt, split)

    def action_join(self) -> None:
        row = self.cursor.here.row
        self.cursor.correct(lambda editor: editor.join(row))

    def action_sentence(self) -> None:
        row = self.cursor.here.row
        self.cursor.correct(lambda editor: editor.toggle_sentence(row))

    def action_undo(self) -> None:
        self.cursor.correct(Editor.undo)

    def action_redo(self) -> None:
        self.cursor.correct(Editor.redo)
