"""Saves one table, or every table and the report, so that none is read back as a transcript."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from acamrit_pipeline.project.folder import outputs_in
from acamrit_tui.export import tables
from acamrit_tui.export.findings import Findings
from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.export.report import report
from acamrit_tui.export.workbook import workbook
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Listing

EXPORTS = "exports"  # the app's folder for them, in the project
REPORT, WORKBOOK = "report.html", "tables.xlsx"
_WORKBOOK_ROWS = 5000  # a sheet; the CSV and JSON files have every row
_NAME_LENGTH = 60


def encode(listing: Listing, kind: str) -> bytes:
    """A listing as a csv, json or xlsx file."""
    if kind == "xlsx":
        return workbook({listing.title: listing})
    lines = tables.json_lines(listing) if kind == "json" else tables.delimited(listing, ",")
    return "".join(lines).encode(errors="replace")


def save_listing(corpus: Corpus, listing: Listing, kind: str, real_names: bool = False) -> Path:
    """Save a table in the project's exports folder, under a name that no file has yet."""
    gate = gate_for(corpus, real_names)
    listing = gate.listing(listing)
    folder = corpus.project.path(EXPORTS)
    name = next(n for n in _names_for(listing.title, f".{kind}") if not (folder / n).exists())
    gate.write(folder, {name: encode(listing, kind)})
    return folder / name


def save_everything(corpus: Corpus, scope: Scope, folder: Path, real_names: bool = False) -> Path:
    """Write every table and the report, in place of those last written there."""
    findings = Findings(corpus, scope, gate_for(corpus, real_names))
    listings: dict[str, Listing] = {}
    for title, lazy in findings.tables().items():
        name = next(name for name in _names_for(title, "") if name not in listings)
        listings[name] = Listing.of(lazy.title, lazy.columns, list(lazy), lazy.notes)
    contents = {f"{n}.{k}": encode(own, k) for n, own in listings.items() for k in ("csv", "json")}
    contents[WORKBOOK] = workbook(listings, _WORKBOOK_ROWS)
    contents[REPORT] = report(findings).encode(errors="replace")
    earlier = outputs_in(folder)
    findings.gate.write(folder, contents)
    for path in folder.iterdir():
        if path.name in earlier - contents.keys() and REPORT in earlier:
            path.unlink()
    return folder / REPORT


def _names_for(title: str, suffix: str) -> Iterator[str]:
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_NAME_LENGTH] or "table"
    return (stem + (f"-{number}" if number > 1 else "") + suffix for number in count(1))
