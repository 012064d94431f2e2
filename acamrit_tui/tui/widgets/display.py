"""The one way that text reaches the screen: never as markup, never with control codes."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.export.terminal import one_line, printable


def plain(text: str, style: Style | str = "") -> Text:
    """Any text, a user's included, on one line."""
    return Text(one_line(text), style, end="")


def paragraphs(text: str, style: Style | str = "") -> Text:
    """The same, with its line breaks kept."""
    return Text(printable(text), style, end="")


def strip_of(widget: Widget, line: Text, style: Style | None = None) -> Strip:
    """A line as wide as a widget, for its `render_line`. `style` lies over the whole of it."""
    line = Text.assemble(line, end="")
    line.truncate(widget.size.width, overflow="ellipsis", pad=True)
    if style:
        line.stylize(style)
    return Strip(line.render(widget.app.console)).apply_style(widget.rich_style)
