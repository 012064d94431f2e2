"""SAUSAGE: brings a project's store up to date, passing what changed through every stage."""

from acamrit_pipeline.sausage.plan import is_current, usable
from acamrit_pipeline.sausage.progress import Progress, is_running, read_progress, read_runs
from acamrit_pipeline.sausage.run import Outcome, start_in_background, update

__all__ = [
    "Outcome",
    "Progress",
    "is_current",
    "is_running",
    "read_progress",
    "read_runs",
    "start_in_background",
    "update",
    "usable",
]
