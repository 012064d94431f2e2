"""`passages`, `questions` and `code`: the answers to each question, and their categories."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from acamrit_pipeline.errors import UsageError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    ProjectArgument,
    QuestionsOption,
    WhereOption,
)
from acamrit_tui.cli.output import emit, say, show
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.tables.listing import Listing

_WIDEST_TEXT = 100
_SHOWN_LEFT_OUT = 20


def passages(
    folder: ProjectArgument,
    query: Annotated[
        str | None,
        typer.Argument(metavar="[QUERY]", help="Only passages with a hit, such as category:Price."),
    ] = None,
    like: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The nearest in meaning to this come first.")
    ] = None,
    where: WhereOption = None,
    questions: Annotated[
        bool, typer.Option("--questions", help="Search what the interviewer asked too.")
    ] = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Read the answers, a passage at a time, each with its ID, person and question."""
    from acamrit_tui.semstat.passages.reading import Reading

    with projects.opened(folder) as corpus:
        found = Reading.of_query(corpus, projects.scope_of(where, questions), query or "")
        found = found if like is None else found.like(like)
        show(found.listing(), form, limit, _paragraphs)


def _paragraphs(listing: Listing, width: int) -> Iterator[str]:
    """Whole passages for people. A question is shown once, though several passages answer it."""
    width, last = min(width, _WIDEST_TEXT), None
    for row in listing:
        question = f"Q{row['question']}" if row["question"] else ""
        names = row["categories"]
        innermost = [own for own in names if not any(n.startswith(f"{own}/") for n in names)]
        facts = [row["passage"], row["person"], question, "; ".join(innermost)]
        asked = "" if (row["person"], row["asked"]) == last else row["asked"]
        if len(asked) > 3 * width:  # the question itself usually comes last
            asked = "…" + asked[-3 * width :].partition(" ")[2]
        parts = [
            ("", "  ".join(filter(None, facts))),
            ("  > ", asked),
            ("  ", row["text"]),
            *(("  * ", note) for note in row["notes"]),
        ]
        yield "\n" if last else ""
        for indent, text in parts:
            lines = textwrap.wrap(one_line(text), max(width - len(indent), 10))
            yield from (f"{indent}{line}\n" for line in lines)
        last = row["person"], row["asked"]


def questions(
    folder: ProjectArgument,
    guide: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the discussion guide from a text or Word file."),
    ] = None,
    corrections: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="ID=QUESTION", help="This passage answers this question, or none."
        ),
    ] = None,
    grid: Annotated[bool, typer.Option("--grid", help="Show people by question.")] = False,
    each: Annotated[
        bool, typer.Option("--each", help="Show each place where one was asked.")
    ] = False,
    where: WhereOption = None,
    interviewer: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the questions, with how many people answered each."""
    from acamrit_tui.semstat.corpus.passages import passages_of
    from acamrit_tui.semstat.corpus.questions import questions_of
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages import grids, question_tables

    if grid and each:
        raise UsageError("give --grid or --each, not both")
    pairs = [correction.partition("=")[::2] for correction in corrections or ()]
    if not all(question for _, question in pairs):
        raise UsageError("write --set ID=QUESTION, with a passage's ID and a number or none")
    if guide:
        _take_guide(folder, guide)
    with projects.opened(folder) as corpus:
        if pairs:
            find, named = passages_of(corpus).find, questions_of(corpus).named
            chosen = {find(passage): named(question) for passage, question in pairs}
            say(question_tables.set_questions(Editor(corpus), chosen))
        scope = projects.scope_of(where, interviewer)
        if grid:
            show(grids.by_question(corpus, scope).listing(), form, limit)
        elif each:
            show(question_tables.where_asked(corpus, scope).listing(), form, limit, _paragraphs)
        else:
            show(question_tables.listing(corpus, scope), form, limit or 0)


def _take_guide(folder: Path, path: Path) -> None:
    from acamrit_pipeline.project.folder import SETTINGS, Project
    from acamrit_tui.semstat.corpus.questions.guide import read_guide, save_guide
    from acamrit_tui.semstat.tables.wording import plural

    wordings, left_out = read_guide(path)
    save_guide(Project.at(folder), wordings)
    say(f"{plural(len(wordings), 'question')} saved as guide in {SETTINGS}.")
    if left_out:
        say(f"Left out as headings, notes or probes: {plural(len(left_out), 'line')}.")
    for line in left_out[:_SHOWN_LEFT_OUT]:
        say(f"  {textwrap.shorten(line, 76, placeholder='…')}")


Ids = list[str] | None


def code(
    folder: ProjectArgument,
    category: Annotated[
        str | None, typer.Argument(metavar="[CATEGORY]", help="It is made if it does not exist.")
    ] = None,
    yes: Annotated[Ids, typer.Option(metavar="ID", help="Put this passage in it.")] = None,
    no: Annotated[Ids, typer.Option(metavar="ID", help="Keep this passage out of it.")] = None,
    clear: Annotated[Ids, typer.Option(metavar="ID", help="Take back a yes or a no.")] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="A note on each decision.")] = "",
    sheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A CSV file of passage, category, decision."),
    ] = None,
) -> None:
    """Say which passages are in a category, as one action that undo takes back."""
    from acamrit_tui.semstat.corpus.passages import passages_of
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages import coding
    from acamrit_tui.semstat.passages.coded_sheet import read_verdicts

    if (category is None) == (sheet is None) or (sheet and (yes or no or clear)):
        raise UsageError("give a CATEGORY with --yes and --no, or else --from FILE")
    if note and not (yes or no or sheet):
        raise UsageError("a note goes with --yes or --no")
    with projects.opened(folder) as corpus:
        editor, find = Editor(corpus), passages_of(corpus).find
        if sheet:
            verdicts = read_verdicts(corpus, sheet)
            done = coding.record(editor, [own._replace(note=own.note or note) for own in verdicts])
        else:
            chosen, refused, cleared = ([*map(find, ids or ())] for ids in (yes, no, clear))
            done = coding.code(editor, category or "", chosen, refused, note, cleared)
        emit([done, "\n"])
