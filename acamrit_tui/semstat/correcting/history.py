"""The trail of corrections: who changed what and when, what is not applied, and clashes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from acamrit_pipeline.anchors.anchors import REASONS
from acamrit_pipeline.edits.ledger import Action, Correction, Ledger
from acamrit_pipeline.edits.records import ACCEPT, MARKS, REDO, TAGS, UNDO, Record
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

_SHOWN_CLASHES = 2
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


def clash_messages(ledger: Ledger, actions: list[Action]) -> list[str]:
    """The clashes that these actions have caused."""
    if len(ledger.undoable) < 2:
        return []
    turns, fresh = {c.turn for action in actions for c in action.corrections}, set(actions)
    found = [pair for pair in clashes(ledger.in_turns(sorted(turns))) if pair[1].action in fresh]
    more = [f"And {len(found) - _SHOWN_CLASHES:,} more clashes."] if found[_SHOWN_CLASHES:] else []
    return [describe_clash(*pair) for pair in found[:_SHOWN_CLASHES]] + more


def _not_applied(corpus: Corpus) -> dict[int, str]:
    """Why, for each correction in force that is not applied, by its identity."""
    wanted = [c for c in corpus.overlay.ledger.in_force() if c.change.field not in MARKS]
    reasons = {id(c): REASONS[min(c.rows)] for c in wanted if c.turn < 0}
    placed = [c for c in wanted if c.turn >= 0 and c.change.field in TAGS]
    found = zip(placed, corpus.overlay.locate(placed))
    return reasons | {id(c): "its token was split or joined" for c, rows in found if not rows}


def trail(corpus: Corpus) -> list[tuple[Record, Action, Correction | None]]:
    """Each change, latest first. An undo, a redo or a step of the quality check is one entry."""
    ledger = corpus.overlay.ledger
    entries: list[tuple[Record, Action, Correction | None]] = []
    for record in reversed(ledger.records):
        if action := ledger.actions.get(record.id):
            own = [c for c in action.corrections if c.change.field not in MARKS]
            whole = record.kind in (UNDO, REDO) or not own
            entries += [(record, action, None)] if whole else [(record, action, c) for c in own]
    return entries


def listing(corpus: Corpus, *, unplaced: bool = False) -> Listing:
    """The trail, or only the corrections that are kept but not applied."""
    reasons, entries = _not_applied(corpus), trail(corpus)
    states = {key: f"not applied: {reason}" for key, reason in reasons.items()}
    for earlier, later in clashes(corpus.overlay.ledger.in_force()):
        states[id(earlier)] = f"clash: replaced by {later.action.record.who}"
        states[id(later)] = f"clash: replaces {earlier.action.record.who}'s"
    if unplaced:
        entries = [entry for entry in entries if id(entry[2]) in reasons]

    def page(start: int, stop: int) -> list[Row]:
        return [
            _row(record, action, c, states.get(id(c), "")) | {"token": _token(corpus, c)}
            for record, action, c in entries[start:stop]
        ]

    title = "Corrections that are not applied" if unplaced else "Corrections"
    return Listing(title, COLUMNS, len(entries), page)


def _token(corpus: Corpus, correction: Correction | None) -> int | None:
    is_placed = correction and correction.turn >= 0
    return int(corpus.overlay.rows_of([correction])[0]) if correction and is_placed else None


def _row(record: Record, action: Action, correction: Correction | None, state: str) -> Row:
    row: Row = {column.key: "" for column in COLUMNS}
    row.update(action=action.number, when=record.when, who=record.who, kind=record.kind)
    if record.kind in (UNDO, REDO):
        return row | {"field": record.kind, "quote": action.record.what}
    usual = "accepted" if record.kind == ACCEPT else "in force"
    row["state"] = (state or usual) if action.in_force else "undone"
    if correction is None:
        return row | {"field": "quality", "quote": record.what}
    field, old, new, (anchor, *_) = correction.change
    row.update(document=record.sources[anchor.source].name, speaker=anchor.speaker)
    return row | {
        "word": anchor.word,
        "field": field,
        "old": old,
        "new": new,
        "quote": anchor.quote,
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
    if reasons:
        parts.append(f"{plural(len(reasons), 'correction')} kept but not applied.")
    return " ".join(parts)
