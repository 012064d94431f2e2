"""What `forget` is going to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from acamrit_pipeline.errors import InputError
from acamrit_tui.semstat.tables.wording import plural

CORRECTION, SAVED_QUOTE, DECISION = "correction", "saved quote", "other decision"


@dataclass
class Plan:
    """The steps of forgetting, with what to tell the user of them."""

    steps: list[Callable[[], object]] = field(default_factory=list)
    work: Counter[str] = field(default_factory=Counter)  # how much of each kind goes
    losses: list[str] = field(default_factory=list)  # a line for each thing that goes
    notes: list[str] = field(default_factory=list)  # what stays, and may need looking at

    def add(self, step: Callable[[], object], *losses: str) -> None:
        self.steps.append(step)
        self.losses += losses

    def counted_work(self) -> str:
        kinds = [CORRECTION, SAVED_QUOTE, *([DECISION] if self.work[DECISION] else [])]
        *first, last = (plural(self.work[kind], kind) for kind in kinds)
        return f"{', '.join(first)} and {last}"

    def carry_out(self) -> None:
        for step in self.steps:
            try:
                step()
            except OSError as error:
                cause = f"cannot be deleted: {error.strerror}. Mend that, and run forget again"
                raise InputError(error.filename, cause) from error
