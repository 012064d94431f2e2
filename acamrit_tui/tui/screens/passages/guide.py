"""The dialogs that take the discussion guide, as typed or from a text or Word file."""

from __future__ import annotations

import os
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from acamrit_pipeline.project.settings import Settings, save_setting
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.questions.guide import Guide, read_guide, save_guide, typed_guide
from acamrit_tui.semstat.corpus.questions.table import GUIDE, RECURRING, questions_of
from acamrit_tui.semstat.tables.listing import Column, Listing
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

GUIDE_KEY = key(
    "G", "guide", "guide…", "Type the discussion guide, or take it from a text or Word file"
)
_SUFFIXES = (".txt", ".md", ".docx")
_LIKELY = ("guide", "question", "topic", "schedule", "protocol", "script")
_TYPED = Option("\n", "Type or paste it…", "or mend the questions as they are now")


class GuidePreview(Browser):
    """A browser of the questions that were read from a file. Enter agrees to them."""

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "apply", "use this guide")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("choose", "export")


def pick_guide(session: Session, corpus: Corpus, folder: Path | None = None) -> None:
    """Walk the folders from the project's, until a file is chosen."""
    here = (folder or corpus.project.root).resolve()

    def chosen(name: str) -> None:
        if name == _TYPED.value:
            _type_guide(session, corpus)
            return
        path = (here / os.path.expanduser(name)).resolve()  # noqa: PTH111 (it never raises)

        def read() -> Guide | None:
            return None if path.is_dir() else read_guide(path)

        def go_on(guide: Guide | None) -> None:
            if guide:
                _confirm(session, corpus, path, guide)
            else:
                pick_guide(session, corpus, path)

        session.run("guide", read, go_on)

    def ask(options: list[Option]) -> None:
        heading = f"The guide: typed, or a text or Word file in {here.name or here}"
        session.ask(Picker(heading, options, new="this path"), chosen)

    session.run("guide", lambda: _files_in(here), ask)


def _files_in(folder: Path) -> list[Option]:
    """Files that are named like a guide, then typing, the folders, and the other files."""
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    files = [path.name for path in paths if path.suffix.lower() in _SUFFIXES]
    likely = [name for name in files if any(word in name.lower() for word in _LIKELY)]
    folders = ["../", *(f"{path.name}/" for path in paths if os.path.isdir(path))]  # noqa: PTH112
    options = [Option(name, name) for name in dict.fromkeys([*likely, *folders, *files])]
    options.insert(len(likely), _TYPED)
    return options


def _type_guide(session: Session, corpus: Corpus) -> None:
    """It starts from the guide, or else from the questions that a machine found."""
    from acamrit_tui.tui.screens.writing import TextEditor  # slow to import

    def so_far() -> list[str]:
        questions = questions_of(corpus)
        pairs = zip(questions.wordings, questions.sources)
        return [wording for wording, source in pairs if source in (GUIDE, RECURRING)]

    def save(wordings: list[str]) -> None:
        session.save(lambda: save_guide(corpus.project, wordings), _saved(wordings))

    def edit(wordings: list[str]) -> None:
        heading = "The guide: a question a line, in the order asked, with no probes"
        text = "".join(f"{one_line(wording)}\n" for wording in wordings)
        session.ask(TextEditor(heading, text, typed_guide), save)

    session.run("guide", so_far, edit)


def _saved(wordings: list[str]) -> str:
    return f"The guide has {plural(len(wordings), 'question')}. G changes it."


def _confirm(session: Session, corpus: Corpus, path: Path, guide: Guide) -> None:
    project, root = corpus.project, corpus.project.root.resolve()
    name = path.relative_to(root).as_posix() if path.is_relative_to(root) else ""
    is_counted = name in corpus.text.documents.name.table

    def write() -> None:
        save_guide(project, guide.wordings)
        if is_counted:
            save_setting(project, "skip", [*Settings.of(project).skip, name])

    rows = [{"number": f"Q{n}", "line": line} for n, line in enumerate(guide.wordings, 1)]
    rows += [{"number": "left out", "line": line} for line in guide.left_out]
    notes = ["Headings, notes and probes are left out. Afterwards, G can mend a question."]
    if is_counted:
        notes.append(f"{name} is now counted as a transcript. It will be skipped instead.")
    size = plural(len(guide.wordings), "question")
    columns = [Column("number", ""), Column("line", "Wording", "quote")]
    preview = GuidePreview(Listing.of(f"{size} in {path.name}", columns, rows, notes), choose=True)
    session.ask(preview, lambda _: session.save(write, _saved(guide.wordings)))
