"""What is known of the token under the cursor: its candidates, why, and its other annotations."""

from __future__ import annotations

from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.export.tables import fit
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting import candidates, values
from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.themes import inks_of

LAYERS = {"sem": "sense", "pos": "part of speech"}
_ROWS = 5
_WIDEST = 72


class Panel(Widget):
    """The box under the text: candidates or instructions, facts, and the last thing done."""

    DEFAULT_CSS = f"Panel {{ height: {_ROWS + 4}; }}"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._title, self._why = "", ""
        self._options: list[tuple[str, str, str]] = []  # a code, a name and a confidence
        self._instructions: list[str] = []
        self._facts: list[list[tuple[str, str]]] = [[], []]
        self._done = self._clash = ""

    def show(self, corpus: Corpus, row: int, layer: str) -> None:
        tokens = corpus.text.tokens
        token = tokens.at(row)
        found = candidates.candidates(corpus, row, layer)
        idiom = values.tie_at(tokens, "idiom", row)
        subject = idiom if idiom and layer == "sem" else token.form
        self._title = f"{LAYERS[layer].capitalize()} of “{subject}”"
        self._why = candidates.why(corpus, row, layer)
        self._clash = "; ".join(candidates.clashes_at(corpus, row))
        self._instructions = [] if found else ["Punctuation has no sense."]
        self._options = [
            (tag, values.name_of(layer, tag), _percentage(sure, is_estimate=n > 0))
            for n, (tag, sure) in enumerate(found)
        ]
        other = "pos" if layer == "sem" else "sem"
        tag, c5 = getattr(token, other), token.c5
        self._facts = [
            [
                ("lemma", token.lemma),
                (LAYERS[other], values.named(other, tag) if tag else ""),
                ("C5", c5 if layer == "pos" or "-" in c5 else ""),
            ],
            [
                ("idiom", idiom),
                ("link", values.tie_at(tokens, "link", row)),
                ("stands for", values.tie_at(tokens, "antecedent", row)),
                ("counts as", "negated" if token.negated else ""),
            ],
        ]
        self.refresh()

    def instruct(self, title: str, lines: list[str]) -> None:
        self._title, self._why, self._instructions = title, "", lines
        self.refresh()

    def tell(self, done: str) -> None:
        self._done = done
        self.refresh()

    def render_line(self, y: int) -> Strip:
        inks = inks_of(self)
        if y == 0:
            why = plain(f" {self._why} " if self._why else "")
            title = plain(f" {self._title}:" if self._why else f" {self._title} ", inks.strong)
            line = Text.assemble(("─", inks.muted), title, why)
            return strip_of(self, line.append("─" * (self.size.width - line.cell_len), inks.muted))
        if y <= _ROWS and self._instructions:
            line = plain("".join(self._instructions[y - 1 : y]))
        elif y <= _ROWS:
            line = plain("  ").join(map(self._option, range(y - 1, len(self._options), _ROWS)))
        elif y <= _ROWS + 2:
            facts = (fact for fact in self._facts[y - _ROWS - 1] if fact[1])
            line = plain("   ").join(
                Text.assemble((name, inks.muted), " ", plain(value)) for name, value in facts
            )
        else:
            line = plain(self._clash or self._done, inks.error if self._clash else inks.success)
        return strip_of(self, plain(" ") + line)

    def _option(self, number: int) -> Text:
        inks, (code, name, sure) = inks_of(self), self._options[number]
        across = 2 if len(self._options) > _ROWS else 1
        width = min((self.size.width - 2 * across) // across, _WIDEST)
        codes = max(len(option[0]) for option in self._options)
        text = f"{code:{codes}} {fit(name, max(width - codes - 8, 1), False)} {sure:>4}"
        key = (f"{number + 1} ", inks.accent + inks.strong)
        return Text.assemble(key, plain(text, "" if number else inks.strong))


def _percentage(confidence: int | None, *, is_estimate: bool) -> str:
    if confidence is None:
        return ""
    return f"~{confidence}%" if is_estimate else f"{confidence}%"
