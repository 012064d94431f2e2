"""Colour themes: the shipped ones, the user's own, and which one they chose last."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_config_path
from rich.style import Style
from textual.color import Color, ColorParseError
from textual.dom import DOMNode
from textual.theme import BUILTIN_THEMES, Theme

from acamrit_pipeline.disk import files, resources
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.settings import line_of, parse_toml

VERSION = 1
DEFAULT, TERMINAL = "dark", "terminal"
_COLOURS = ("background", "foreground", "panel", "accent", "muted", "success", "warning", "error")


@dataclass(frozen=True)
class Inks:
    """The styles that text is drawn in. None needs colour to be understood."""

    accent: Style
    muted: Style
    success: Style
    warning: Style
    error: Style
    strong = Style(bold=True)
    cursor = Style(reverse=True)


def inks_of(node: DOMNode) -> Inks:
    """The inks of the colour theme that a widget is drawn in."""
    theme = node.app.current_theme
    return _inks(theme.accent, theme.secondary, theme.success, theme.warning, theme.error)


@cache
def _inks(*colours: str | None) -> Inks:
    return Inks(*(Style(color=Color.parse(colour or "").rich_color) for colour in colours))


def config_folder() -> Path:
    return user_config_path("acamrit-tui")


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """The themes by name, and what is wrong with any that cannot be used."""
    themes, problems = {}, []
    for folder in (resources.THEMES, config_folder() / "themes"):
        for path in sorted(folder.glob("*.toml")):
            try:
                themes[path.stem] = _read(path)
            except InputError as error:
                problems.append(str(error))
    return themes, problems


def _values(path: Path) -> tuple[str, dict[str, object]]:
    source = files.read_text(path, str(path))
    return source, parse_toml(source, str(path), VERSION)


def _read(path: Path) -> Theme:
    """A theme. Colours that it leaves out are those of the shipped dark or light one."""
    source, values = _values(path)
    dark = values.pop("dark", True) is not False
    if values.keys() != set(_COLOURS):
        values = _values(resources.THEMES / f"{'dark' if dark else 'light'}.toml")[1] | values
        del values["dark"]
    colours = {name: str(value) for name, value in values.items()}
    for name, colour in colours.items():
        if name not in _COLOURS:
            problem = f"no colour is called {name!r}; they are {', '.join(_COLOURS)}"
            raise InputError(path, problem, line_of(source, name))
        try:
            Color.parse(colour)
        except ColorParseError as error:
            raise InputError(path, f"{colour!r} is not a colour", line_of(source, name)) from error
    ansi = colours["background"].startswith("ansi_")
    return Theme(
        path.stem,
        primary=colours["accent"],
        secondary=colours["muted"],
        accent=colours["accent"],
        success=colours["success"],
        warning=colours["warning"],
        error=colours["error"],
        foreground=colours["foreground"],
        background=colours["background"],
        surface=colours["background"],
        panel=colours["panel"],
        dark=dark,
        ansi=ansi,
        variables=BUILTIN_THEMES["ansi-dark"].variables if ansi else {},
    )


def chosen_theme() -> str:
    with suppress(InputError):
        return str(_values(config_folder() / "config.toml")[1].get("theme", ""))
    return ""


def remember_theme(name: str) -> None:
    import tomlkit

    config_folder().mkdir(parents=True, exist_ok=True)
    data = tomlkit.dumps({"version": VERSION, "theme": name}).encode()
    files.write_atomically(config_folder() / "config.toml", data)
