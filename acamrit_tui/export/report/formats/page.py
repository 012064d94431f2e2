"""report.html: one page that needs no network, runs no script and prints well."""

from __future__ import annotations

from acamrit_tui.export.report.description import TONES, Report
from acamrit_tui.export.report.formats import common, inks
from acamrit_tui.export.terminal import printable


def page(report: Report) -> bytes:
    values = {"report": report, "anchors": report.anchors(), "inks": inks, "tones": TONES}
    return printable(common.template("report.html").render(values)).encode()
