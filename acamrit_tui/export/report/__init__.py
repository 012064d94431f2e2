"""The report: one HTML page that needs no network, runs no script and prints well."""

from __future__ import annotations

from pathlib import Path

from acamrit_tui.export.findings import Findings
from acamrit_tui.export.report import sections
from acamrit_tui.export.terminal import printable


def report(findings: Findings) -> str:
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters |= {"name": findings.gate.text, "label": findings.gate.label}
    return printable(pages.get_template("report.html").render(sections.everything(findings)))
