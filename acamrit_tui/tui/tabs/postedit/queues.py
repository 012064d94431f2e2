"""A category's queues in the Postedit tab: passages to say yes or no to, which learn from each."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import coding
from acamrit_tui.semstat.passages.reading import Reading, passage_at
from acamrit_tui.semstat.passages.standing import Standing, telling_words
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS, Done
from acamrit_tui.tui.screens.passages.describing import KEY_TO_MARKS
from acamrit_tui.tui.screens.passages.searching import QUOTES_KEY
from acamrit_tui.tui.session.messages import ShowPassages, ShowTab
from acamrit_tui.tui.session.passage_search import PassageSearch, Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.passages import (
    BACK_KEY,
    EXCHANGE_KEY,
    HIDE_KEY,
    UNDO_KEY,
    PassagesView,
    Shown,
)
from acamrit_tui.tui.tabs.postedit import bulk
from acamrit_tui.tui.tabs.postedit.choosing import choose_queue
from acamrit_tui.tui.widgets.bars import Paragraph
from acamrit_tui.tui.widgets.cards import Card, Mark
from acamrit_tui.tui.widgets.dialogs import Option
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key

if TYPE_CHECKING:
    from acamrit_tui.semstat.passages.suggestions.queue import Offer, Queue

_OFFERED = 12  # passages
_WORDS_PICKED_OUT = 4
_SURE, _WORTH_ACCEPTING = 0.9, 10  # a probability, and so many passages
_YES, _NO = DECIDING_KEYS[:2]


@dataclass
class Checked:
    """The category that the three queues are for, and the queues, which know what was passed."""

    category: str = ""
    queues: dict[tuple[str, str], tuple[Corpus, Scope, Queue]] = field(default_factory=dict)

    def queue(self, corpus: Corpus, scope: Scope, category: str, order: str) -> Queue:
        from acamrit_tui.semstat.passages.suggestions import Order, Queue  # loads the word vectors

        name = coding_of(corpus).named(category)
        if self.queues.get((name, order), ())[:2] != (corpus, scope):
            self.queues = {k: own for k, own in self.queues.items() if own[:2] == (corpus, scope)}
            self.queues[name, order] = corpus, scope, Queue(corpus, scope, name, Order[order])
        return self.queues[name, order][2]


class _Loaded(NamedTuple):
    """A queue as it now stands."""

    name: str
    standing: str
    advice: str
    shown: Shown
    cursor: int
    cards: dict[int, Card]
    words: list[str]  # to pick out


class QueueView(PassagesView):
    """A view of one of a category's queues. A subclass says which."""

    TITLE, KEY, IS_NUMBERED = "Postedit", "E", True
    ORDER: ClassVar[str]  # the name of an `Order`
    EMPTY: ClassVar[str]
    PERSON: ClassVar[str]  # what is said of a passage that would settle its person
    BINDINGS: ClassVar[list[BindingType]] = [
        *DECIDING_KEYS,
        key("r", "read", "read", "Read the category's passages, the best to quote first"),
        key("left", "category(-1)", "category", "The next category, or the one before", "←→"),
        key("right", "category(1)", ""),
        UNDO_KEY,
        EXCHANGE_KEY,
        *REFINING_KEYS,
        key("o", "choose_queue", "queue", "Choose another category, or a queue of words"),
        BACK_KEY,
        HIDE_KEY,
        QUOTES_KEY,
    ]

    def __init__(self, session: Session, checked: Checked) -> None:
        super().__init__(session)
        self.checked, self._advice = checked, Paragraph(2)
        self._wanted: Spot | None = None  # a passage to keep the cursor on
        self._passed: list[int] = []  # the first tokens of passages to put at the back

    def compose(self) -> ComposeResult:
        yield from (self.caption, self._advice, self.cards, self.more_keys)

    def key_names(self) -> dict[str, str]:
        return {_YES.action: "yes", _NO.action: "no"}

    def offers(self, queue: Queue, corpus: Corpus) -> list[Offer]:
        return queue.upcoming(_OFFERED)

    def advice(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> str:
        """Two lines on what is being asked of the user."""
        raise NotImplementedError

    def listing(self) -> Listing | None:
        shown = self.shown
        return shown.guarded(shown.reading.listing()) if shown and shown.is_current else None

    @property
    def is_out_of_date(self) -> bool:
        return self.stale or self.coder.category != self.checked.category

    def load(self) -> None:
        if self.coder.category != self.checked.category:
            self.coder.category, self._wanted, self._passed = self.checked.category, None, []
            self.clear("")
        corpus, scope, category = self.corpus, self.session.scope, self.checked.category
        spot, passed = self._wanted or (self.spot if self.cards.cursor else None), self._passed
        self._wanted, self._passed = None, []

        def work() -> _Loaded:
            queue = self.checked.queue(corpus, scope, category, self.ORDER)
            passages = passages_of(corpus)
            for number in passages.of_tokens(np.array(passed, np.int64)).tolist():
                if number >= 0:
                    queue.skip(number)
            offers = self.offers(queue, corpus)
            numbers = [offer.number for offer in offers]
            kept = passage_at(corpus, spot.token) if spot and spot.text is corpus.text else None
            cursor = numbers.index(kept) if kept is not None and kept in numbers else 0
            hits = Reading.of_category(corpus, scope, queue.name).hits
            reading = Reading(
                corpus, scope, np.array(numbers, np.int64), f"{self.NAME}, {queue.name}", hits
            )
            remarks = dict(enumerate(self.remarks(queue, corpus, offers)))
            shown = Shown(reading, passages, corpus.text, remarks=remarks)
            standing = Standing.of(corpus, scope, queue.name)
            advice, cards = self.advice(queue, corpus, offers), shown.cards(cursor)
            words = telling_words(corpus, standing.members)[:_WORDS_PICKED_OUT]
            return _Loaded(queue.name, str(standing), advice, shown, cursor, cards, words)

        self.work(work, self._show)

    def remarks(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> list[Mark]:
        """How likely each is, once that is known; and whether it would settle its person."""
        from acamrit_tui.semstat.passages.suggestions.offers import caution

        is_calibrated, of_interviews = not caution(corpus, queue.name), queue.is_of_interviews()
        marks = []
        for offer in offers:
            said = [f"{offer.probability:.0%} likely"] if is_calibrated else []
            said += [self.PERSON] if of_interviews and offer.adds_person else []
            marks.append(Mark(" · ".join(said), "warning"))
        return marks

    def _show(self, loaded: _Loaded) -> None:
        inks, self.shown = self.session.inks, loaded.shown
        if self.checked.category == self.coder.category:  # or another queue has chosen since
            self.checked.category = self.coder.category = loaded.name
        self.caption.set(plain(loaded.name, inks.strong) + plain(f": {loaded.standing}"))
        self._advice.set(paragraphs(loaded.advice, inks.muted))
        self.cards.clear(self.EMPTY)
        self.cards.show(len(loaded.shown.reading), loaded.cards, loaded.cursor, loaded.words)
        self.keys_changed()

    def failed(self, problem: str) -> None:
        super().failed(f"{problem}. Press o to choose.")
        self._advice.set(plain(""))

    def decided(self, done: Done) -> None:
        """Those that the cursor went past to reach a passage go to the back of the queue."""
        super().decided(done)
        if done.is_verdict:
            self._passed = self.cards.starts_above()
            self.cards.move_to(0)
        else:
            self._wanted = done.spot

    def action_read(self) -> None:
        self.session.post(ShowPassages(PassageSearch.of_category(self.checked.category)))

    def action_category(self, step: int) -> None:
        corpus = self.corpus

        def go(names: list[str]) -> None:
            if names:
                now = self.checked.category
                place = names.index(now) + step if now in names else 0
                self.checked.category = names[place % len(names)]
                self.load()

        self.session.run(None, lambda: coding_of(corpus).names, go)

    def action_choose_queue(self) -> None:
        words = [Option("words", "Words", "correct their tags")]
        choose_queue(self.session, words, lambda _: self.session.post(ShowTab("E", "Words")))


class SuggestedView(QueueView):
    """The queue of the passages that probably belong in a category."""

    NAME, ORDER, EMPTY = "Suggested", "LIKELIEST", "Every passage is decided."
    PERSON = "would add this person"
    HELP = (
        "The undecided passages that are likeliest to belong, from the category's name, rules and "
        "decisions. It learns from each yes and no. In interviews, each person who is not in the "
        "category comes up once before anyone twice. Move down to pass a passage over. A "
        f"suggestion counts only once it is accepted. {KEY_TO_MARKS}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *DECIDING_KEYS,
        key("a", "accept", "accept all…", "Accept all above a probability, as one action"),
    ]

    def advice(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> str:
        from acamrit_tui.semstat.passages.suggestions.offers import above, caution

        if queue.seeks_the_edge():
            hint = "These are borderline, to find where it ends. Then a accepts the sure ones."
        elif queue.is_of_interviews() and offers and not offers[0].adds_person:
            hint = "Everyone who is not in it has had their best passage read."
        else:
            sure = len(above(corpus, self.session.scope, queue.name, _SURE)[0])
            offer = f"a can accept at once the {sure:,} that are {_SURE:.0%} likely or more."
            hint = caution(corpus, queue.name) or (offer if sure >= _WORTH_ACCEPTING else "")
        return f"Not counted yet. Does this belong? The queue learns from each answer.\n{hint}"

    def action_accept(self) -> None:
        bulk.accept_above(self.session, self.corpus, self.checked.category)


class UnreadView(QueueView):
    """The queue of the passages that are in a category, though nobody has read them."""

    NAME, ORDER = "Unread", "DOUBTFUL"
    EMPTY = "Every passage in this category has been read. Press 1 to find more."
    PERSON = "this person's best"
    HELP = (
        "The passages that are counted though nobody has said yes to them: the hits of rules, and "
        "those accepted with a theme or in bulk. First comes the best passage of each person who "
        "is counted only by those, the most doubtful first, so stop when they keep being right. "
        f"{KEY_TO_MARKS}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *DECIDING_KEYS,
        key("d", "drop", "drop all…", "Take back the unread yeses below a probability, at once"),
    ]

    def advice(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> str:
        if offers and offers[0].adds_person:
            hint = "The most doubtful people come first. Once they keep being right, 1 finds more."
        else:
            hint = "Everyone who is counted has been checked. 1 finds more, and r reads for quotes."
        return f"Counted, but not yet read. Does this belong?\n{hint}" if offers else ""

    def action_drop(self) -> None:
        bulk.drop_below(self.session, self.corpus, self.checked.category)


class SampleView(QueueView):
    """The queue of people drawn at random, which gives an estimate of a category's true share."""

    NAME, ORDER, EMPTY = "Random sample", "SAMPLE", "Everyone has been checked."
    HELP = (
        "People drawn at random, one at a time, each with all their passages, the likeliest first. "
        "One yes settles a person, and so does a no to all. From 20 people on there is an estimate "
        f"of the true share, with a 95% interval that narrows as you go. {KEY_TO_MARKS}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        _YES,
        _NO,
        key("_", "none", "no to all", "No to all of this person's passages"),
    ]

    def offers(self, queue: Queue, corpus: Corpus) -> list[Offer]:
        offers, person = queue.upcoming(1), passages_of(corpus).person
        if not offers:
            return []
        theirs = person == person[offers[0].number]
        return [own for own in queue.upcoming(int(theirs.sum())) if theirs[own.number]]

    def remarks(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> list[Mark]:
        """None, since a sample is to be judged without a machine's opinion."""
        return []

    def advice(self, queue: Queue, corpus: Corpus, offers: list[Offer]) -> str:
        progress = queue.progress().removeprefix(f"{queue.name}: ")
        which = f"any of this person's {len(offers):,} passages" if offers[1:] else "this passage"
        return f"{progress[0].upper()}{progress[1:]} " + (f"Does {which} belong?" if offers else "")

    def decided(self, done: Done) -> None:
        super().decided(done)
        self._passed = []  # a person's passages stay together

    def action_none(self) -> None:
        if not (shown := self.shown) or not len(shown.reading):
            return
        category = self.checked.category

        def refuse(editor: Editor) -> str:
            shown.require_current()
            name = coding_of(editor.corpus).named(category)
            return coding.code(editor, name, no=shown.reading.numbers.tolist())

        self.session.decide(shown.text, refuse, self.tell)
