"""Lists all that an export masks or leaves out, and saves the user's choices about it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import VERSION, editing_toml
from acamrit_pipeline.stages.names import PERSON, PLACE
from acamrit_tui.export.privacy.attributes import BANDED, LEFT_OUT, OTHER, SHOWN, Attribute
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.export.privacy.hidden import HIDDEN, HiddenText
from acamrit_tui.export.privacy.masking import CHOSEN, KEPT, SPEAKER, Masker
from acamrit_tui.export.privacy.words import Phrase, phrase_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.table import UNKNOWN, value_key
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

ATTRIBUTE, UNREAD = "attribute", "unread"  # kinds of row, besides those of masking
MENTIONED = (PERSON, PLACE)  # the kinds that can be kept many at a time
_AROUND = 45  # characters of an example, on each side
_COLUMNS = (
    Column("item", "Item"),
    Column("kind", "Kind"),
    Column("count", "Count", "number"),
    Column("people", "People", "number"),
    Column("becomes", "Becomes"),
    Column("example", "Example", brief=False),
)
_PLURALS = {
    SPEAKER: ("speaker's name", "speakers' names"),
    PERSON: ("other person's name", "other people's names"),
    PLACE: ("place smaller than a city", "places smaller than a city"),
    "address": ("address", "addresses"),
    "postcode": ("postcode", "postcodes"),
    "email": ("e-mail address", "e-mail addresses"),
    "link": ("link", "links"),
    "handle": ("handle", "handles"),
    "phone": ("phone number", "phone numbers"),
    "number": ("long number", "long numbers"),
    "date": ("full date", "full dates"),
    CHOSEN: ("word chosen by the analyst", "words chosen by the analyst"),
}


def listing(
    corpus: Corpus, masker: Masker, hidden: HiddenText, attributes: Mapping[str, Attribute]
) -> Listing:
    """Attributes and unread text first; then what is in the talk, by how many people say it."""
    rows = [*_attribute_rows(corpus, attributes)]
    unread = sum(
        note[0] == "left out" for e in corpus.manifest.entries.values() for note in e.notes
    )
    for item, kind, count in (
        ("hidden passages", HIDDEN, hidden.count),
        ("text that is not talk", UNREAD, unread),
    ):
        if count:
            rows.append(_row(item, kind, count, None, LEFT_OUT, ""))
    said = sorted(_said_rows(corpus, masker, hidden), key=lambda r: (-r["people"], -r["count"]))
    return Listing.of("Masked or left out of exports", _COLUMNS, rows + said)


def _row(*cells: object) -> Row:
    return dict(zip((column.key for column in _COLUMNS), cells))


def _attribute_rows(corpus: Corpus, attributes: Mapping[str, Attribute]) -> Iterator[Row]:
    named = set(map(value_key, corpus.settings.export))
    for name, own in attributes.items():
        changed = [value for value, label in own.labels.items() if label != value]
        if changed or value_key(name) in named:
            has_one = corpus.people.attributes[name].isin(set(changed or own.labels) - {UNKNOWN})
            people = len(np.unique(corpus.people.of_speaker[has_one]))
            becomes = own.treatment
            if own.treatment == SHOWN:
                becomes = ", ".join(sorted({own.labels[v] for v in changed})[:2]) or KEPT
            yield _row(name, ATTRIBUTE, len(changed), people, becomes, "; ".join(changed[:5]))


def _said_rows(corpus: Corpus, masker: Masker, hidden: HiddenText) -> Iterator[Row]:
    text, tokens = corpus.text, corpus.text.tokens
    excerpt = Excerpt.around(tokens, masker.clues(tokens) & ~hidden.is_hidden)
    spans = masker.spans(excerpt.text)
    rows = excerpt.rows[excerpt.stops.searchsorted([span.start for span in spans], "right")]
    people = corpus.people.of_speaker[text.turn_speakers[text.turn_of(rows)]]
    found: dict[Phrase, Row] = {}
    sayers: dict[Phrase, set[int]] = defaultdict(set)
    for span, person, is_hidden in zip(spans, people.tolist(), hidden.is_hidden[rows].tolist()):
        if is_hidden:
            continue
        written = excerpt.text[span.start : span.stop]
        if (phrase := phrase_of(written)) not in found:
            before = excerpt.text[max(span.start - _AROUND, 0) : span.start].rpartition("\n")[2]
            after = excerpt.text[span.stop : span.stop + _AROUND].partition("\n")[0]
            becomes = KEPT if span.kind == KEPT else span.stand_in
            found[phrase] = _row(
                written, span.kind, 0, 0, becomes, (before + written + after).strip()
            )
        sayers[phrase].add(person)
        found[phrase] |= {"count": found[phrase]["count"] + 1, "people": len(sayers[phrase])}
    yield from found.values()
    for kind, items in ((KEPT, corpus.settings.keep), (CHOSEN, corpus.settings.mask)):
        unsaid = (item for item in items if phrase_of(item) not in found)
        yield from (
            _row(item, kind, 0, 0, KEPT if kind == KEPT else "[masked]", "") for item in unsaid
        )


def account(review: Listing, label: Callable[[str], str]) -> list[str]:
    """What a report says of its masking. It counts what was masked, and names none of it."""
    rows = [row for row in review if row["count"] or row["kind"] == ATTRIBUTE]
    kinds = Counter(row["kind"] for row in rows)
    masked = [plural(kinds[kind], *wording) for kind, wording in _PLURALS.items() if kinds[kind]]
    sentences = ["Speakers and files are known by codes or pseudonyms."]
    sentences.append(
        f"Masked wherever this export quotes them: {', '.join(masked)}."
        if masked
        else "No name, place or contact was found in the talk."
    )
    if kinds[KEPT]:
        sentences.append(f"The analyst chose to keep {plural(kinds[KEPT], 'name')}.")
    becoming: dict[str, list[str]] = defaultdict(list)
    for row in (row for row in rows if row["kind"] == ATTRIBUTE):
        treatment = row["becomes"] if row["becomes"] in (BANDED, LEFT_OUT, KEPT) else OTHER
        becoming[treatment].append(label(row["item"]))
    for treatment, wording in (
        (BANDED, "Given in bands"),
        (OTHER, "Rare or identifying values are replaced in"),
        (KEPT, "Given in full, by the analyst's choice"),
    ):
        if becoming[treatment]:
            sentences.append(f"{wording}: {', '.join(becoming[treatment])}.")
    counts = {row["kind"]: row["count"] for row in rows}
    left_out = [
        plural(count, *wording)
        for count, wording in (
            (len(becoming[LEFT_OUT]), ("attribute", "attributes")),
            (counts.get(HIDDEN, 0), ("hidden passage", "hidden passages")),
            (
                counts.get(UNREAD, 0),
                ("part of a file that is not talk", "parts of files that are not talk"),
            ),
        )
        if count
    ]
    if left_out:
        sentences.append(f"Left out: {', '.join(left_out)}.")
    return [
        *sentences,
        "Brands, products, titles, organisations, cities and countries are not masked. A program "
        "found the names, and it misses some. What people say of themselves can still identify "
        "them, so this is not anonymous data.",
    ]


def choose(
    project: Project, keep: Iterable[str] = (), mask: Iterable[str] = (), forget: Iterable[str] = ()
) -> None:
    """Save words to keep, words to mask, and words to leave to the rules again."""
    keep, mask = list(keep), list(mask)
    changed = set(map(phrase_of, [*keep, *mask, *forget]))
    _change(project, {"keep": keep, "mask": mask}, lambda old: phrase_of(old) in changed)


def choose_attributes(
    project: Project, export: Iterable[str] = (), forget: Iterable[str] = ()
) -> None:
    """Save attributes to export in full, and attributes to leave to the rules again."""
    export = list(export)
    changed = set(map(value_key, [*export, *forget]))
    _change(project, {"export": export}, lambda old: value_key(old) in changed)


def _change(
    project: Project, added: dict[str, list[str]], is_dropped: Callable[[str], bool]
) -> None:
    with editing_toml(project, SETTINGS, VERSION) as document:
        for key, new in added.items():
            old = document.get(key, [])
            items = [
                item for item in ([old] if isinstance(old, str) else old) if not is_dropped(item)
            ]
            items = sorted({*map(str, items), *new}, key=lambda item: (item.casefold(), item))
            if items or key in document:
                document[key] = items
                document[key].multiline(len(items) > 4)
