"""The gate: the one way out of a project, for every byte that is exported.

    gate = gate_for(corpus)             # stops here if a hidden passage cannot be found
    gate.listing(table)                 # a whole table: cells, headings, title and notes
    gate.stretch(start, stop)           # some tokens, with where each now stands
    gate.text(note), gate.label(name)   # anything else that someone said or wrote
    gate.write(folder, files)           # no more readable than the project

docs/reference/privacy.md gives the rules.
Make one gate for an export, and pass each thing through it once.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import folder_mode, outputs_in, register_outputs
from acamrit_tui.export.privacy import attributes, review
from acamrit_tui.export.privacy.attributes import LEFT_OUT, OTHER, SHOWN, Attribute
from acamrit_tui.export.privacy.masking import KEPT, Masker, Span
from acamrit_tui.export.privacy.pseudonyms import Pseudonyms, is_plain
from acamrit_tui.export.privacy.text import TextGate
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import require_found
from acamrit_tui.semstat.corpus.people.table import UNKNOWN
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_LINE = ("left", "match", "right")  # columns that are one quote
_SCHEME, _FILES = {"attribute", "value"}, {"outcome", "notes"}  # columns that mark those tables
_GROUP_COLUMNS = ("group", "highest")
_REMARK = re.compile(r"(?:line \d+: )?(?:refused|copy|skipped|warning|guessed|left out)")


def gate_for(corpus: Corpus, real_names: bool = False) -> Gate:
    require_found(corpus)
    return Gate(corpus) if real_names else MaskingGate(corpus)


class Gate(TextGate):
    """The way out of a project with real names. Hidden and left-out text still stays behind."""

    # People, files and groups

    def person(self, id: str) -> str:
        """What to call a person, given their id."""
        return id

    def document(self, name: str) -> str:
        return name

    def _speakers_label(self, label: str) -> str:
        return label

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        """Each attribute's treatment, with the `split` to compare its groups by."""
        columns = self.corpus.people.attributes.items()
        return {name: Attribute(SHOWN, name, {v: v for v in own.table}) for name, own in columns}

    def attributes_of(self, values: Mapping[str, str]) -> dict[str, str]:
        """Someone's attributes: those that go out, with numbers as bands."""
        return {
            self.label(name): _label_of(self.attributes[name].labels, value)
            for name, value in values.items()
            if self.attributes[name].treatment != LEFT_OUT
        }

    def groups(self, names: Iterable[str]) -> dict[str, str]:
        """What to call each of the groups that a split makes. No two get the same name."""
        found: dict[str, str] = {}
        for name in names:
            first = label = _label_of(self._group_labels, name, self.text)
            number = 1
            while label in found.values():
                number += 1
                label = f"{first} ({number})"
            found[name] = label
        return found

    @cached_property
    def _group_labels(self) -> dict[str, str]:
        """What each value goes out as, whichever attribute it is of."""
        columns = self.corpus.people.attributes.values()
        labels = {value: OTHER for column in columns for value in column.table}
        for own in self.attributes.values():
            labels |= {value: label for value, label in own.labels.items() if label != OTHER}
        for own in self.attributes.values():
            labels |= {label: label for label in own.labels.values()}
        documents = self.corpus.manifest.entries
        return {name: self.document(name) for name in documents} | labels | {UNKNOWN: UNKNOWN}

    # Tables, the report and files

    def listing(self, listing: Listing) -> Listing:
        """A table as it is exported. Each column's `kind` says which of the above it needs."""
        names = {column.key for column in listing.columns}
        groups = self.groups(_groups_in(listing))
        by_key: dict[str, Callable[[str], str]] = {
            **dict.fromkeys(_GROUP_COLUMNS, lambda name: groups.get(name) or self.text(name)),
            **dict.fromkeys(("labels", "who"), self._speakers_label),
            "when": str,
        }
        if names >= _SCHEME:
            listing, by_key = self._scheme(listing), by_key | {"value": str, "condition": str}
        if names >= _FILES:
            by_key["notes"] = _without_quotation
        # A passage's ID is a digest of its real words.
        columns = {c: self._headed(c, groups) for c in listing.columns if c.key != "passage"}
        cells = [(c.key, new.key, self._treatment(c, by_key, groups)) for c, new in columns.items()]
        is_line = names.issuperset(_LINE)

        def passed(row: Row) -> Row:
            line = dict(zip(_LINE, self.parts([row[key] for key in _LINE]))) if is_line else {}
            return {new: line[old] if old in line else treat(row[old]) for old, new, treat in cells}

        return Listing(
            self.text(listing.title),
            list(columns.values()),
            listing.size,
            lambda start, stop: [*map(passed, listing.page(start, stop))],
            self.notes(listing.notes, listing.title),
        )

    def _headed(self, column: Column, groups: Mapping[str, str]) -> Column:
        key, dot, group = column.key.partition(".")
        label = groups.get(group, "")
        heading = label if label != group else self.label(column.heading)
        return replace(column, key=key + dot + label, heading=heading, show=None)

    def _treatment(
        self, column: Column, by_key: Mapping[str, Callable[[str], str]], groups: Mapping[str, str]
    ) -> Callable[[Any], Any]:
        """What to do with a column's cells, by its key or else its kind."""
        by_kind = {"person": self.person, "document": self.document, "quote": self.text}
        of_text = by_key.get(column.key) or by_kind.get(column.kind, self.label)

        def treat(cell: Any) -> Any:
            if isinstance(cell, str):
                return of_text(cell) if cell else cell
            if isinstance(cell, list):
                return [*map(treat, cell)]
            if isinstance(cell, dict) and column.key == "attributes":
                return self.attributes_of(cell)
            if isinstance(cell, dict):
                return {groups.get(key) or self.label(key): treat(own) for key, own in cell.items()}
            return cell

        return treat

    def _scheme(self, listing: Listing) -> Listing:
        """The classification scheme, with a row for each value as it goes out."""
        rows: dict[tuple[str, str], Row] = {}
        for row in listing:
            own = self.attributes.get(row["attribute"])
            if own and own.treatment == LEFT_OUT:
                continue
            old: str = row["value"]
            value = own.labels.get(old, old) if own else self.text(old)
            condition = self.text(row["condition"]) if value == old else ""
            blank = {"value": value, "condition": condition, "people": 0, "words": 0}
            merged = rows.setdefault((row["attribute"], value), row | blank)
            merged["people"] += row["people"]
            merged["words"] += row["words"]
        return Listing.of(listing.title, listing.columns, list(rows.values()), listing.notes)

    def notes(self, notes: Iterable[str], title: str = "") -> list[str]:
        """The product's own sentences about a table, less any that quote a withheld value."""
        kept = (n for n in notes if not attributes.quotes_withheld(self.attributes, n, title))
        return [*map(self.text, kept)]

    def account(self) -> list[str]:
        """Sentences for a report: what was masked, and what that does not promise."""
        return ["This report has people's real names, and nothing in it is masked."]

    def write(self, folder: Path, contents: Mapping[str, bytes]) -> None:
        """Save files for those who can read the whole project, never to be read as transcripts."""
        project = self.corpus.project
        mode, group = project.access()
        ours = outputs_in(folder)
        for path in (folder / name for name in contents if name not in ours):
            if path.exists() and path.resolve().is_relative_to(project.root):
                raise InputError(path, "is a file of the project; export to another folder")
        if not folder.exists():
            folder.mkdir(0o700, parents=True)
            files.set_access(folder, folder_mode(mode), group)
        register_outputs(folder, contents, mode, group)
        for name, data in contents.items():
            files.write_atomically(folder / name, data, mode, group)


