"""Finds a norm by its name or path, and saves new ones."""

from __future__ import annotations

import re
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.folder import NORM_FOLDER, SETTINGS, Project
from acamrit_pipeline.project.settings import Settings
from acamrit_tui.semstat.corpus.conditions import quoted
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.norms import stored
from acamrit_tui.semstat.norms.norm import Norm, TextNorm
from acamrit_tui.semstat.norms.word_list import WordList

SHIPPED = resources.LEXICONS / "norms"
_SUFFIXES = (stored.SUFFIX, ".csv", ".tsv", ".txt")
_NAME = re.compile(r"\w[\w +-]{0,59}")


def _files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*"), key=lambda path: (path.suffix == stored.SUFFIX, path))
    return {path.stem: path for path in paths if path.suffix.lower() in _SUFFIXES}


def available(project: Project) -> dict[str, str]:
    """The names of the norms on offer, each with its kind: shipped, saved or subcorpus."""
    names = dict.fromkeys(_files_in(SHIPPED), "shipped")
    for name in _files_in(project.path(NORM_FOLDER)):
        names.setdefault(name, "saved")
    for name in Settings.of(project).subcorpora:
        names.setdefault(name, "subcorpus")
    return names


def save(corpus: Corpus, scope: Scope, name: str) -> Path:
    """Save the counts of some of a project in its norms folder, in place of any of that name."""
    if not _NAME.fullmatch(name):
        raise UsageError(f"a norm's name has up to 60 letters, digits, spaces or hyphens: {name!r}")
    if name in _files_in(SHIPPED):
        raise UsageError(f"{name!r} is a shipped norm; choose another name")
    if not corpus.text.speakers.words[scope.speakers(corpus)].any():
        raise UsageError(f"there are no words to save in {scope.describe()}")
    file = f"{NORM_FOLDER}/{name}{stored.SUFFIX}"
    corpus.project.write(file, stored.encode(corpus, scope))
    return corpus.project.path(file)


def load(corpus: Corpus, name: str = "", questions: bool = False) -> Norm:
    """The norm with this name or path. With none, the settings', which must be in the project."""
    project, is_given = corpus.project, bool(name)
    name = name or corpus.settings.norm
    path = _named_file(project, name)
    if path is None and name in corpus.settings.subcorpora:
        return TextNorm(name, corpus, Scope((quoted(name),), questions))
    path = path or (_given_path(project, name) if is_given else project.path(name))
    if not path.exists():
        names = ", ".join(available(project))
        problem = f"no norm is called {name!r}; give a path, or one of {names}"
        raise UsageError(problem) if is_given else InputError(SETTINGS, problem)
    if path.resolve() == project.root:
        return TextNorm(project.root.name, corpus, Scope((), questions))
    key = ("norm", name, resources.stamp([path]))
    return corpus.cached(key, lambda: _open(name, path), lasting=True)


def _named_file(project: Project, name: str) -> Path | None:
    saved = _files_in(project.path(NORM_FOLDER)).get(name)
    return _files_in(SHIPPED).get(name) or (saved and project.path(f"{NORM_FOLDER}/{saved.name}"))


def _given_path(project: Project, name: str) -> Path:
    """A path from the working folder or, failing that, from the project's."""
    path = Path(name).expanduser()
    return path if path.exists() else project.root / name


def _open(name: str, path: Path) -> Norm:
    if not path.is_dir():
        return (
            stored.StoredNorm(name, path) if path.suffix == stored.SUFFIX else WordList(name, path)
        )
    from acamrit_pipeline import sausage

    other = sausage.usable(Project.at(path))
    sausage.update(other)
    corpus = Corpus.open(other)
    for entry in corpus.manifest.entries.values():
        if entry.refusal:
            problem = f"{entry.refusal}; part of a project cannot serve as the norm"
            raise InputError(Path(name) / entry.name, problem, entry.refusal_line)
    return TextNorm(other.root.name, corpus, Scope())
