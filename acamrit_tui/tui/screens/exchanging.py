"""The export key's choices for other analysis tools: save a REFI-QDA project, or take one in."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from acamrit_pipeline.errors import InputError
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Page, Picker
from acamrit_tui.tui.widgets.display import paragraphs

EXCHANGE = Option("exchange", "REFI-QDA", "to or from NVivo, MAXQDA, ATLAS.ti")
_MASKED, _REAL, _IMPORT = "project", "project-real-names", "import"
_OPTIONS = [
    Option(_MASKED, "Export texts, people and codings", "with pseudonyms"),
    Option(_REAL, "Export texts, people and codings", "with real names"),
    Option(_IMPORT, "Import a project or codebook", ".qdpx or .qdc"),
]
_SUFFIXES = (".qdpx", ".qdc")


def offer_exchange(session: Session, corpus: Corpus) -> None:
    def chosen(choice: str) -> None:
        if choice == _IMPORT:
            session.run(None, lambda: _waiting_file(corpus), lambda name: _ask_file(session, name))
        else:
            session.run(None, lambda: _export(corpus, choice), session.say)

    session.ask(Picker("REFI-QDA", _OPTIONS), chosen)


def _export(corpus: Corpus, stem: str) -> str:
    from acamrit_tui.export.exchange.exporting import export_project
    from acamrit_tui.export.saving import EXPORTS

    names = (f"{EXPORTS}/{stem}{f'-{n}' if n > 1 else ''}.qdpx" for n in count(1))
    name = next(name for name in names if not corpus.project.path(name).exists())
    export_project(corpus, corpus.project.path(name), stem == _REAL)
    return f"Saved {name} in the project."


def _waiting_file(corpus: Corpus) -> str:
    """One that has been put in the project's folder, to offer first."""
    paths = sorted(corpus.project.root.iterdir())
    return next((path.name for path in paths if path.suffix.lower() in _SUFFIXES), "")


def _ask_file(session: Session, offered: str) -> None:
    root = session.project.root

    def path_of(typed: str) -> Path:
        path = root / os.path.expanduser(typed)  # noqa: PTH111 (it never raises)
        if not os.path.isfile(path):  # noqa: PTH113 (nor does this)
            raise InputError(path, "no such file")
        return path

    def take(typed: str) -> str:
        from acamrit_tui.export.exchange.importing import import_project

        return import_project(root, path_of(typed), jobs=1)  # no pool can start within the app

    def taken(account: str) -> None:
        session.say("")
        session.reopen()
        session.show(Page("Imported", paragraphs(account)))

    def start(typed: str) -> None:
        session.say("Importing…")
        session.run(None, lambda: take(typed), taken)

    hint = "A .qdpx or .qdc file: its whole path, or its name in the project's folder."
    session.ask(Prompt(session, "Import", hint, offered, path_of), start)
