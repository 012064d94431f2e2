"""The dialogs that accept or drop many of a category's passages unread, by their probability."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_HIGH = (0.95, 0.9, 0.8, 0.7, 0.6, 0.5)
_LOW = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)


def accept_above(session: Session, corpus: Corpus, category: str) -> None:
    from acamrit_tui.semstat.passages.suggestions import offers  # loads the word vectors

    scope = session.scope

    def option(least: float) -> Option:
        name = coding_of(corpus).named(category)
        numbers, wrong = offers.above(corpus, scope, name, least)
        doubt = (
            "too early to say how many" if offers.caution(corpus, name) else f"about {wrong:,.0f}"
        )
        detail = f"{plural(len(numbers), 'passage')}; {doubt} wrong" if len(numbers) else "none"
        return Option(str(least), f"{least:.0%} likely or more", detail)

    heading = f"Accept unread for {category}; u undoes it"
    _ask(session, corpus, category, heading, _HIGH, option, offers.accept)


def drop_below(session: Session, corpus: Corpus, category: str) -> None:
    from acamrit_tui.semstat.passages.suggestions import offers  # loads the word vectors

    scope = session.scope

    def option(most: float) -> Option:
        numbers = offers.below(corpus, scope, coding_of(corpus).named(category), most)
        best = passages_of(corpus).text(int(numbers[0])) if len(numbers) else ""
        return Option(str(most), f"Under {most:.0%}: {len(numbers):,}", best and f"“{best}”")

    heading = "Drop the unread; beside each line is the best that would go"
    _ask(session, corpus, category, heading, _LOW, option, offers.drop)


def _ask(
    session: Session,
    corpus: Corpus,
    category: str,
    heading: str,
    probabilities: Sequence[float],
    option: Callable[[float], Option],
    change: Callable[[Editor, Scope, str, float], str],
) -> None:
    scope = session.scope

    def save(chosen: str) -> None:
        session.decide(
            corpus.text, lambda editor: change(editor, scope, category, float(chosen)), session.say
        )

    def ask(options: list[Option]) -> None:
        session.ask(Picker(heading, options), save)

    session.run("bulk", lambda: list(map(option, probabilities)), ask)
