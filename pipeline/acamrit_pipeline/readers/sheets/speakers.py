"""Finds the column that says who speaks: a few labels that take turns beside a column of talk.

An experiment's conditions alternate too, so that alone proves nothing. There must also be a sign
of conversation: a heading, labels that are roles, or questions that someone else then answers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from operator import ne

from acamrit_pipeline.readers.shared.labels import MAX_LABEL, judge
from acamrit_pipeline.readers.shared.manner import asks as is_question
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table, filled_down
from acamrit_pipeline.readers.sheets.values import is_sentence, is_time, rising
from acamrit_pipeline.readers.sheets.verdicts import asks

_SAMPLE = 3000  # rows
_LIKELY, _SURE = 4.0, 7.0  # the odds at which a column holds speakers
_NAMED, _ROLES = 6.0, 3.0  # what a heading such as `Speaker` adds; the least that roles add
_ASKING = 0.05  # of the turns of a conversation are questions, at least


def has_labels(column: Column) -> bool:
    share = column.values.share
    is_short = (
        share(lambda own: len(own) <= MAX_LABEL and own.partition(" (")[0].count(" ") < 5) > 0.9
    )
    return is_short and share(is_sentence) < 0.3 and share(is_time) < 0.5


def has_questions(talk: Column) -> bool:
    return talk.values.share(is_question) >= _ASKING


def find_speaker(
    table: Table, talk: Column, candidates: Sequence[Column], start: Column | None
) -> Column | None:
    """The likeliest of some columns of labels, if the sheet is a table of turns at all."""
    if told := table.told("speaker"):
        return told[0]
    is_talked = has_questions(talk)
    setting = _setting_odds(table, talk, is_timed=start is not None)
    is_one_sided = not is_talked and len(talk.cells) >= 20 and start is None
    odds = {}
    for column in candidates:
        by_heading, by_labels = _heading_odds(column), _label_odds(column)
        by_questions = _question_odds(column, talk) if is_talked else 0.0
        may_be_people = by_heading > 0 or not column.wording
        is_recorded = may_be_people and (start is not None or talk.mentions("speech"))
        if by_heading >= _NAMED or by_labels >= _ROLES or by_questions or is_recorded:
            odds[column] = by_heading + by_labels + by_questions + setting
            odds[column] -= 4 * (is_one_sided and by_heading < _NAMED)
            odds[column] += _turn_odds(
                column, is_named=by_heading >= _NAMED, is_timed=start is not None
            )
    best = max(odds, key=odds.__getitem__, default=None)
    if best is None or odds[best] < _LIKELY:
        if best is not None and odds[best] > _LIKELY - 1.5 and is_talked:
            table.doubt(best, "attribute", "an attribute, and not for who speaks in each row")
        return None
    if odds[best] < _SURE and _heading_odds(best) < _NAMED:
        table.doubt(best, "speaker", "who speaks, with a row for each turn")
    return best


def _heading_odds(column: Column) -> float:
    if column.is_named("speaker"):
        return _NAMED
    if key_of(column.heading) in keys("matter", "person") or asks(column.wording):
        return -5.0
    if column.mentions("speaker"):  # but `speaker_gender` only describes them
        is_bare = set(column.words) <= keys("headings", "speaker", "id", "person") | {"label"}
        return _NAMED if is_bare else 2.0
    if column.mentions("person"):
        return 2.0
    return -3.0 if column.mentions("analysis", "division") else 0.0


def _label_odds(column: Column) -> float:
    """What the labels themselves say: `Interviewer` and `Ann`, `T` and `S`, `Speaker 1`."""
    judged = [judge(label.rstrip(": ")) for label, _ in column.values.counts.most_common(50)]
    stems = {own.key.rstrip("0123456789") for own in judged}
    asking = sum(own.kind == "interviewer" for own in judged)
    if 0 < asking < len(judged) and ("q" not in stems or len(stems) == 2):
        return 4.5
    if stems & {"speaker", "spk"} or (len(stems) > 1 and stems & keys("labels", "leader")):
        return _ROLES
    if len(stems) > 1 and stems & keys("labels", "leading_letters", "follower"):
        return 1.5
    return 1.0 if all(own.kind in ("name", "respondent") for own in judged) else 0.0


def _question_odds(column: Column, talk: Column) -> float:
    """Questions are followed by another label, and in an interview most of them have one label."""
    rows = pairwise(zip(filled_down(column.cells[:_SAMPLE]), talk.cells))
    asked = [(label, after) for (label, text), (after, _) in rows if is_question(text)]
    answered = sum(label != after for label, after in asked)
    if len(asked) < min(2, len(talk.cells) // 4) or answered * 2 <= len(asked):
        return 0.0
    most = Counter(label for label, _ in asked).most_common(1)[0][1]
    return 3.0 if most >= max(3, 0.7 * len(asked)) else 2.0


def _turn_odds(column: Column, is_named: bool, is_timed: bool) -> float:
    """What the order of the labels says. In talk, the last speaker but one comes back."""
    cells = column.cells[:_SAMPLE]
    labels = filled_down([key_of(cell) or cell for cell in cells])
    counts, blanks = Counter(labels), 2 * cells.count("") / len(cells)
    if len(counts) == len(labels) or rising(column.cells):  # nobody speaks twice, or it counts
        return -1.0 if len(labels) < 4 else -3.0 if is_named else -9.0
    changes = sum(map(ne, labels, labels[1:]))
    if changes < len(counts):  # the rows are sorted by it, as those of ELAN are by tier
        return (1.0 if is_timed and changes else -1.0 if is_named else -3.0) - blanks
    if len(counts) > 8:
        returns = sum(a == c != b for a, b, c in zip(labels, labels[1:], labels[2:]))
        return (3.0 if returns * 4 > changes else -1.0) - blanks
    chance = 1 - sum((count / len(labels)) ** 2 for count in counts.values())
    excess = changes - chance * (len(labels) - 1)
    z_score = excess / sqrt(chance * (1 - chance) * (len(labels) - 1))
    return min(max(z_score, 0.0), 3.0) - blanks


def _setting_odds(table: Table, talk: Column, is_timed: bool) -> float:
    """What the rest of the sheet says. Talk has questions in it, and a survey above it."""
    if asks(talk.wording) or (talk.is_named("answer") and not talk.mentions("text")):
        odds = -3.0 if talk.is_named("answer") else -5.0
    else:
        odds = (
            2.0
            if talk.mentions("speech")
            else 1.0
            if talk.mentions("text") or not talk.wording
            else 0.0
        )
    if is_timed:
        odds += 2
    if sum("?" in column.wording for column in table.columns) > 1:
        odds -= 3
    ids = next(iter(table.told("id")), table.named("id"))
    is_personal = ids is not None and (ids.told or ids.words != ["id"])
    if ids is not None and is_personal and len(set(ids.cells)) == len(ids.cells) > 3:
        odds -= 3  # each row is another person
    return odds


def with_roles(speaker: Column, others: Sequence[Column]) -> tuple[Column, Column | None]:
    """Of two columns of labels, the finer says who speaks and the other what they are."""
    for other in others:
        if other is speaker:
            continue
        named, roles = speaker, other
        if not speaker.told:
            named, roles = sorted(
                (named, roles), key=lambda c: ("role" in c.words, -len(c.values.counts))
            )
        is_person = named is speaker or (_heading_odds(named) > 0 and _changes_with(named, roles))
        if is_person and _has_roles(roles):
            return named, roles
    return speaker, None


def _has_roles(column: Column) -> bool:
    """Whether a column is headed `role` or `is_host`, or its labels are roles."""
    if len(column.values.counts) > 7:
        return False
    is_flag = column.words[:1] == ["is"] and judge(column.words[-1]).kind == "interviewer"
    are_roles = _label_odds(column) >= _ROLES and not column.mentions("analysis")
    return "role" in column.words or is_flag or are_roles


def _changes_with(column: Column, other: Column) -> bool:
    """Whether a column's value is another wherever the other column's is."""
    rows = pairwise(zip(column.cells[:_SAMPLE], other.cells))
    changed = [a != b for (a, x), (b, y) in rows if x != y]
    return sum(changed) >= 0.9 * len(changed)
