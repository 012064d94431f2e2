"""Saves one table, or every table and the report, so that none is read back as a transcript."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from acamrit_pipeline.project.folder import outputs_in
from acamrit_tui.export import results, tables
from acamrit_tui.export.background import meanwhile
from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.export.report.describing import Draft
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.workbook import workbook
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Listing

EXPORTS = "exports"  # the app's folder for them, in the project
PAGE, DOCUMENT, DECK, WORKBOOK = "report.html", "report.docx", "report.pptx", "tables.xlsx"
_WORKBOOK_ROWS = 5000  # a sheet; the CSV and JSON files have every row
_NAME_LENGTH = 60


class Saved(NamedTuple):
    """What an export has to tell the analyst."""

    page: Path
    findings: list[str]
    remarks: list[str]


def encode(listing: Listing, kind: str) -> bytes:
    """A listing as a csv, json or xlsx file. Excel needs a byte-order mark to read CSV as UTF-8."""
    if kind == "xlsx":
        return workbook({listing.title: listing})
    if kind == "json":
        return "".join(tables.json_lines(listing)).encode(errors="replace")
    return "".join(tables.delimited(listing, ",")).encode("utf-8-sig", errors="replace")


def save_listing(corpus: Corpus, listing: Listing, kind: str, real_names: bool = False) -> Path:
    """Save a table in the project's exports folder, under a name that no file has yet."""
    gate = gate_for(corpus, real_names)
    listing = gate.listing(listing)
    folder = corpus.project.path(EXPORTS)
    taken = {path.stem for path in folder.glob(f"*.{kind}")}
    name = f"{_name_for(listing.title, taken)}.{kind}"
    gate.write(folder, {name: encode(listing, kind)})
    return folder / name


def save_everything(
    corpus: Corpus, scope: Scope, folder: Path, real_names: bool = False, *, may_fork: bool = False
) -> Saved:
    """Write every table and the report, in place of those last written there.

    With `may_fork`, a second core counts the words while the report is drafted, and then lays out
    the files while the workbook is written.
    """
    study = Study(gate_for(corpus, real_names), scope)
    with meanwhile(lambda: results.of_words(study), may_fork=may_fork) as counted:
        draft = Draft(study)
        of_passages = results.of_passages(study, draft.themes)
        report = draft.finished(lambda: counted().verdicts)
        listings = _named([*counted().tables, *of_passages])

    def laid_out() -> dict[str, bytes]:
        from acamrit_tui.export.report.formats import deck, page, template, word

        blank = template.template_of(corpus.project, study.outline.template)
        files = {PAGE: page.page(report), DOCUMENT: word.document(report)}
        files[DECK] = deck.deck(report, blank)
        return files | {
            f"{n}.{k}": encode(t, k) for n, t in listings.items() for k in ("csv", "json")
        }

    with meanwhile(laid_out, may_fork=may_fork) as files:
        sheets = {
            name: own if name == results.CODED_PEOPLE else own.first(_WORKBOOK_ROWS)
            for name, own in listings.items()
        }
        contents = {WORKBOOK: workbook(sheets)} | files()
    earlier = outputs_in(folder)
    study.gate.write(folder, contents)
    stale = _tables_among(earlier) - contents.keys()
    for path in folder.iterdir():
        if path.name in stale:
            path.unlink()
    return Saved(folder / PAGE, [part.statement for part in report.findings], draft.remarks())


def _tables_among(written: set[str]) -> set[str]:
    """The tables of a whole export, which come in pairs. What was saved on its own is not one."""
    stems = (name.removesuffix(".csv") for name in written if PAGE in written)
    pairs = ({f"{stem}.csv", f"{stem}.json"} for stem in stems)
    return {name for pair in pairs if pair <= written for name in pair}


def _named(found: Iterable[results.Result]) -> dict[str, Listing]:
    listings: dict[str, Listing] = {}
    for own in found:
        listings[_name_for(own.name, listings)] = Listing.of(
            own.title, own.columns, own.rows, own.notes
        )
    return listings


def _name_for(title: str, taken: Container[str]) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_NAME_LENGTH] or "table"
    names = (stem + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name not in taken)
