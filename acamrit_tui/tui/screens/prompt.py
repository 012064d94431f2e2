"""The dialog that asks for a line of text."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Dialog, line_input
from acamrit_tui.tui.widgets.display import paragraphs
from acamrit_tui.tui.widgets.keyboard import key


class Prompt(Dialog[str]):
    """A dialog that asks for a line.

    `check` runs as a job. It may raise an `AcamritError`, which is shown for another try.
    """

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "submit", "accept")]

    def __init__(
        self,
        session: Session,
        heading: str,
        hint: str = "",
        value: str = "",
        check: Callable[[str], object] = lambda _: None,
    ) -> None:
        super().__init__(heading)
        self.session, self.field, self.check = session, line_input(value), check
        self.hint = Static(paragraphs(hint), classes="note")
        self.problem = Static(classes="problem")

    def body(self) -> ComposeResult:
        yield from (self.field, self.problem, self.hint)

    def on_input_submitted(self) -> None:
        text = self.field.value.strip()

        def passed(_: object) -> None:
            if self.is_current:
                self.dismiss(text)

        def failed(problem: str) -> None:
            self.problem.update(paragraphs(problem))

        self.session.jobs.run(self, lambda: self.check(text), passed, failed)
