"""The whole exchange around a passage or a hit: the question, the answer, who spoke and when."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import ClassVar, NamedTuple

import numpy as np
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.context import clock, document_turns, turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.exchange import Exchange, Said, exchange, said
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import has_same_rows
from acamrit_tui.semstat.passages.reading import passage_at
from acamrit_tui.semstat.tables.listing import shown
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS, Coder, Done
from acamrit_tui.tui.screens.passages.describing import marks_of, tone_marks
from acamrit_tui.tui.session.passage_search import Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.bars import Bar, MoreKeys
from acamrit_tui.tui.widgets.cards import marks_line
from acamrit_tui.tui.widgets.dialogs import Dialog
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key, renamed
from acamrit_tui.tui.widgets.scroll import Scroll
from acamrit_tui.tui.widgets.themes import Inks

_REACH = 160  # tokens shown on each side of a passage, in a very long turn
_TURNS_AROUND = 10


class _Described(NamedTuple):
    """An exchange, ready to draw."""

    heading: str
    page: Text
    offset: int  # of the token in the page, in characters
    marks: Text


class ExchangeScreen(Dialog[None]):
    """A page of the turns around a passage, with the keys that decide about it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *DECIDING_KEYS,
        key("left", "step(-1)", "passage", shown_as="←→"),
        key("right", "step(1)", ""),
        *Dialog.BINDINGS,
        key("backspace,enter,q", "close", ""),
        *REFINING_KEYS,
        key("u", "undo(False)", "undo"),
        key("U", "undo(True)", ""),
    ]

    def __init__(self, session: Session, coder: Coder, spot: Spot, hit: range = range(0)) -> None:
        super().__init__("")
        self.session, self.coder, self.spot, self.hit = session, coder, spot, hit
        self._page, self._marks, self._more_keys = Scroll(), Bar(), MoreKeys()

    def body(self) -> ComposeResult:
        yield from (self._page, self._marks, self._more_keys)

    def keys(self) -> Iterable[Binding]:
        return renamed(super().keys(), self.coder.key_names())

    def show_keys(self) -> None:
        super().show_keys()
        self._more_keys.set_keys(self.keys())

    def on_key(self) -> None:
        self._more_keys.say(plain(""))

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        corpus, spot, inks = self.session.corpus, self.spot, self.session.inks
        if corpus and has_same_rows(spot.text, corpus.text):
            self.session.run(
                self, lambda: _describe(corpus, spot.token, self.hit, inks), self._show
            )
        elif self.is_current:
            self.dismiss(None)

    follow_correction = follow

    def _show(self, found: _Described) -> None:
        if self.is_open:
            self.title_bar.set(plain(found.heading, self.session.inks.strong))
            self._page.show(found.page, found.offset)
            self._marks.set(found.marks)

    def action_step(self, step: int) -> None:
        spot, corpus = self.spot, self.session.corpus
        assert corpus is not None

        def go(token: int) -> None:
            self.spot = Spot(corpus.text, token)
            self.follow()

        self.session.run(self, lambda: _beside(corpus, spot.passage(corpus), step), go)

    def action_passage(self, what: str) -> None:
        spot = self.spot
        if what == "like":
            self.dismiss(None)
        self.coder.act(what, spot, self._decided)

    def _decided(self, done: Done) -> None:
        self.spot = done.spot
        self._tell(done.account)

    def _tell(self, account: str) -> None:
        if self.is_open:
            self.show_keys()
            self._more_keys.say(plain(account, self.session.inks.success))

    def action_undo(self, again: bool) -> None:
        self.session.decide(self.spot.text, Editor.redo if again else Editor.undo, self._tell)


def _beside(corpus: Corpus, number: int, step: int) -> int:
    """The first token of the next passage of a file, or of the one before; or else its own."""
    starts = passages_of(corpus).starts
    own, other = starts[np.clip([number, number + step], 0, len(starts) - 1)].tolist()
    files = corpus.text.first_rows("tokens").searchsorted([own, other], "right")
    return int(other if files[0] == files[1] else own)


