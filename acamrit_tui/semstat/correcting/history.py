"""The trail of work: who changed or decided what and when, what is not applied, and clashes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from acamrit_pipeline.anchors.places import REASONS, Anchor
from acamrit_pipeline.edits import decided
from acamrit_pipeline.edits.decided import ACTION, NTH, Decided
from acamrit_pipeline.edits.ledger import Action, Correction
from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.edits.records import (
    ACCEPT,
    DECISIONS,
    MARKS,
    NOT_ANALYSTS,
    REDO,
    TAGS,
    UNDO,
    Record,
)
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

_SHOWN_CLASHES = 2
Work = Correction | int | None  # a correction, the number of a decision, or the action as a whole
Key = int | tuple[int, int]  # a correction's identity, or a decision's ACTION and NTH
COLUMNS = [
    Column("action", "No.", "number"),
    Column("when", "When (UTC)", show=lambda row: row["when"][:16].replace("T", " ")),
    Column("who", "Who"),
    Column("kind", "Kind", brief=False),
    Column("document", "File", "document", brief=False),
    Column("speaker", "Speaker", "quote", brief=False),
    Column("word", "Word", "quote"),
    Column("field", "Field"),
    Column("old", "Old", "quote"),
    Column("new", "New", "quote"),
    Column("state", "State"),
    Column("note", "Note", "quote", brief=False),
    Column("quote", "Quote", "quote", brief=False),
]


def clashes(corrections: Iterable[Correction]) -> Iterator[tuple[Correction, Correction]]:
    """Where the last two words on a tag are by different analysts, and differ. The later stands."""
    said: dict[tuple[int, int, str], list[Correction]] = {}
    for c in corrections:
        if c.turn >= 0 and c.change.field in TAGS:
            said.setdefault((c.rows[0], c.change.at[0].inside, c.change.field), []).append(c)
    for earlier, later in (own[-2:] for own in said.values() if len(own) > 1):
        differ = (earlier.change.new, earlier.rows) != (later.change.new, later.rows)
        if differ and earlier.action.record.who != later.action.record.who:
            yield earlier, later


def describe_clash(earlier: Correction, later: Correction) -> str:
    first, second = (f"{c.action.record.who}'s {c.change.new or 'none'}" for c in (earlier, later))
    return f"Clash on “{later.change.at[0].word}”, {later.change.field}: {second} replaces {first}"


def clash_messages(overlay: Overlay, actions: list[Action]) -> list[str]:
    """The clashes that these actions have caused."""
    ledger = overlay.ledger
    if len(ledger.undoable.keys() - NOT_ANALYSTS) < 2:
        return []
    turns, fresh = {c.turn for action in actions for c in action.corrections}, set(actions)
    pairs = [pair for pair in clashes(ledger.in_turns(sorted(turns))) if pair[1].action in fresh]
    found = [describe_clash(*pair) for pair in pairs]
    if deciding := [action.number for action in actions if action.record.decisions]:
        earlier, later = overlay.decided.clashes()
        is_fresh = np.isin(later.table[:, ACTION], deciding)
        found += map(_describe_rulings, _rulings(earlier[is_fresh]), _rulings(later[is_fresh]))
    more = [f"And {len(found) - _SHOWN_CLASHES:,} more clashes."] if found[_SHOWN_CLASHES:] else []
    return found[:_SHOWN_CLASHES] + more


def _rulings(own: Decided) -> list[tuple[str, ...]]:
    return list(zip(*(own.column(which).tolist() for which in range(len(own.rulings)))))


def _describe_rulings(earlier: tuple[str, ...], later: tuple[str, ...]) -> str:
    first, second = (f"{own[decided.WHO]}'s {own[decided.VALUE]}" for own in (earlier, later))
    matter = later[decided.SUBJECT] or later[decided.KIND]
    return f"Clash on a passage, {matter}: {second} replaces {first}"


def _keys(own: Decided) -> list[Key]:
    return list(zip(*own.table[:, [ACTION, NTH]].T.tolist()))


def _not_applied(corpus: Corpus) -> dict[Key, str]:
    """Why, for each correction or decision that is in force and is not applied."""
    overlay = corpus.overlay
    wanted = [c for c in overlay.ledger.in_force() if c.change.field not in MARKS]
    reasons: dict[Key, str] = {id(c): REASONS[c.reason] for c in wanted if c.turn < 0}
    placed = [c for c in wanted if c.turn >= 0 and c.change.field in TAGS]
    found = zip(placed, overlay.locate(placed))
    reasons |= {id(c): "its token was split or joined" for c, rows in found if not rows}
    aside = overlay.decided.set_aside(DECISIONS)
    return reasons | dict(zip(_keys(aside), map(REASONS.__getitem__, aside.ends()[0].tolist())))


def _clash_states(overlay: Overlay) -> dict[Key, str]:
    pairs = list(clashes(overlay.ledger.in_force()))
    sides: list[list[tuple[Key, str]]] = [
        [(id(c), c.action.record.who) for c in own] for own in zip(*pairs)
    ] or [[], []]
    for side, own in zip(sides, overlay.decided.clashes()):
        side += zip(_keys(own), own.column(decided.WHO).tolist())
    states: dict[Key, str] = {}
    for (earlier, first), (later, second) in zip(*sides):
        states |= {earlier: f"clash: replaced by {second}", later: f"clash: replaces {first}'s"}
    return states


def trail(corpus: Corpus) -> list[tuple[Record, Action, Work]]:
    """Each change, latest first. An undo, a redo or a step of the quality check is one entry."""
    ledger = corpus.overlay.ledger
    entries: list[tuple[Record, Action, Work]] = []
    for record in reversed(ledger.records):
        if action := ledger.actions.get(record.id):
            own: list[Work] = [c for c in action.corrections if c.change.field not in MARKS]
            own += range(len(record.decisions))
            is_whole = record.kind in (UNDO, REDO) or not own
            entries += [(record, action, work) for work in ([None] if is_whole else own)]
    return entries


def _key(action: Action, work: Work) -> Key:
    return (action.number, work) if isinstance(work, int) else id(work)


def listing(corpus: Corpus, *, unplaced: bool = False) -> Listing:
    """The analysts' trail, or only the work that is kept but not applied."""
    reasons = _not_applied(corpus)
    states = {key: f"not applied: {reason}" for key, reason in reasons.items()}
    states |= _clash_states(corpus.overlay)
    entries = [
        (record, action, work)
        for record, action, work in trail(corpus)
        if (_key(action, work) in reasons if unplaced else record.who not in NOT_ANALYSTS)
    ]

    def page(start: int, stop: int) -> list[Row]:
        return [
            _row(corpus, record, action, work, states.get(_key(action, work), ""))
            for record, action, work in entries[start:stop]
        ]

    title = "Work that is not applied" if unplaced else "Corrections and decisions"
    return Listing(title, COLUMNS, len(entries), page)


