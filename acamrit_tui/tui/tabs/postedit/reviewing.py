"""Getting about in the Postedit tab: the cursor, the queues and the history."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

import numpy as np
from rich.text import Text as RichText
from textual.app import ComposeResult

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.text.tables import Text, Tokens
from acamrit_tui.semstat.corpus import context
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import history, quality, queues
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import Queue
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.postedit.history import Trail
from acamrit_tui.tui.tabs.postedit.panel import Panel
from acamrit_tui.tui.tabs.postedit.running_text import RunningText
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.display import plain

IN_ORDER, CHECK = "Running text", "Quality check"


@dataclass(frozen=True, eq=False)
class Place:
    """Where the analyst is. Rows mean nothing without their text."""

    text: Text
    row: int = 0
    queue: Queue | None = None
    index: int = -1  # in the queue
    block: quality.Block | None = None  # if the queue is the quality check's

    def following(self, corpus: Corpus) -> Place:
        """The same place, after a new run or after tokens have been split or joined."""
        place, new = self, corpus.text
        if new is not self.text:
            row = max(int(queues.moved_rows(np.array([self.row]), self.text, new)[0]), 0)
            queue = self.queue and self.queue.moved(self.text, new)
            place = replace(self, text=new, row=row, queue=queue)
        return place.checking(quality.block(corpus)) if self.block else place

    def checking(self, block: quality.Block | None) -> Place:
        queue = block and Queue(CHECK, "sem", block.sentences.starts, skips_settled=False)
        return replace(self, queue=queue, block=block)


class Reviewing(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.place: Place | None = None
        self.shown = "sem"  # the layer whose tags and candidates are on show
        self.read_only = ""
        self._queued_for: tuple[Corpus, Scope] | None = None
        self._ready: Text | None = None  # the text whose columns have been loaded
        self.bar, self.running_text, self.panel = Bar(), RunningText(), Panel()

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.running_text, self.panel)

    @property
    def here(self) -> Place:
        assert self.place
        return self.place

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.place is not None and self.place.text is self._ready

    def load(self) -> None:
        corpus, scope, before = self.corpus, self.main.scope, self.place
        title = before.queue.title if before and before.queue else ""
        rebuild = title in queues.KINDS and self._queued_for != (corpus, scope)

        def work() -> tuple[Place, str]:
            for name in Tokens.column_names():
                corpus.text.tokens.column(name)
            corpus.overlay.ledger  # noqa: B018
            place = before.following(corpus) if before else Place(corpus.text)
            if rebuild:
                place = replace(place, queue=queues.build(corpus, scope, title), index=-1)
            return place, corpus.overlay.journal.why_read_only()

        def loaded(result: tuple[Place, str]) -> None:
            place, self.read_only = result
            now = self.place  # keys may have been pressed meanwhile
            if now and now.text is place.text and rebuild:
                place = replace(place, row=now.row)
            elif now and now.text is place.text:
                place = now.checking(place.block) if before and before.block and now.block else now
            if self._queued_for is None or self._queued_for[0] is not corpus:
                self.main.say("\n".join(corpus.overlay.problems[-3:]))
                if not self.read_only:
                    self.main.jobs.run("warm", corpus.overlay.warm_up, bool, self.failed)
            self._queued_for, self._ready = (corpus, scope), place.text
            self.go(place)
            self.main.show_keys()

        self.main.jobs.run("postedit", work, loaded, self.failed)

    def listing(self) -> Listing:
        return history.listing(self.corpus)

    def review(self, hits: Hits, title: str, index: int = 0) -> None:
        """Make a concordance's hits the queue, starting at one. The caller then shows the tab."""
        if len(hits):
            queue = Queue(f"Hits of {title}", self.shown, hits.starts, skips_settled=False)
            self.place = Place(self.corpus.text, int(hits.starts[index]), queue, index)
            self.stale = True

    def follow_journal(self) -> None:
        """Take in other analysts' corrections."""

        def followed(messages: list[str]) -> None:
            if messages:
                self.main.changed()
                self.main.say("\n".join(messages))

        self.main.jobs.run(None, Editor(self.corpus).poll, followed, self.failed)

    def act(self, change: Callable[[Editor], str], place: Place | None = None) -> None:
        """Make a correction that was chosen at a place, by default this one."""
        corpus, text = self.corpus, (place or self.here).text

        def work() -> str:
            if not queues.has_same_rows(text, corpus.text):
                raise AcamritError("The text changed just then, so nothing was saved. Try again.")
            return change(Editor(corpus))

        def done(message: str) -> None:
            if "\n" in message:
                self.main.say(message)
            self.panel.tell(message.partition("\n")[0])
            self.follow_journal() if self.corpus is not corpus else self.main.changed()

        self.main.jobs.run(None, work, done, self.failed)

    def go(self, place: Place) -> None:
        self.place = place
        self.running_text.show(place.text, place.row, self.shown, self.marked())
        if place.text is self.corpus.text:
            self.panel.show(self.corpus, place.row, self.shown)
            self._show_bar(place)

    def marked(self) -> Container[int]:
        block, index = self.here.block, self.here.index
        if block and 0 <= index < len(block.sentences):
            return range(block.sentences.starts[index], block.sentences.stops[index])
        return ()

    def _show_bar(self, place: Place) -> None:
        inks = self.main.inks
        turn = context.turn_at(place.text, place.row)
        where = context.attribution(self.corpus, turn)
        line = f", line {where['line']}" if where["line"] else ""
        left = plain(where["document"], inks.strong) + plain(f"{line}, {where['speaker']}")
        if self.read_only:
            left = plain(f"Read-only: {self.read_only}. ", inks.warning) + left
        queue, done = place.queue, ""
        if place.block:
            done = f", {int(place.block.reviewed.sum())} reviewed"
        count = f" {place.index + 1:,}/{len(queue.rows):,}{done}" if queue else ""
        title = plain(queue.title[:40] if queue else IN_ORDER, inks.accent + inks.strong)
        self.bar.set(left, RichText.assemble(title, count))

    def action_step(self, tokens: int) -> None:
        row = min(max(self.here.row + tokens, 0), len(self.here.text.tokens) - 1)
        self.go(replace(self.here, row=row))

    def action_line(self, lines: int) -> None:
        self.go(replace(self.here, row=self.running_text.row_below(lines)))

    def action_page(self, pages: int) -> None:
        self.action_line(pages * max(self.running_text.size.height // 2 - 1, 1))

    def action_switch_layer(self) -> None:
        self.shown = "pos" if self.shown == "sem" else "sem"
        self.go(self.here)

    def action_next(self, step: int) -> None:
        """To the next token of the queue that needs a look, or back to the one before."""
        place = self.here
        if place.queue is None:
            self.action_step(step)
            while step > 0 and not self._has_tag() and self.here.row + 1 < len(place.text.tokens):
                self.action_step(step)
            return
        index: int | None = max(min(place.index, len(place.queue.rows)) - 1, 0)
        if step > 0:
            index = place.queue.next_open(place.text.tokens, place.index + 1)
        if index is None or not len(place.queue.rows):
            self.main.say(f"{place.queue.title}: no more in this queue.")
        else:
            self.go(replace(place, row=int(place.queue.rows[index]), index=index))

    def _has_tag(self) -> bool:
        tokens, row = self.here.text.tokens, self.here.row
        return bool(tokens.sem.at(row)) and (self.shown == "pos" or tokens.idiom[row] < 2)

    def action_choose_queue(self) -> None:
        options = [Option(title, title, kind[2]) for title, kind in queues.KINDS.items()]
        options.append(Option(IN_ORDER, IN_ORDER, "no queue: word after word"))
        self.ask(Picker("Review", options), self._open_queue)

    def _open_queue(self, title: str) -> None:
        corpus, scope = self.corpus, self.main.scope

        def opened(queue: Queue) -> None:
            self.shown = queue.field
            self.go(Place(self.here.text, self.here.row, queue))
            self.action_next(1)

        if title == IN_ORDER:
            self.go(Place(self.here.text, self.here.row))
        else:
            self.work(lambda: queues.build(corpus, scope, title), opened)

    def action_choose_file(self) -> None:
        text = self.here.text
        firsts = text.first_rows("tokens").tolist()
        options = [
            Option(str(row), name) for row, name in zip(firsts, text.documents.name.tolist())
        ]
        self.ask(Picker("Go to file", options), lambda row: self.visit(text, int(row)))

    def visit(self, text: Text, row: int) -> None:
        if text is self.here.text:
            self.go(replace(self.here, row=row))

    def action_history(self) -> None:
        corpus = self.corpus

        def chosen(row: dict[str, int]) -> None:
            if row["token"] is not None:
                self.visit(corpus.text, row["token"])

        self.work(lambda: history.listing(corpus), lambda found: self.ask(Trail(found), chosen))
