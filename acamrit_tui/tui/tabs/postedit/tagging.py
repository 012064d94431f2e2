"""Correcting a word's tag or lemma, and giving the same to all the tokens like it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.correcting import candidates, entries, preview, values
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.postedit.cursor import Cursor
from acamrit_tui.tui.tabs.postedit.panel import LAYERS
from acamrit_tui.tui.tabs.postedit.place import Place
from acamrit_tui.tui.tabs.postedit.preview import Preview
from acamrit_tui.tui.widgets.dialogs import Option, Picker


class Tagging:
    """The tab's helper for the tag or lemma under the cursor."""

    def __init__(self, tab: Tab, cursor: Cursor) -> None:
        self._tab, self._session, self._cursor = tab, tab.session, cursor

    def pick(self, number: int) -> None:
        """Take a candidate. To take the first is to accept the tag."""
        row, layer = self._cursor.here.row, self._cursor.layer

        def pick(editor: Editor) -> str:
            found = candidates.candidates(editor.corpus, row, layer)
            if number == 1:
                is_open = found and not candidates.is_agreed(editor.corpus, row, layer)
                return editor.accept(np.array([row]), layer) if is_open else ""
            if number > len(found):
                raise UsageError(f"There is no candidate {number}. Press t to find any tag.")
            return editor.set(np.array([row]), {layer: found[number - 1].tag})

        self._cursor.correct(pick)

    def find_tag(self) -> None:
        place, layer = self._cursor.here, self._cursor.layer
        picker = tag_picker(f"{LAYERS[layer].capitalize()} of “{place.form}”", layer)
        self._session.ask(picker, lambda tag: self._cursor.set(place, layer, tag))

    def ask_lemma(self) -> None:
        place, corpus, scope = self._cursor.here, self._tab.corpus, self._session.scope

        def typed(lemma: str) -> None:
            self._tab.work(
                lambda: candidates.alike(corpus, scope, place.row, "lemma"),
                lambda rows: self._choose_reach(place, lemma, rows),
            )

        prompt = Prompt(
            self._session,
            f"Lemma of “{place.form}”",
            value=place.text.tokens.at(place.row).lemma,
            check=lambda text: values.checked("lemma", text),
        )
        self._session.ask(prompt, typed)

    def _choose_reach(self, place: Place, lemma: str, rows: Ints) -> None:
        def apply(reach: str) -> None:
            if reach == "one":
                self._cursor.set(place, "lemma", lemma)
            else:
                self._preview(place, rows, {"lemma": lemma})

        if len(rows) > 1:
            options = [Option("one", "This token"), Option("all", f"All {len(rows):,} like it")]
            self._session.ask(Picker(f"Lemma → {lemma}", options), apply)
        else:
            apply("one")

    def spread(self, *, to_lexicon: bool = False) -> None:
        """Give this token's tag to all like it, after a preview."""
        place, corpus, scope = self._cursor.here, self._tab.corpus, self._session.scope
        field = "sem" if to_lexicon else self._cursor.layer

        def work() -> tuple[Ints, dict[str, str], list[str]]:
            tokens = place.text.tokens
            settings = {field: getattr(tokens.at(place.row), field)}
            if settings[field] in ("", "Z99"):
                raise UsageError("Give this word a sense first: press t.")
            lines = entries.entry_at(tokens, place.row) if to_lexicon else []
            return candidates.alike(corpus, scope, place.row, field), settings, lines

        self._tab.work(work, lambda found: self._preview(place, *found))

    def _preview(
        self, place: Place, rows: Ints, settings: dict[str, str], lexicon: Sequence[str] = ()
    ) -> None:
        title = f"{plural(len(rows), 'token')}: {values.described(settings)}"
        notes = [f"Counting {self._session.scope.describe()}; none that an analyst has settled."]
        notes += [f"To {entries.FILE}: {' '.join(line.split())}" for line in lexicon]
        listing = preview.listing(self._tab.corpus, Hits.of_tokens(rows), [*settings], title)

        def apply(_: object) -> None:
            self._cursor.correct(lambda editor: editor.set(rows, settings, lexicon=lexicon), place)

        self._session.ask(Preview(replace(listing, notes=notes)), apply)


def tag_picker(heading: str, field: str, current: str = "") -> Picker:
    """A picker of any tag of a field. Until something is typed, `current` comes first."""

    def options(typed: str) -> list[Option]:
        tags = values.search(field, typed)
        if current and not typed:
            tags = [current, *tags]
        return [Option(tag, tag, values.name_of(field, tag)) for tag in dict.fromkeys(tags)]

    return Picker(heading, options)
