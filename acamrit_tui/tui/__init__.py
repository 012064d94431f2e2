"""The Textual app."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from acamrit_tui.semstat.corpus.scope import Scope


def run(folder: Path, scope: Scope) -> None:
    os.environ.setdefault("ESCDELAY", "300")  # or a lagging link splits the arrow keys' codes
    from acamrit_pipeline.project.folder import Project
    from acamrit_tui.tui.app import AcamritApp
    from acamrit_tui.tui.widgets.keyboard import tolerate_stray_bytes

    tolerate_stray_bytes()
    app = AcamritApp(Project.at(folder), scope)
    app.run()
    sys.exit(app.return_code)
