"""The keys that decide about the passage under the cursor. They are the same in every view."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_tui.export.tables import fit
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import NO, YES
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import bounds, coding
from acamrit_tui.semstat.passages.coding import UNREAD, Verdict, verdicts_on
from acamrit_tui.semstat.passages.reading import quote_notes
from acamrit_tui.tui.screens.passages.correcting import Corrector
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch, Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

T = TypeVar("T")
DECIDING_KEYS = [
    key("+,=", "passage('yes')", "code…", "Yes: put the passage in the category; also ="),
    key("-", "passage('no')", "reject…", "No: keep the passage out of the category"),
    key("\",'", "passage('quote')", "quote", "Quote the passage, or no longer; also '"),
]
REFINING_KEYS = [
    key("~", "passage('like')", "alike", "More passages like this one, by meaning"),
    key("#", "passage('other')", "other", "Put the passage in another category, new or old"),
    key("N", "passage('note')", "note", "Write a note on the passage's code or quote"),
    key("!", "passage('correct')", "wrong", "Correct the passage's question, tone or opinions"),
    key(
        "[", "passage('start-')", "length", "Stretch it a sentence at either end; { } trim", "[]{}"
    ),
    key("]", "passage('stop+')", ""),
    key("{", "passage('start+')", ""),
    key("}", "passage('stop-')", ""),
]
_MOVES = {"start-": (-1, 0), "start+": (1, 0), "stop-": (0, -1), "stop+": (0, 1)}
_NAME_CELLS, _OPENING_CELLS = 12, 56


class Done(NamedTuple):
    """What a key has saved."""

    account: str
    spot: Spot  # where the passage now is
    is_verdict: bool = False  # a yes or a no, after which the next passage is wanted


Then = Callable[[Done], object]


class Coder:
    """A view's helper for those keys. It holds the category that a yes or a no is for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.category = ""  # if there is none, a yes or a no asks for one
        self.proposed = ""  # a name to offer first then

    def key_names(self) -> dict[str, str]:
        """What the key bar calls the keys that depend on the category in hand."""
        if not self.category:
            return {"passage('other')": ""}
        name = fit(one_line(self.category), _NAME_CELLS).rstrip()
        return {"passage('yes')": name, "passage('no')": "reject"}

    def act(self, what: str, spot: Spot, then: Then) -> None:
        """Do what one of the keys stands for."""
        if what in (YES, NO) and self.category:
            self._decide(self.category, what, spot, then, may_be_new=False)
        elif what in (YES, NO, "other"):
            self._ask_category(NO if what == NO else YES, spot, then, keep=what != "other")
        elif what in _MOVES:
            self._session.decide(spot.text, partial(_reshape, spot, *_MOVES[what]), then)
        elif what == "quote":
            self._save(spot, _toggle_quote, then)
        elif what == "note":
            self._look(spot, self._notable, lambda found: self._choose_note(found, spot, then))
        elif what == "correct":
            Corrector(self._session, lambda change: self._save(spot, change, then)).begin(spot)
        else:
            self._session.post(ShowPassages(PassageSearch.like(spot, self.category)))

    def _look(
        self, spot: Spot, look: Callable[[Corpus, int], T], then: Callable[[T], object]
    ) -> None:
        if corpus := self._session.corpus:
            self._session.run(self, lambda: look(corpus, spot.passage(corpus)), then)

    def _save(
        self, spot: Spot, change: Callable[[Editor, int], str], then: Then, is_verdict: bool = False
    ) -> None:
        def save(editor: Editor) -> Done:
            return Done(change(editor, spot.passage(editor.corpus)), spot, is_verdict)

        self._session.decide(spot.text, save, then)

    # Yes and no

    def _decide(
        self,
        name: str,
        value: str,
        spot: Spot,
        then: Then,
        *,
        may_be_new: bool,
        moves_on: bool = True,
    ) -> None:
        """A note that the passage has for the category is kept."""

        def decide(editor: Editor, number: int) -> str:
            path = coding_of(editor.corpus).at_path(name)
            if not (path or may_be_new):
                self.category = ""
                raise UsageError(f"{name} is no longer a category. Press the key again to choose.")
            notes = {own.category: own.note for own in verdicts_on(editor.corpus, number)}
            note = _written(notes.get(path or name, ""))
            return coding.record(editor, [Verdict(number, name, value, note)])

        self._save(spot, decide, then, moves_on)

    def _ask_category(self, value: str, spot: Spot, then: Then, *, keep: bool) -> None:
        """With `keep`, the answer is the category in hand from now on."""
        session = self._session

        def chosen(name: str) -> None:
            def decided(done: Done) -> None:
                session.last_category = name
                self.category = name if keep else self.category
                then(done)

            self._decide(name, value, spot, decided, may_be_new=True, moves_on=keep)

        def names_of(corpus: Corpus, number: int) -> tuple[list[str], list[str], str]:
            found = coding_of(corpus)
            opening = textwrap.shorten(found.passages.text(number), _OPENING_CELLS, placeholder="…")
            return found.names, found.of_passages(np.array([number]))[0], opening

        def ask(found: tuple[list[str], list[str], str]) -> None:
            names, own, opening = found
            options = [Option(name, name, "it is in this" if name in own else "") for name in names]
            if self.proposed and self.proposed not in names:
                options.insert(0, Option(self.proposed, self.proposed, "a new category"))
            first = self.proposed or (own[-1] if own and value == NO else session.last_category)
            heading = f"Put “{opening}” in" if value == YES else f"Keep “{opening}” out of"
            picker = Picker(heading, options, first, new="a new category")
            picker.empty_text = "Type a name for the first category."
            session.ask(picker, chosen)

        self._look(spot, names_of, ask)

    # Notes

    def _notable(self, corpus: Corpus, number: int) -> list[Verdict]:
        """The decisions that a note could go on; or, if there are none, those that it could make.

        A quote is given as a verdict with no category.
        """
        found = [own for own in verdicts_on(corpus, number) if not own.note.startswith(UNREAD)]
        quote = quote_notes(corpus).get(number)
        if quote is not None:
            found.append(Verdict(number, "", YES, "; ".join(filter(None, quote))))
        if self.category and self.category not in (own.category for own in found):
            found += [Verdict(number, self.category, value) for value in (YES, NO)]
        return found or [Verdict(number, "")]

    def _choose_note(self, found: list[Verdict], spot: Spot, then: Then) -> None:
        labels = [f"{v.value.title()} to {v.category}" if v.category else "Quote" for v in found]

        def write(place: str) -> None:
            verdict, label = found[int(place)], labels[int(place)]

            def save(note: str) -> None:
                def change(editor: Editor, number: int) -> str:
                    if not verdict.category:
                        return coding.quote(editor, number, note=note)
                    return coding.record(editor, [verdict._replace(passage=number, note=note)])

                self._save(spot, change, then)

            hint = "It is saved with that decision. Empty takes a note away."
            prompt = Prompt(
                self._session, f"{label}, with the note", hint, verdict.note, coding.check_note
            )
            prompt.field.select_on_focus = False
            self._session.ask(prompt, save)

        if len(found) == 1:
            write("0")
        else:
            options = [
                Option(str(n), label, v.note) for n, (label, v) in enumerate(zip(labels, found))
            ]
            self._session.ask(Picker("A note goes with a decision", options), write)


def _written(note: str) -> str:
    """A note, unless it only says that nobody had read the passage."""
    return "" if note.startswith(UNREAD) else note


def _toggle_quote(editor: Editor, number: int) -> str:
    return coding.quote(editor, number, number not in quote_notes(editor.corpus))


def _reshape(spot: Spot, start_by: int, stop_by: int, editor: Editor) -> Done:
    number = spot.passage(editor.corpus)
    start, stop = bounds.moved_edges(editor.corpus, number, start_by, stop_by)
    token = spot.token if start <= spot.token < stop else start
    return Done(bounds.reshape(editor, number, start, stop), Spot(spot.text, token))