def _describe(corpus: Corpus, token: int, hit: range, inks: Inks) -> _Described:
    passages, number = passages_of(corpus), passage_at(corpus, token)
    passage, marks = range(token, token), Text()
    if number is not None:
        passage, own = range(passages.starts[number], passages.stops[number]), np.array([number])
        marks = marks_line([*marks_of(corpus, own)[0], *tone_marks(corpus, own)], inks)
    found = exchange(corpus, token)
    focus = found.turns[found.focus]
    page, offset = Text(), 0
    for turn in _with_context(corpus, found):
        if turn.skipped:
            page += paragraphs(f"… {turn.skipped} turns …\n", inks.muted)
        time = f" {clock(turn.time)}" if turn.time is not None else ""
        asks = turn.role == "interviewer"
        name = turn.person.rpartition(": ")[2] if asks else turn.person  # less its file's name
        page += paragraphs(f"{name}{time}: ", inks.muted if asks else inks.strong)
        is_speakers = number is not None and turn.person == _speaker(corpus, number)
        around = range(min(token, passage.start), passage.stop) if turn is focus else passage
        for rows, text in _pieces(corpus, turn, around, [passage, hit]):
            style = inks.muted if asks else Style()
            if is_speakers and rows.start in passage:
                style = inks.accent + inks.strong
            if token in rows:
                offset = len(page)
            page += paragraphs(text, style + inks.cursor if rows.start in hit else style)
        page += "\n"
    heading = found.document + (f", line {focus.line}" if focus.line else "")
    if found.attributes:
        heading += f" · {focus.person}: {shown(found.attributes)}"
    return _Described(heading, page, offset, marks)


def _with_context(corpus: Corpus, found: Exchange) -> list[Said]:
    """Its turns, and some before and after. In a survey, those are only the same person's."""
    text, talk = corpus.text, talk_of(corpus)
    first, focus, last = (turn_at(text, found.turns[n].tokens.start) for n in (0, found.focus, -1))
    in_file = document_turns(corpus, focus)[1]

    def belongs(turn: int) -> bool:
        if turn not in in_file or not talk.in_survey[turn]:
            return turn in in_file
        answer = min(turn + (talk.answer_of[turn] < 0), in_file.stop - 1)
        return bool(text.turn_speakers[answer] == text.turn_speakers[focus])

    before = [*takewhile(belongs, range(first - 1, first - 1 - _TURNS_AROUND, -1))][::-1]
    after = takewhile(belongs, range(last + 1, last + 1 + _TURNS_AROUND))
    return [
        *(said(corpus, own) for own in before),
        *found.turns,
        *(said(corpus, own) for own in after),
    ]


def _speaker(corpus: Corpus, number: int) -> str:
    return corpus.people.all[int(passages_of(corpus).person[number])].id


def _pieces(
    corpus: Corpus, turn: Said, around: range, stretches: list[range]
) -> Iterable[tuple[range, str]]:
    """A turn's text, cut where some stretches begin and end. Of a long turn, only a part."""
    text, own = corpus.text, turn.tokens
    low = max(own.start, min(around.start - _REACH, own.stop - 2 * _REACH))
    high = min(own.stop, max(around.stop + _REACH, low + 2 * _REACH))
    if around.stop <= own.start:
        high = min(own.stop, low + 2 * _REACH)
    cuts = {edge for rows in stretches for edge in (rows.start, rows.stop) if low < edge < high}
    nowhere = range(-1, 0)
    yield nowhere, "…" if low > own.start else ""
    for start, stop in pairwise(sorted({low, *cuts, high})):
        source = source_of(text.tokens.take(slice(start, stop))).replace("\n", " ")
        gap = len(text.tokens.gap.at(start))
        yield from ((nowhere, source[:gap]), (range(start, stop), source[gap:]))
    if high < own.stop:
        yield nowhere, "…"
    else:
        yield nowhere, text.turns.tail.at(turn_at(text, own.start)) if own else turn.text
