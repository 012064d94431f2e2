"""The whole exchange around a hit: the question, the answer, who spoke and when."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text

from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus.context import clock, turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.exchange import Said, exchange
from acamrit_tui.semstat.tables.listing import shown
from acamrit_tui.tui.widgets.display import paragraphs
from acamrit_tui.tui.widgets.themes import Inks

_REACH = 160  # tokens shown on each side of a hit, in a very long turn


def describe_exchange(corpus: Corpus, start: int, stop: int, inks: Inks) -> tuple[str, Text]:
    """A heading and a page."""
    found = exchange(corpus, start)
    focus = found.turns[found.focus]
    page = Text()
    if found.attributes:
        page += paragraphs(f"{focus.person}: {shown(found.attributes)}\n\n", inks.muted)
    for turn in found.turns:
        if turn.skipped:
            page += paragraphs(f"… {turn.skipped} turns …\n", inks.muted)
        time = f" {clock(turn.time)}" if turn.time is not None else ""
        asks = turn.role == "interviewer"
        page += paragraphs(f"{turn.person}{time}: ", inks.muted if asks else inks.strong)
        if turn is focus:
            page += _with_hit(corpus, turn, start, stop, inks)
        else:
            page += paragraphs(
                " ".join(turn.text.split()[: 2 * _REACH]), inks.muted if asks else ""
            )
        page += "\n"
    return found.document + (f", line {focus.line}" if focus.line else ""), page


def _with_hit(corpus: Corpus, turn: Said, start: int, stop: int, inks: Inks) -> Text:
    low, high = max(turn.tokens.start, start - _REACH), min(turn.tokens.stop, stop + _REACH)
    before, hit, after = (
        source_of(corpus.text.tokens.take(slice(*edges))).replace("\n", " ")
        for edges in ((low, start), (start, stop), (stop, high))
    )
    gap = len(corpus.text.tokens.gap.at(start))
    tail = corpus.text.turns.tail.at(turn_at(corpus.text, start))
    return Text.assemble(
        paragraphs(("…" if low > turn.tokens.start else "") + before + hit[:gap]),
        paragraphs(hit[gap:], inks.accent + inks.strong + Style(reverse=True)),
        paragraphs(after + ("…" if high < turn.tokens.stop else tail)),
    )
