"""Works out a project's slow results, for its store to keep.

The app runs this as a process of its own, so that no key waits for it.
"""

from __future__ import annotations

import os
import sys

from acamrit_pipeline import tune_process

COUNTS, PASSAGES = "counts", "passages"


def prepare(folder: str, task: str) -> None:
    from acamrit_pipeline.project.folder import Project
    from acamrit_tui.semstat.corpus.corpus import Corpus

    corpus = Corpus.open(Project.at(folder), upkeep=False)
    if task == COUNTS:
        from acamrit_tui.semstat.profiles.ahead import count_ahead

        count_ahead(corpus)
        return
    from acamrit_tui.semstat.categories.coding import coding_of
    from acamrit_tui.semstat.corpus.questions import questions_of
    from acamrit_tui.semstat.passages import similarity
    from acamrit_tui.semstat.passages.themes import themes_of

    for work in (questions_of, themes_of, similarity.prepare, coding_of):
        work(corpus)


if __name__ == "__main__":
    tune_process()
    os.nice(10)
    prepare(*sys.argv[1:])
