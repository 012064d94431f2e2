"""Questions: a survey's columns, the discussion guide's items, or what interviewers keep asking."""

from acamrit_tui.semstat.corpus.questions.table import (
    NONE,
    QUESTION,
    RECURRING,
    Questions,
    questions_of,
)

__all__ = ["NONE", "QUESTION", "RECURRING", "Questions", "questions_of"]
