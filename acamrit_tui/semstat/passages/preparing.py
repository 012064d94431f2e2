"""Works out a project's questions, vectors and themes, for its store to keep.

The app runs this as a process of its own, so that no key waits for it.
"""

from __future__ import annotations

import os
import sys

from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.passages import similarity
from acamrit_tui.semstat.passages.themes import themes_of


def prepare(project: Project) -> None:
    corpus = Corpus.open(project, upkeep=False)
    for work in (questions_of, themes_of, similarity.prepare):
        work(corpus)


if __name__ == "__main__":
    os.nice(10)
    prepare(Project.at(sys.argv[1]))
