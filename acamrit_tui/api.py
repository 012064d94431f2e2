"""For notebooks: the same core as the app and the commands, with results as lists of dicts.

>>> [row["sem"] for row in tag("Not happy")]
['Z6', 'E4.1+']
"""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from pathlib import Path

from acamrit_pipeline import readers, sausage
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_tui.export.tagged import tsv
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec
from acamrit_tui.semstat.search import query as queries
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.tables.listing import Row

__all__ = ["AcamritError", "Study", "open_project", "tag"]
Names = str | Sequence[str]


def tag(text: str, *, pretokenized: bool = False, lexicons: Sequence[str | Path] = ()) -> list[Row]:
    """A row a token, with the columns of `acamrit-tui tag`."""
    lexicon = semtag.load_lexicon([Path(path) for path in lexicons])
    for problem in lexicon.problems:
        warnings.warn(problem, stacklevel=2)
    read = readers.read_pretokenized if pretokenized else readers.read
    return tsv.rows(Annotator(lexicon).annotate([read(text.encode(errors="replace"), "text")]))


def open_project(folder: str | Path) -> Study:
    """Tag whatever has changed in a folder of transcripts, and open it."""
    project = sausage.usable(Project.at(folder))
    sausage.update(project, jobs=1)
    study = Study(Corpus.open(project))
    for problem in status.problems(study.corpus.manifest):
        warnings.warn(problem, stacklevel=2)
    return study


def _listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


class Study:
    """An open project. Each method gives the rows that its command prints as JSON."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def people(self, where: Names = ()) -> list[Row]:
        return list(status.people_listing(self.corpus, Scope.of(_listed(where))))

    def profile(
        self,
        by: Names = "sem",
        *,
        where: Names = (),
        questions: bool = False,
        norm: str | Path = "",
        pronouns: bool = False,
    ) -> list[Row]:
        spec = ProfileSpec(_listed(by), grammar=True, pronouns=pronouns, norm=str(norm))
        return list(Profile(self.corpus, Scope.of(_listed(where), questions), spec).listing())

    def concordance(self, query: str, *, where: Names = (), questions: bool = False) -> list[Row]:
        hits = queries.find(self.corpus, query, Scope.of(_listed(where), questions))
        return list(Concordance(self.corpus, hits, query).listing())

    def compare(
        self, split: Names, by: Names = "sem", *, where: Names = (), questions: bool = False
    ) -> list[Row]:
        scope, spec = Scope.of(_listed(where), questions), ProfileSpec(_listed(by), grammar=True)
        return list(Comparison(self.corpus, scope, _listed(split), spec).listing())
