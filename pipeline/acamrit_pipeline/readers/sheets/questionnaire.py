"""Gives each column of a survey its use: an id, a name, a question, an answer or an attribute."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from acamrit_pipeline.readers.shared.manner import asks as is_question
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.values import is_code, is_contact, is_count, is_sentence
from acamrit_pipeline.readers.sheets.verdicts import (
    CLOSE,
    Verdict,
    asks,
    is_analysis,
    repeats,
    verdict_on,
)

_YOUR_NAME = re.compile(r"\byour \W?(?:first |last |full |sur)?name\b", re.IGNORECASE)


class Questionnaire:
    """What a survey's columns are. Each close call is added to the table's doubts."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.ids, self.names = _id_column(table), _name_columns(table)
        self.probes = _probe_columns(table)  # for a column of answers, that of their questions
        self.prompts = None if self.probes else _prompt_column(table)  # where a row is one answer
        taken = (self.ids, self.prompts, *self.names, *self.probes.values())
        rest = [c for c in table.told("", "talk", "attribute") if c not in taken and _is_used(c)]
        verdicts = {column: verdict_on(column) for column in rest}
        chosen = [column for column in rest if verdicts[column].odds > 0]
        chosen = chosen or [c for c in rest if self._is_last_resort(c, verdicts[c].odds)]
        self.talk = self._without_copies(chosen)
        self.traits = [column for column in rest if column not in chosen]
        for column in (*self.talk, *self.traits):
            self._doubt(column, verdicts[column])

    def _is_last_resort(self, column: Column, odds: float) -> bool:
        """Whether a column is talk in a sheet where none is plainly so."""
        if column.told or not column.values.counts or is_analysis(column):
            return False
        is_headed = column.is_named("answer")
        if self.prompts is not None:
            return is_headed
        if len(self._table.columns) == 1:
            return is_headed or not column.wording or asks(column.wording)
        if is_headed or column.values.share(is_sentence) == 1:
            return odds > -5
        return odds >= CLOSE and any(" " in cell for cell in column.values.counts)

    def _without_copies(self, columns: Sequence[Column]) -> list[Column]:
        kept: list[Column] = []
        for column in columns:
            may_be_copy = not column.told and not asks(column.wording)
            if may_be_copy and any(repeats(column, other) for other in kept[:20]):
                self._table.doubt(column, "ignore", "a copy of another column, and is left out")
            else:
                kept.append(column)
        return kept

    def _doubt(self, column: Column, verdict: Verdict) -> None:
        is_talk = column in self.talk
        if is_talk and self.prompts is not None and column.is_named("answer"):
            return  # it has the answers to closed questions too
        if is_talk and verdict.odds <= 0:
            self._table.doubt(column, "talk", "open answers, since no other column has any")
        elif verdict.is_doubtful and (is_talk or column.values.talk > 0.1 or asks(column.wording)):
            self._table.doubt(column, "talk" if is_talk else "attribute", verdict.reason)

    def closed_prompts(self) -> set[str]:
        """Where the rows name their questions, those whose answers are attributes."""
        if self.prompts is None or len(self.talk) != 1 or self.ids is None:
            return set()
        answers = defaultdict(list)
        for prompt, answer in zip(self.prompts.cells, self.talk[0].cells):
            answers[prompt].append(answer)
        asked = (Column(prompt, own, prompt) for prompt, own in answers.items() if len(own) > 2)
        return {column.heading for column in asked if verdict_on(column).odds < -2}


def _is_used(column: Column) -> bool:
    """Whether a column is talk or an attribute, and not a tool's own, a contact or a row number."""
    if column.told:
        return True
    is_file = column.is_named("file") and column.values.talk < 0.5
    is_index = not column.wording and is_count(column.cells)
    return not (column.is_system or is_file or is_index or column.values.share(is_contact) > 0.8)


def _id_column(table: Table) -> Column | None:
    """The column headed as an id, or else one of the first two whose short codes all differ."""
    if told := table.told("id", "interview"):
        return told[0]
    headed = (
        c for kind in ("id", "interviewed", "who", "row") for c in table.free if c.is_named(kind)
    )
    first = table.columns[:2] if len(table.columns) > 1 else []
    coded = (c for c in first if _has_own_codes(c) and (c.mentions("id") or c is first[0]))
    unheaded = sorted(filter(_may_be_id, coded), key=lambda column: not column.mentions("id"))
    return next(filter(_has_ids, headed), next(iter(unheaded), None))


def _has_ids(column: Column) -> bool:
    """Whether the values bear out the heading. `Subject` may be Maths, and `Code` a theme's."""
    if column.mentions("analysis"):
        return _has_own_codes(column)
    is_list = column.is_named("ambiguous") and column.values.share(is_code) < 0.5
    return (
        bool(column.values.counts)
        and column.values.talk < 0.5
        and not (is_list and column.values.chosen > 0.5)
    )


def _has_own_codes(column: Column) -> bool:
    return len(set(column.cells)) == len(column.cells) and column.values.share(is_code) > 0.9


def _may_be_id(column: Column) -> bool:
    is_trait = key_of(column.heading) in keys("matter", "person") or column.is_named("start")
    return not (column.told or is_trait or column.is_system or asks(column.wording))


def _name_columns(table: Table) -> list[Column]:
    """The column with the name, those with its parts, or those that ask for it."""
    whole, parts = table.named("name"), (table.named("first_name"), table.named("last_name"))
    asked = [c for c in table.free if _YOUR_NAME.search(c.wording) and c.values.talk < 0.3]
    return [whole] if whole else [part for part in parts if part] or asked[:2]


def _probe_columns(table: Table) -> dict[Column, Column]:
    """Where each person had questions of their own, the column of them before each of answers."""
    found = {
        answers: asked
        for asked, answers in pairwise(table.columns)
        if asked.mentions("probe") and not asked.told and asked.values.share(is_question) > 0.5
    }
    is_one_answer_a_row = len(found) == 1 and _prompt_column(table) in found.values()
    return {} if is_one_answer_a_row else found


def _prompt_column(table: Table) -> Column | None:
    """The column that is headed `Question`, or in which a few questions recur."""
    if len(table.columns) < 2:
        return None
    asking = (c for c in table.free if c.values.share(lambda cell: cell.endswith("?")) > 0.6)
    recurring = (c for c in asking if not asks(c.wording) and c.values.chosen > 0.3)
    return table.named("question") or next(recurring, None)