def exportable(corpus: Corpus) -> Listing:
    """The trail, less the journal's own quotes: their text may since have been hidden or cut."""
    whole = listing(corpus)

    def safe(row: Row) -> Row:
        token = row["token"]
        is_shown = token is not None and not hidden(corpus).covers(np.array([token]))[0]
        if is_shown and row["field"] in DECISIONS:
            return row | {"word": "", "quote": ""}
        if is_shown:
            return row | {"quote": ""}
        return row | dict.fromkeys(
            ("document", "speaker", "word", "old", "new", "note", "quote"), ""
        )

    return replace(whole, page=lambda start, stop: list(map(safe, whole.page(start, stop))))


def _row(corpus: Corpus, record: Record, action: Action, work: Work, state: str) -> Row:
    row: Row = {column.key: "" for column in COLUMNS}
    row.update(action=action.number, when=record.when, who=record.who, kind=record.kind, token=None)
    if record.kind in (UNDO, REDO):
        return row | {"field": record.kind, "quote": action.record.what}
    usual = "accepted" if record.kind == ACCEPT else "in force"
    row["state"] = (state or usual) if action.in_force else "undone"
    if work is None:
        return row | {"field": "quality" if record.changes else "categories", "quote": record.what}
    if isinstance(work, Correction):
        field, old, new, (anchor, *_) = work.change
        row.update(_place(corpus, anchor, work.reason or work.rows[0]))
        return row | {"field": field, "old": old, "new": new}
    ruling, stretch = record.decisions[work]
    (kind, subject, value, note), (first, _) = record.rulings[ruling], record.stretches[stretch]
    row.update(_place(corpus, first, action.first_row_of(stretch)))
    said = ": ".join(filter(None, [subject, value or "taken back"]))
    return row | {"word": first.quote, "field": kind, "new": said, "note": note}


def _place(corpus: Corpus, anchor: Anchor, stored_row: int) -> Row:
    rows_of, token = corpus.overlay.resegmentation.rows_of, None
    if stored_row >= 0:
        token = int(rows_of(np.array([stored_row]), anchor.inside)[0])
    return {
        "document": anchor.voice.source.name,
        "speaker": anchor.voice.label,
        "word": anchor.word,
        "quote": anchor.quote,
        "token": token,
    }


def summary(corpus: Corpus) -> str:
    """The corrections in force, in a sentence or two."""
    reasons = _not_applied(corpus)
    applied = [
        c
        for c in corpus.overlay.ledger.in_force()
        if c.change.field not in MARKS and id(c) not in reasons
    ]
    fields = Counter(c.change.field for c in applied if c.action.record.kind != ACCEPT)
    analysts = plural(len({c.action.record.who for c in applied}), "analyst")
    kinds = ", ".join(f"{field} {count:,}" for field, count in fields.most_common())
    parts = [f"{plural(fields.total(), 'correction')} by {analysts} ({kinds})."]
    if not fields:
        parts = ["No corrections are in force."]
    if accepted := len(applied) - fields.total():
        parts.append(f"{plural(accepted, 'tag')} checked and accepted.")
    if aside := sum(isinstance(key, int) for key in reasons):
        parts.append(f"{plural(aside, 'correction')} kept but not applied.")
    if decisions := len(reasons) - aside:
        parts.append(f"{plural(decisions, 'decision')} on passages kept but not applied.")
    return " ".join(parts)
