"""The `acamrit-tui` command. A command's module imports its heavy parts only when it runs."""

from __future__ import annotations

import io
import os
import sys

from acamrit_pipeline import tune_process
from acamrit_pipeline.errors import AcamritError, UsageError


def main(arguments: list[str] | None = None) -> None:
    if sys.platform == "win32":  # it has no flock, and no Unix permissions to keep files private
        sys.exit(
            "acamrit-tui does not run on Windows itself. Install it in WSL (run `wsl --install`), "
            "or on a Linux server that you reach over SSH."
        )
    tune_process()
    from acamrit_tui.cli.app import app, with_default_command
    from acamrit_tui.cli.output import say

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(with_default_command(sys.argv[1:] if arguments is None else arguments), "acamrit-tui")
    except AcamritError as error:
        say(f"acamrit-tui: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        say(f"acamrit-tui: {error.filename or 'output'}: {error.strerror}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python fails again, flushing at exit
        sys.exit(1)
