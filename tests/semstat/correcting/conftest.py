import numpy as np
import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.editor import Editor


class Study:
    """A project, open for one analyst."""

    def __init__(self, root, who="ann"):
        self.root, self.who, self.journal = root, who, root / "edits.jsonl"
        self.reopen()

    def reopen(self):
        sausage.update(Project.at(self.root), jobs=1)
        self.corpus = Corpus.open(Project.at(self.root))
        self.editor = Editor(self.corpus, self.who)
        return self

    def colleague(self, who):
        return Study(self.root, who)

    @property
    def tokens(self):
        return self.corpus.text.tokens

    def rows(self, word):
        return np.flatnonzero(self.tokens.word.isin({word}))

    def row(self, word, nth=0):
        return int(self.rows(word)[nth])

    def set(self, word, nth=0, **settings):
        return self.editor.set(self.rows(word)[[nth]], settings)

    def get(self, word, column, nth=0):
        return self.tokens.column(column).tolist()[self.row(word, nth)]

    def marked(self, word, sem="L3"):
        """Each use of a word that has this tag: its file, and which use it is there."""
        text, rows = self.corpus.text, self.rows(word)
        files = text.documents.name[text.owners("tokens")[rows]].tolist()
        return [
            (file, files[:n].count(file))
            for n, file in enumerate(files)
            if self.tokens.sem.at(rows[n]) == sem
        ]

    def everything(self):
        return {name: self.tokens.column(name).tolist() for name in self.tokens.column_names()}


@pytest.fixture
def study(make_project):
    """From a dict of files, or the text of a.txt."""
    return lambda files: Study(make_project({"a.txt": files} if isinstance(files, str) else files))
