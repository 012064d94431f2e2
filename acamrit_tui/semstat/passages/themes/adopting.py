"""Makes a category of a theme."""

from __future__ import annotations

from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import UNREAD, code, path_for
from acamrit_tui.semstat.passages.themes.table import Themes


def category_for(label: str) -> str:
    """The name that a theme has as a category, unless it is given another.

    >>> category_for("bus pass"), category_for("TV/radio")
    ('Bus pass', 'TV / radio')
    """
    return (label[:1].upper() + label[1:]).replace("/", " / ")


def adopt(editor: Editor, themes: Themes, theme: int, category: str = "") -> str:
    """Put a theme's passages in a category, new or old, as one action. Returns a message.

    What analysts have decided stands. The rest are noted as unread, for the queue to offer.
    """
    coding, numbers = coding_of(editor.corpus), themes.members(theme)
    name = path_for(coding, category or category_for(themes.labels[theme]))
    if name in coding.names:
        numbers = numbers[coding.undecided(name)[numbers]]
    if not len(numbers):
        return f"Every passage of that theme is decided for {name} already"
    return code(editor, name, yes=numbers.tolist(), note=f"{UNREAD}, with its theme")
