"""Pointing at other words with the cursor: an idiom's words, a link's head or an antecedent."""

from __future__ import annotations

from dataclasses import dataclass, field

from acamrit_pipeline.edits.records import LINKS
from acamrit_pipeline.stages.claws.tagset import upos
from acamrit_tui.tui.tabs.postedit.place import Place


@dataclass
class Pointing:
    """A correction that has begun at one word, and waits for the cursor to reach another."""

    what: str  # idiom, link or antecedent
    origin: Place
    ticked: set[int] = field(default_factory=set)  # an idiom's words, if it has a gap

    def toggle(self, row: int) -> None:
        """Tick one of an idiom's words, or untick it."""
        self.ticked ^= {row}

    def rows(self, cursor: int) -> list[int] | range:
        start = self.origin.row
        if self.what != "idiom":
            return [start]
        if self.ticked:
            return sorted({start, *self.ticked})
        return range(min(start, cursor), max(start, cursor) + 1)

    @property
    def likely_link(self) -> str:
        tokens, row = self.origin.text.tokens, self.origin.row
        if link := str(tokens.at(row).link):
            return link
        tag = tokens.at(row).pos
        if tag == "XX":
            return "negation"
        return "degree" if upos(tag) == "ADV" else "adjective"

    def instructions(self) -> tuple[str, list[str]]:
        word = f"“{self.origin.form}”"
        kinds = ", ".join(f"{n} {kind}" for n, kind in enumerate(LINKS, 1))
        title, *lines = {
            "idiom": (
                f"Idiom from {word}",
                "Move to its last word, and press Enter.",
                "If it has a gap, as in “turn it off”, first press i on each of its words.",
                f"0: {word} is in no idiom.",
            ),
            "link": (
                f"Link from {word}",
                f"Move to the word that it belongs to, and press Enter for {self.likely_link},",
                f"or there choose the kind: {kinds}.",
                f"0: {word} has no link.",
            ),
            "antecedent": (
                f"What {word} stands for",
                "Move to the noun or name, and press Enter.",
                f"0: {word} stands for none.",
            ),
        }[self.what]
        return title, [*lines, "Esc: leave it as it is."]
