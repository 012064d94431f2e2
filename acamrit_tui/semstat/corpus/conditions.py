"""Conditions on attributes, which define subcorpora.

    sex = f and (age = 18-34 or region = North, "North East") and not class = DE

A list of values means any of them. `18-34`, `65+`, `<`, `<=`, `>` and `>=` compare numbers, and
hold for a band such as `25-34` if they hold for all of it. A bare name is a saved subcorpus.
`role = interviewer` chooses those who ask, and `question = 2` what was said to one question.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from math import inf, nextafter

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.parts import Parts, is_question
from acamrit_tui.semstat.corpus.people.numbers import Span, span_of, spans_of
from acamrit_tui.semstat.corpus.people.table import ROLE, UNKNOWN, value_key
from acamrit_tui.semstat.corpus.questions import QUESTION, Questions

MAX_DEPTH = 50
# A comma separates values, but for that in 10,000.
_TOKEN = re.compile(
    r'"(?:[^"]|"")*"|[<>!]=|==|[=<>(),]'
    r'|(?:(?<!\d)\d{1,2}(?:,\d{3})+(?!\d)|\d{3}(?:,0\d\d)+(?!\d)|[^\s=<>(),"!])+|\S'
)
_OPERATORS = {"=", "==", "!=", "<", "<=", ">", ">="}
_KEYWORDS = {"and", "or", "not", "(", ")", ",", *_OPERATORS}
_OR_QUESTION = re.compile(rf" or {QUESTION} *=", re.IGNORECASE)
_SHOWN_VALUES = 12


def quoted(text: str) -> str:
    """A name or value as a condition must spell it."""
    plain = re.fullmatch(r"[\w./+-]+", text) and text.lower() not in _KEYWORDS
    return text if plain else in_quotes(text)


def in_quotes(text: str) -> str:
    """A value that is to match only itself, though it is a band with numbers inside it."""
    return '"' + text.replace('"', '""') + '"'


_FALSE, _MAYBE, _TRUE = np.int8(0), np.int8(1), np.int8(2)
Truth = np.typing.NDArray[np.int8]


class Selection:
    """What some conditions, which must all hold, say of each part of the talk.

    None holds by a value that is unknown or cannot be compared: it is then `undecided`.
    """

    def __init__(
        self,
        conditions: Iterable[str],
        corpus: Corpus,
        parts: Parts,
        roles: Labels | None = None,
    ) -> None:
        self.corpus, self.parts = corpus, parts
        self.people, self.saved = corpus.people, corpus.settings.subcorpora
        self.roles = self.people.roles if roles is None else roles
        self.names_role = False  # whether they choose between respondents and interviewers
        self.notes: list[str] = []  # of the values that could not be compared
        truth = np.full(len(parts), _TRUE)
        for condition in conditions:
            truth = np.minimum(truth, self.truth_of(condition, 0))
        self.holds: Mask = truth == _TRUE
        self.undecided: Mask = truth == _MAYBE

    def truth_of(self, condition: str, depth: int) -> Truth:
        name, _, value = condition.partition("=")
        for attribute, column in self.people.attributes.items():  # a value may hold any character
            if value_key(attribute) == value_key(name) and _equal(column, value).any():
                return self.comparison(attribute, "=", [value.strip()], is_literal=False)
        if (questions := self.parts.questions) and is_question(
            self.corpus, name
        ):  # so may a wording
            wordings = [own.strip() for own in _OR_QUESTION.split(value)]
            if all(map(questions.fitting, wordings)):
                return self.comparison(QUESTION, "=", wordings, is_literal=True)
        return _Parser(condition, self, depth).whole()

    def comparison(self, name: str, operator: str, values: list[str], is_literal: bool) -> Truth:
        truth: Truth
        if self.parts.questions is not None and is_question(self.corpus, name):
            chosen = [_questions(self.parts.questions, operator, value) for value in values]
            truth = np.where(np.isin(self.parts.question, [*chain(*chosen)]), _TRUE, _FALSE)
        else:
            truths = [self._against(name, operator, value, is_literal) for value in values]
            truth = np.max(truths, axis=0)[self.parts.speaker]
        return _TRUE - truth if operator == "!=" else truth

    def _against(self, name: str, operator: str, value: str, is_literal: bool) -> Truth:
        is_role = value_key(name) == ROLE and value_key(value) in self.roles.table
        self.names_role |= is_role
        column = self.roles if is_role else self.people.attribute(name)
        is_equality = operator in ("=", "==", "!=")
        same = _equal(column, value) & is_equality
        truth: Truth = np.where(same, _TRUE, _FALSE)
        if is_role or (is_equality and value_key(value) == UNKNOWN):
            return truth
        truth[column.isin({UNKNOWN})] = _MAYBE
        wanted, spans = span_of(value), spans_of(name, column.table)
        if same.any() and (is_literal or not wanted or not spans):
            return truth
        if not wanted or not spans:
            problem = f"{operator} needs numbers, not {name} and"
            problem = f"nobody's {name} is" if is_equality else problem
            raise UsageError(f"{problem} {value!r}; the values are {listed(column.table)}")
        spans = {own: span for own, span in spans.items() if _same_unit(span, wanted)}
        verdicts = {own: _compare(span, operator, wanted) for own, span in spans.items()}
        if same.any():  # one of the attribute's own values: its neighbours are other answers
            verdicts = {
                own: _TRUE if verdicts.get(own) == _TRUE else _FALSE for own in column.table
            }
            verdicts.pop(UNKNOWN, None)
        truth = np.where(same, _TRUE, column.lookup(lambda v: verdicts.get(v, _MAYBE), np.int8))
        if odd := set(column[truth == _MAYBE].tolist()) - {UNKNOWN}:
            self.notes.append(
                f"Left out, since {name} {operator} {value} cannot be told of it: {listed(odd)}."
            )
        return truth


def _questions(questions: Questions, operator: str, value: str) -> list[int]:
    """The numbers of the questions that a value names, or that lie in a range such as 2-4."""
    span, is_equality = span_of(value), operator in ("=", "==", "!=")
    if is_equality and not (span and span.low < span.high and len(questions)):
        return [questions.named(value)]
    wanted = span or span_of(str(questions.named(value)))
    assert wanted
    numbers = range(1, len(questions) + 1)
    return [
        n for n in numbers if _compare(wanted._replace(low=n, high=n), operator, wanted) == _TRUE
    ]


def _equal(column: Labels, value: str) -> Mask:
    return column.test(lambda own: value_key(own) == value_key(value))


def _same_unit(one: Span, other: Span) -> bool:
    return not (one.unit and other.unit) or one.unit == other.unit


class _Parser:
    """A parser of one condition, which finds its truth for each part."""

    def __init__(self, source: str, selection: Selection, depth: int) -> None:
        self.source, self.selection, self.depth = source, selection, depth
        self.tokens = [*_TOKEN.finditer(source)][::-1]

    def whole(self) -> Truth:
        truth = self._either()
        if self.tokens:
            raise self._error("expected “and” or “or”")
        return truth

    def _either(self) -> Truth:
        truth = self._both()
        while self._take("or"):
            truth = np.maximum(truth, self._both())
        return truth

    def _both(self) -> Truth:
        truth = self._single()
        while self._take("and"):
            truth = np.minimum(truth, self._single())
        return truth

    def _single(self) -> Truth:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UsageError(f"the condition is over {MAX_DEPTH} deep, or is defined by itself")
        if self._take("not"):
            truth = _TRUE - self._single()
        elif self._take("("):
            truth = self._either()
            if not self._take(")"):
                raise self._error("expected “)”")
        else:
            truth = self._comparison(self._phrase("an attribute"))
        self.depth -= 1
        return truth

    def _comparison(self, name: str) -> Truth:
        operator = self._take(*_OPERATORS)
        if not operator:
            for saved, condition in self.selection.saved.items():
                if value_key(saved) == value_key(name):
                    return self.selection.truth_of(condition, self.depth)
            raise self._error(f"no subcorpus is called {name!r}; write ATTRIBUTE=VALUE")
        is_literal = bool(self.tokens) and self.tokens[-1][0].startswith('"')
        values = [self._phrase("a value")]
        while self._take(","):
            values.append(self._phrase("a value"))
        return self.selection.comparison(name, operator, values, is_literal)

    def _phrase(self, wanted: str) -> str:
        words = []
        while self.tokens and self.tokens[-1][0].lower() not in _KEYWORDS:
            word = self.tokens.pop()[0]
            words.append(word[1:-1].replace('""', '"') if word[0] == '"' else word)
        if not words:
            raise self._error(f"expected {wanted}")
        return " ".join(words)

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0].lower() in wanted else ""

    def _error(self, problem: str) -> UsageError:
        place = f"character {self.tokens[-1].start() + 1}" if self.tokens else "the end"
        return UsageError(f"{problem}, at {place} of the condition: {self.source}")


def _compare(span: Span, operator: str, wanted: Span) -> np.int8:
    """Whether a comparison holds for all of the numbers in a span, for none, or for some."""
    low, high = {
        "<": (-inf, nextafter(wanted.low, -inf)),
        "<=": (-inf, wanted.high),
        ">": (nextafter(wanted.high, inf), inf),
        ">=": (wanted.low, inf),
    }.get(operator, wanted[:2])
    if low <= span.low and span.high <= high:
        return _TRUE
    return _FALSE if span.high < low or span.low > high else _MAYBE


def listed(values: Iterable[str]) -> str:
    """Some of an attribute's values, for a message."""
    known = sorted(values)
    return ", ".join(known[:_SHOWN_VALUES]) + ("…" if len(known) > _SHOWN_VALUES else "")
