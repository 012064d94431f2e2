"""The Postedit tab itself: the corrections that its keys make."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from typing import ClassVar

import numpy as np
from textual.binding import BindingType
from textual.events import Key

from acamrit_pipeline.edits.idioms import idiom_rows
from acamrit_pipeline.edits.records import LINKS
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.correcting import candidates, entries, preview, values
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import has_same_rows
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.tabs.postedit import keys
from acamrit_tui.tui.tabs.postedit.checking import Checking
from acamrit_tui.tui.tabs.postedit.panel import LAYERS
from acamrit_tui.tui.tabs.postedit.pointing import Pointing
from acamrit_tui.tui.tabs.postedit.preview import Preview
from acamrit_tui.tui.tabs.postedit.reviewing import Place
from acamrit_tui.tui.widgets.dialogs import Option, Picker, Prompt


class PosteditTab(Checking):
    TITLE, KEY = "Postedit", "E"
    HELP = (
        "Each word has its tag under it: ? marks a doubtful one, ✓ one that an analyst has "
        "corrected or accepted, and │ the start of a sentence. An idiom is underlined, and has one "
        "tag. A percentage with ~ is estimated from rank. Every correction is saved at once. To "
        "correct many, correct one and then press a or l."
    )
    BINDINGS: ClassVar[list[BindingType]] = [*keys.KEYS]

    _pointing: Pointing | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not super().check_action(action, parameters):
            return False
        if self._pointing:
            own = {"link_as": "link", "idiom": "idiom"}.get(action, self._pointing.what)
            return action in keys.POINTING and own == self._pointing.what
        if self.read_only and action not in keys.READING:
            return False
        return action not in keys.ONLY_POINTING

    def on_key(self, event: Key) -> None:
        actions = (own.action for own in keys.KEYS if own.key == event.key != "escape")
        if self.read_only and any(
            action.partition("(")[0] not in keys.READING for action in actions
        ):
            self.failed(f"This project is read-only: {self.read_only}.")

    def go(self, place: Place) -> None:
        if self._pointing and not has_same_rows(self._pointing.origin.text, place.text):
            self._pointing = None
        super().go(place)
        if self._pointing:
            self.panel.instruct(*self._pointing.instructions())

    def marked(self) -> Container[int]:
        return self._pointing.rows(self.here.row) if self._pointing else super().marked()

    # Tags

    def _set(self, place: Place, field: str, value: str) -> None:
        self.act(lambda editor: editor.set(np.array([place.row]), {field: value}), place)

    def action_accept(self) -> None:
        if block := self.here.block:
            self.finish_sentence(block)
        else:
            self.action_pick(1)
            self.action_next(1)

    def action_pick(self, number: int) -> None:
        rows, field = np.array([self.here.row]), self.shown

        def pick(editor: Editor) -> str:
            found = candidates.candidates(editor.corpus, int(rows[0]), field)
            if number == 1:
                is_open = found and not candidates.is_agreed(editor.corpus, int(rows[0]), field)
                return editor.accept(rows, field) if is_open else ""
            if number > len(found):
                raise UsageError(f"There is no candidate {number}. Press t to find any tag.")
            return editor.set(rows, {field: found[number - 1].tag})

        self.act(pick)

    def action_find_tag(self) -> None:
        place, field = self.here, self.shown
        heading = f"{LAYERS[field].capitalize()} of “{place.text.tokens.form.at(place.row)}”"
        self.ask(_tag_picker(heading, field), lambda tag: self._set(place, field, tag))

    def action_lemma(self) -> None:
        place, tokens = self.here, self.here.text.tokens
        corpus, scope = self.corpus, self.main.scope

        def choose_reach(lemma: str, rows: Ints) -> None:
            options = [Option("one", "This token"), Option("all", f"All {len(rows):,} like it")]
            reach = {
                "one": lambda: self._set(place, "lemma", lemma),
                "all": lambda: self._preview(place, rows, {"lemma": lemma}),
            }
            if len(rows) > 1:
                self.ask(Picker(f"Lemma → {lemma}", options), lambda chosen: reach[chosen]())
            else:
                reach["one"]()

        def typed(lemma: str) -> None:
            self.work(
                lambda: candidates.alike(corpus, scope, place.row, "lemma"),
                lambda rows: choose_reach(lemma, rows),
            )

        heading, old = f"Lemma of “{tokens.form.at(place.row)}”", tokens.lemma.at(place.row)
        self.ask(Prompt(heading, "", old, lambda text: values.checked("lemma", text)), typed)

    def action_alike(self, to_lexicon: bool = False) -> None:
        place, corpus, scope = self.here, self.corpus, self.main.scope
        field = "sem" if to_lexicon else self.shown

        def work() -> tuple[Ints, dict[str, str], list[str]]:
            tokens = place.text.tokens
            settings = {field: getattr(tokens, field).at(place.row)}
            if settings[field] in ("", "Z99"):
                raise UsageError("Give this word a sense first: press t.")
            lines = entries.entry_at(tokens, place.row) if to_lexicon else []
            return candidates.alike(corpus, scope, place.row, field), settings, lines

        self.work(work, lambda found: self._preview(place, *found))

    def action_lexicon(self) -> None:
        self.action_alike(to_lexicon=True)

    def _preview(
        self, place: Place, rows: Ints, settings: dict[str, str], lexicon: list[str] | None = None
    ) -> None:
        title = f"{plural(len(rows), 'token')}: {values.described(settings)}"
        notes = [f"Counting {self.main.scope.describe()}; none that an analyst has settled."]
        notes += [f"To {entries.FILE}: {' '.join(line.split())}" for line in lexicon or ()]
        listing = preview.listing(self.corpus, Hits.of_tokens(rows), [*settings], title)

        def apply(_: object) -> None:
            self.act(lambda editor: editor.set(rows, settings, lexicon=lexicon or ()), place)

        self.ask(Preview(replace(listing, notes=notes)), apply)

    # Idioms, links and antecedents

    def action_idiom(self) -> None:
        if self._pointing:
            self._pointing.ticked ^= {self.here.row}
            self.go(self.here)
        else:
            self.action_point("idiom")

    def action_point(self, what: str) -> None:
        self._pointing = Pointing(what, self.here)
        self.go(self.here)
        self.main.show_keys()

    def _pointed(self) -> Pointing:
        """Stop pointing, and go back to where it began."""
        pointing, self._pointing = self._pointing, None
        assert pointing
        self.go(replace(self.here, row=pointing.origin.row))
        self.main.show_keys()
        return pointing

    def action_stop_pointing(self) -> None:
        self._pointed()

    def action_point_nowhere(self) -> None:
        pointing = self._pointed()
        tokens, row = pointing.origin.text.tokens, pointing.origin.row
        first = int(idiom_rows(tokens, row)[0]) if pointing.what == "idiom" else row
        self._set(replace(pointing.origin, row=first), pointing.what, "")

    def action_link_as(self, kind: int) -> None:
        self.action_point_here(LINKS[kind])

    def action_point_here(self, kind: str = "") -> None:
        target, pointing = self.here.row, self._pointed()
        place, what = pointing.origin, pointing.what
        if what != "idiom":
            kind = (kind or pointing.likely_link) if what == "link" else ""
            self.act(lambda editor: editor.point(place.row, what, target, kind), place)
            return
        rows = list(pointing.rows(target))

        def make(tag: str) -> None:
            self.act(lambda editor: editor.make_idiom(rows, tag), place)

        def choose_tag(_: None) -> None:
            heading = f"Sense of “{values.tied(place.text.tokens, 'idiom', rows)}”"
            self.ask(_tag_picker(heading, "sem", place.text.tokens.sem.at(rows[0])), make)

        self.work(lambda: Editor(self.corpus).check_idiom(rows), choose_tag)

    # Tokens and sentences

    def action_split(self) -> None:
        place, form = self.here, self.here.text.tokens.form.at(self.here.row)
        hint = "Put a space wherever it should be divided."
        prompt = Prompt(f"Divide “{form}”", hint, form, lambda text: values.check_split(form, text))
        prompt.field.select_on_focus = False
        self.ask(prompt, lambda text: self.act(lambda editor: editor.split(place.row, text), place))

    def action_join(self) -> None:
        row = self.here.row
        self.act(lambda editor: editor.join(row))

    def action_sentence(self) -> None:
        row = self.here.row
        self.act(lambda editor: editor.toggle_sentence(row))

    def action_undo(self) -> None:
        self.act(Editor.undo)

    def action_redo(self) -> None:
        self.act(Editor.redo)


def _tag_picker(heading: str, field: str, current: str = "") -> Picker:
    def options(typed: str) -> list[Option]:
        tags = dict.fromkeys(
            [current] * (bool(current) and not typed) + values.search(field, typed)
        )
        return [Option(tag, tag, values.name_of(field, tag)) for tag in tags]

    return Picker(heading, options)
