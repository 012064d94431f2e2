"""For notebooks: the same core as the app and the commands, with results as lists of dicts.

>>> [row["sem"] for row in tag("Not cheap")]
['Z6', 'I1.3-']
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
from acamrit_tui.export.exchange import exporting, importing
from acamrit_tui.export.tagged import tsv
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import NONE, questions_of
from acamrit_tui.semstat.corpus.questions.guide import read_guide, save_guide
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import (
    bounds,
    codeframe,
    coding,
    grids,
    opinions,
    question_tables,
    themes,
    tone,
)
from acamrit_tui.semstat.passages.coded_sheet import read_verdicts
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.passages.suggestions import Order, Queue, estimates, offers
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec
from acamrit_tui.semstat.search import query as queries
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.tables.listing import Row

__all__ = ["AcamritError", "Study", "import_project", "open_project", "tag"]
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


def import_project(folder: str | Path, file: str | Path) -> str:
    """Take a REFI-QDA project or codebook into a folder, new or not. Says what was not taken."""
    return importing.import_project(Path(folder), Path(file), jobs=1)


def _listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


class Study:
    """An open project. Each method gives the rows that its command prints as JSON.

    Those that decide something are one action each, and return a message that says what was done.
    """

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

    def passages(
        self, query: str = "", *, like: str = "", where: Names = (), questions: bool = False
    ) -> list[Row]:
        found = Reading.of_query(self.corpus, Scope.of(_listed(where), questions), query)
        return list((found.like(like) if like else found).listing())

    def more_like(self, passage: str, *, where: Names = ()) -> list[Row]:
        """The other passages, nearest first in meaning to the one with this ID."""
        every = Reading.of_scope(self.corpus, Scope.of(_listed(where)))
        return list(every.like(passages_of(self.corpus).find(passage)).listing())

    def stretch(self, passage: str, *, start: int = 0, end: int = 0) -> str:
        """Move a passage's start and end by sentences: minus is earlier. Returns its new ID."""
        number = passages_of(self.corpus).find(passage)
        first, stop = bounds.moved_edges(self.corpus, number, start, end)
        bounds.reshape(self._editor, number, first, stop)
        now = passages_of(self.corpus)
        return now.id(int(now.starts.searchsorted(first)))

    def questions(self, *, where: Names = (), grid: bool = False) -> list[Row]:
        scope = Scope.of(_listed(where))
        if grid:
            return list(grids.by_question(self.corpus, scope).listing())
        return list(question_tables.listing(self.corpus, scope))

    def set_guide(self, guide: str | Path | Sequence[str]) -> list[str]:
        """Save the discussion guide, from a text or Word file or a list. Returns its questions."""
        wordings = read_guide(Path(guide)).wordings if isinstance(guide, str | Path) else [*guide]
        save_guide(self.corpus.project, wordings)
        self.corpus = Corpus.open(self.corpus.project)
        return wordings

    def set_question(self, passage: str, question: int | str | None) -> str:
        """Say which question a passage answers, by its number or wording."""
        number = passages_of(self.corpus).find(passage)
        chosen = questions_of(self.corpus).named(str(question or NONE))
        return question_tables.set_questions(self._editor, {number: chosen})

    def categories(
        self,
        *,
        where: Names = (),
        questions: bool = False,
        grid: bool = False,
        together: bool = False,
    ) -> list[Row]:
        scope = Scope.of(_listed(where), questions)
        if grid:
            return list(grids.by_category(self.corpus, scope).listing())
        return list((grids.together if together else category_tables.listing)(self.corpus, scope))

    def code(
        self, category: str, *, yes: Names = (), no: Names = (), clear: Names = (), note: str = ""
    ) -> str:
        """Put passages in a category or keep them out, by their IDs."""
        chosen, refused, cleared = map(self._numbers, (yes, no, clear))
        return coding.code(self._editor, category, chosen, refused, note, cleared)

    def quote(self, passage: str, *, wanted: bool = True, note: str = "") -> str:
        return coding.quote(self._editor, passages_of(self.corpus).find(passage), wanted, note)

    def code_from(self, sheet: str | Path) -> str:
        return coding.record(self._editor, read_verdicts(self.corpus, Path(sheet)))

    def suggest(self, category: str | None = None, *, where: Names = ()) -> list[Row]:
        return list(offers.listing(self.corpus, Scope.of(_listed(where)), category))

    def accept(self, category: str, least: float, *, where: Names = ()) -> str:
        """Say yes to every suggestion that is at least this likely."""
        return offers.accept(self._editor, Scope.of(_listed(where)), category, least)

    def drop(self, category: str, most: float, *, where: Names = ()) -> str:
        """Take back every yes that was accepted unread and is less likely than this."""
        return offers.drop(self._editor, Scope.of(_listed(where)), category, most)

    def queue(
        self, category: str, count: int = 20, *, unread: bool = False, where: Names = ()
    ) -> list[Row]:
        """What the app would offer next: suggestions, or what is counted though `unread`."""
        order = Order.DOUBTFUL if unread else Order.LIKELIEST
        return list(Queue(self.corpus, Scope.of(_listed(where)), category, order).listing(count))

    def sample(self, category: str, people: int, *, where: Names = ()) -> list[Row]:
        """The passages to check of some people drawn at random, for `estimate`."""
        return list(offers.sample_listing(self.corpus, Scope.of(_listed(where)), category, people))

    def estimate(self, category: str, *, where: Names = ()) -> Row | None:
        """The share of people who are truly in a category, if enough of a sample is checked."""
        path = coding_of(self.corpus).named(category)
        found = estimates.Sample(self.corpus, Scope.of(_listed(where)), path).estimate()
        return None if found is None else found._asdict()

    def themes(
        self, count: int | None = None, *, each: bool = False, where: Names = ()
    ) -> list[Row]:
        found = themes.themes_of(self.corpus, Scope.of(_listed(where)), count)
        return list(found.each() if each else found.listing())

    def compare_themes(
        self, split: Names, count: int | None = None, *, where: Names = ()
    ) -> list[Row]:
        found = themes.themes_of(self.corpus, Scope.of(_listed(where)), count)
        return list(themes.compare(self.corpus, found, _listed(split)).listing())

    def adopt(
        self, theme: str, category: str = "", *, count: int | None = None, where: Names = ()
    ) -> str:
        """Make a category of one of the `themes`, by its label."""
        found = themes.themes_of(self.corpus, Scope.of(_listed(where)), count)
        return themes.adopt(self._editor, found, found.named(theme), category)

    def opinions(self, subject: str = "", *, each: bool = False, where: Names = ()) -> list[Row]:
        found = opinions.opinions_of(self.corpus, Scope.of(_listed(where)))
        if subject:
            return list(opinions.each_listing(self.corpus, found.about(subject)))
        return list(
            (opinions.each_listing if each else opinions.subject_listing)(self.corpus, found)
        )

    def set_opinion(self, passages: Names, subject: str, polarity: str) -> str:
        return opinions.set_opinion(self._editor, self._numbers(passages), subject, polarity)

    def set_tone(self, passages: Names, value: str) -> str:
        return tone.set_tone(self._editor, self._numbers(passages), value)

    def rename_category(self, category: str, new: str) -> str:
        return codeframe.rename(self._editor, category, new)

    def merge_category(self, category: str, into: str) -> str:
        return codeframe.merge(self._editor, category, into)

    def delete_category(self, category: str) -> str:
        return codeframe.delete(self._editor, category)

    def export(
        self,
        folder: str | Path,
        *,
        where: Names = (),
        questions: bool = False,
        real_names: bool = False,
    ) -> list[str]:
        """Write every table and the report, as `--out` does. Returns the report's findings."""
        from acamrit_tui.export import saving  # slow to import

        scope = Scope.of(_listed(where), questions)
        saved = saving.save_everything(self.corpus, scope, Path(folder), real_names)
        for remark in saved.remarks:
            warnings.warn(remark, stacklevel=2)
        return saved.findings

    def export_project(self, file: str | Path, *, real_names: bool = False) -> str:
        """Write a REFI-QDA project (.qdpx) or codebook (.qdc)."""
        return exporting.export_project(self.corpus, Path(file), real_names)

    def import_project(self, file: str | Path) -> str:
        account = import_project(self.corpus.project.root, file)
        self.corpus = Corpus.open(self.corpus.project)
        return account

    def undo(self) -> str:
        return self._editor.undo()

    def redo(self) -> str:
        return self._editor.redo()

    @property
    def _editor(self) -> Editor:
        return Editor(self.corpus)

    def _numbers(self, passages: Names) -> list[int]:
        return list(map(passages_of(self.corpus).find, _listed(passages)))
