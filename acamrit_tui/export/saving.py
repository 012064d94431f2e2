"""Saves one table, or every table and the report, so that none is read back as a transcript."""

from __future__ import annotations

import re
from collections.abc import Container
from itertools import count
from pathlib import Path

from acamrit_pipeline.project.folder import outputs_in
from acamrit_tui.export import results, tables
from acamrit_tui.export.background import meanwhile
from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.export.report.describing import Draft
from acamrit_tui.export.report.description import Report
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.workbook import workbook
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing

EXPORTS = "exports"  # the app's folder for them, in the project
REPORT, WORKBOOK = "report.html", "tables.xlsx"
_WORKBOOK_ROWS = 5000  # a sheet; the CSV and JSON files have every row
_NAME_LENGTH = 60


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


def save_everything(draft: Draft, folder: Path, *, may_fork: bool = False) -> Path:
    """Write every table and the report, in place of those last written there.

    With `may_fork`, a second core works out the styles, and then lays out the report.
    """
    study = draft.study
    listings: dict[str, Listing] = {}

    def add(title: str, lazy: Listing) -> None:
        whole = Listing.of(lazy.title, lazy.columns, list(lazy), lazy.notes)
        listings[_name_for(title, listings)] = whole

    with meanwhile(lambda: results.styles(study), may_fork=may_fork) as measured:

        def styles() -> dict[str, Listing]:
            return {name: Listing.of("Style", *own) for name, own in measured().items()}

        for title, listing in results.tables(study, draft.themes):
            add(title, listing)
        report = draft.finished(styles)
        for name, listing in styles().items():
            add(f"style-{study.gate.label(name)}", study.gate.listing(listing))
    with meanwhile(lambda: _laid_out(report, study), may_fork=may_fork) as laid_out:
        contents = {f"{n}.{k}": encode(t, k) for n, t in listings.items() for k in ("csv", "json")}
        sheets = {name: listing.first(_WORKBOOK_ROWS) for name, listing in listings.items()}
        if coded := listings.get(results.CODED_PEOPLE):
            sheets[results.CODED_PEOPLE] = coded
        contents[WORKBOOK] = workbook(sheets)
        contents |= laid_out()
    earlier = outputs_in(folder)
    study.gate.write(folder, contents)
    for path in folder.iterdir():
        if path.name in earlier - contents.keys() and REPORT in earlier:
            path.unlink()
    return folder / REPORT


def _laid_out(report: Report, study: Study) -> dict[str, bytes]:
    from acamrit_tui.export.report.formats import deck, page, template, word

    blank = template.template_of(study.corpus.project, study.outline.template)
    return {
        REPORT: page.page(report),
        "report.docx": word.document(report),
        "report.pptx": deck.deck(report, blank),
    }


def _name_for(title: str, taken: Container[str]) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_NAME_LENGTH] or "table"
    names = (stem + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name not in taken)