class MaskingGate(Gate):
    """The usual way out of a project, which lets through only what is known to be safe."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._pseudonyms = Pseudonyms(corpus)
        self._masker = Masker(corpus, self._pseudonyms.of_person)

    def _spans(self, text: str, is_label: bool) -> list[Span]:
        return [span for span in self._masker.spans(text, is_label=is_label) if span.kind != KEPT]

    def person(self, id: str) -> str:
        return self._pseudonyms.of_person.get(id) or "[name]"

    def document(self, name: str) -> str:
        return self._pseudonyms.of_document.get(name) or "[file]"

    def _speakers_label(self, label: str) -> str:
        return label if is_plain(label) else "[name]"

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return attributes.exported(self.corpus, self._masker)

    @cached_property
    def review(self) -> Listing:
        """All that is masked, left out or kept, with its count. It is not for export."""
        return review.listing(self.corpus, self._masker, self._hidden, self.attributes)

    def account(self) -> list[str]:
        return review.account(self.review, self.label)


def _groups_in(listing: Listing) -> list[str]:
    """The groups that a table compares. In a column's key, a group's name follows a dot."""
    keys = [column.key for column in listing.columns]
    in_rows = [row["group"] for row in listing] if "group" in keys else []
    return [*dict.fromkeys([*(key.partition(".")[2] for key in keys if "." in key), *in_rows])]


def _without_quotation(remark: str) -> str:
    """Of a note on a file, only its line and kind: the rest may quote what was left out."""
    return match[0] if (match := _REMARK.match(remark)) else ""


def _label_of(
    labels: Mapping[str, str], value: str, otherwise: Callable[[str], str] = lambda _: OTHER
) -> str:
    """The label of a value, or of several that are joined by commas."""
    if value in labels:
        return labels[value]
    for comma in reversed(list(re.finditer(", ", value))):
        first, rest = value[: comma.start()], value[comma.end() :]
        if first in labels or rest in labels:
            return ", ".join(_label_of(labels, part, otherwise) for part in (first, rest))
    return otherwise(value)
