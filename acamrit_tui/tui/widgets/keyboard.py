"""Keys: each has a name for the key bar, and a line of help for `?` and the command palette."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from textual.binding import Binding
from textual.dom import DOMNode

_KEY_NAMES = {
    "question_mark": "?",
    "slash": "/",
    "colon": ":",
    "plus": "+",
    "minus": "-",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "full_stop": ".",
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


def key(keys: str, action: str, name: str, help_line: str = "", shown_as: str = "") -> Binding:
    """A key. It is in the key bar if it has a `name`, and in the help if it has a `help_line`."""
    first = keys.split(",")[0]
    shown_as = shown_as or _KEY_NAMES.get(first, first if len(first) == 1 else first.title())
    return Binding(keys, action, name, show=bool(name), key_display=shown_as, tooltip=help_line)


def class_keys(kind: type[DOMNode]) -> Iterator[Binding]:
    """A class's own keys and then its base classes', less Textual's, once each."""
    ours = (own for own in kind.__mro__ if "acamrit" in own.__module__)
    return iter(dict.fromkeys(key for own in ours for key in vars(own).get("BINDINGS", [])))


def action_of(binding: Binding) -> str:
    return binding.action.partition("(")[0]


def keys_of(node: DOMNode) -> Iterator[Binding]:
    """The keys that do something just now."""
    return (own for own in class_keys(type(node)) if node.check_action(action_of(own), ()))


def renamed(keys: Iterable[Binding], names: Mapping[str, str]) -> Iterator[Binding]:
    """Keys with other names in the key bar, by action. An empty name takes one out of it."""
    for own in keys:
        name = names.get(own.action, own.description)
        yield replace(own, description=name, show=bool(name))


def tolerate_stray_bytes() -> None:
    """Textual decodes the keyboard strictly, so a byte from a Latin-1 terminal would kill it."""
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        codecs.getincrementaldecoder(encoding), errors="replace"
    )
