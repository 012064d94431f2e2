"""Reads a query. Bare words and CQL are one language, so they can be mixed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.text.tables import SENTENCE, TURN
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.cql import tree, unsupported, words
from acamrit_tui.semstat.cql.attributes import ALIASES, FLAGS, NAMES
from acamrit_tui.semstat.cql.fields import field_value, fields_named
from acamrit_tui.semstat.cql.limits import MAX_DEPTH, MAX_LENGTH, MAX_REPEAT
from acamrit_tui.semstat.cql.tree import Condition, Is, Pattern, Query, QueryError, Token
from acamrit_tui.semstat.cql.values import Value, of_expression

T = TypeVar("T")
_UNITS = {"s": SENTENCE, "turn": TURN, "u": TURN}
_ENDING = re.compile(r"""(?<=[\])"}>*+?])(?:\s*within\s+<?(s|turn|u) ?/?>?)?\s*+;?\s*+$""")
_BARE = r"""(?:\\.|[^\s\[\]()"{}|\\<]|<(?!/?\w+>))+"""
_STRING = r'''"((?:\\.|[^"\\])*)"'''
_SHORTHANDS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_TRUTHS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False, "": False}


def parse(source: str) -> Query:
    if len(source) > MAX_LENGTH:
        raise QueryError(source, MAX_LENGTH, f"it is over the limit of {MAX_LENGTH:,} characters")
    source = normalise(source)
    end = _ENDING.search(source)
    parser = _Parser(source, end.start() if end else len(source))
    try:
        pattern = parser.whole()
    except ValueError as error:
        raise QueryError(source, parser.mark, str(error)) from error
    return Query(source, pattern, _UNITS[end[1]] if end and end[1] else TURN)


class _Parser:
    """A recursive-descent parser. A fault is a ValueError at `mark`, the last thing tried."""

    def __init__(self, source: str, end: int) -> None:
        self._source, self._end = source, end
        self._at = self.mark = self._depth = 0

    def _take(self, expression: str) -> re.Match[str] | None:
        while self._at < self._end and self._source[self._at].isspace():
            self._at += 1
        self.mark = self._at
        match = re.compile(expression, re.DOTALL).match(self._source, self._at, self._end)
        self._at = match.end() if match else self._at
        return match

    def _need(self, expression: str, wanted: str) -> re.Match[str]:
        if match := self._take(expression):
            return match
        raise ValueError(f"expected {wanted}")

    def _list(self, read: Callable[[], T], separator: str) -> list[T]:
        parts = [read()]
        while self._take(separator):
            parts.append(read())
        return parts

    def _bracketed(self, read: Callable[[], T]) -> T:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ValueError(f"it is over the limit of {MAX_DEPTH} brackets deep")
        inner = read()
        self._need(r"\)", "a closing )")
        self._depth -= 1
        return inner

    def whole(self) -> Pattern:
        pattern = self._choice()
        if self._take(r"\)"):
            raise ValueError(r"this bracket closes nothing; to search for one, write \)")
        if tree.may_be_empty(pattern):
            self.mark = 0
            raise ValueError("it needs a token that is not optional")
        return pattern

    def _choice(self) -> Pattern:
        return tree.choice(self._list(self._series, r"\|"))

    def _series(self) -> Pattern:
        parts = [self._item()]
        while not self._take(r"(?=[|)])|\Z"):
            parts.append(self._item())
        return tree.series(parts)

    def _item(self) -> Pattern:
        if edge := self._take(r"<(/?)(s|turn|u)>"):
            return tree.Edge(_UNITS[edge[2]], bool(edge[1]))
        if cause := unsupported.cause_at(self._source, self._at):
            raise ValueError(cause)
        if bare := self._take(rf"(?!\w+:\"){_BARE}(?:\|{_BARE})*"):
            return self._counted(tree.choice(list(map(self._bare, re.findall(_BARE, bare[0])))))
        part = self._atom()
        if shorthand := self._take(r"[?+]|\*(?!\w)"):
            return tree.Repeat(part, *_SHORTHANDS[shorthand[0]])
        return self._counted(part)

    def _counted(self, part: Pattern) -> Pattern:
        if not self._take(r"(?=\{\s*[\d,])"):
            return part
        counts = r"\{\s*([0-9]*)\s*(?:(,)\s*([0-9]*)\s*)?\}"
        first, comma, last = self._need(counts, "a count, such as {2} or {0,3}").groups()
        least = int(first[:9] or 0)
        most = (int(last[:9]) if last else None) if comma else least
        if max(least, most or 0) > MAX_REPEAT:
            raise ValueError(f"the count is over the limit of {MAX_REPEAT:,}")
        if most is not None and most < least:
            raise ValueError("the smaller count comes first")
        return tree.Repeat(part, least, most)

    def _atom(self) -> Pattern:
        if self._take(r"\("):
            return self._bracketed(self._choice)
        if self._take(r"\[\s*\]"):
            return Token(None)
        if self._take(r"\["):
            condition = self._any_of()
            self._need(r"\]", "&, | or a closing ]")
            return self._token(condition)
        if field := self._take(r"\{([^\W\d][^{}]*)\}"):
            return Token(self._is("sem", field[1]))
        if name := self._take(r"(\w+):"):
            return Token(self._value(self._attribute(name[1])))
        if self._take(r'(?=")'):
            return self._token(self._value("word"))
        raise ValueError(r"expected a word or a [token]; to search for a sign, put \ before it")

    def _bare(self, chunk: str) -> Pattern:
        """A word, or a short form such as `pos:JJ*`."""
        if chunk.partition("=")[0].rstrip("!") in NAMES and "=" in chunk:
            raise ValueError('a test stands in square brackets, as in [pos="NN.*"]')
        name, _, text = chunk.partition(":")
        name = ALIASES.get(name.lower(), name.lower())
        if not text or name not in NAMES:
            return words.word_pattern(chunk)
        if name == "sem" or name in FLAGS:
            return Token(self._is(name, text))
        return Token(Is(name, words.wildcard_value(text)))

    def _token(self, condition: Condition) -> Pattern:
        """One token or, for a literal such as "don't" or "battery life", the tokens of that."""
        match condition:
            case Is("word", Value((key,), None, False, True)) if STAR not in key:
                chunks = (re.sub(r"[*?\\]", r"\\\g<0>", chunk) for chunk in key.split())
                if parts := [words.word_pattern(chunk) for chunk in chunks]:
                    return tree.series(parts)
        return Token(condition)

    def _any_of(self) -> Condition:
        return tree.any_of(self._list(self._all_of, r"\|"))

    def _all_of(self) -> Condition:
        parts = self._list(self._factor, "&")
        return tree.AllOf(tuple(parts)) if parts[1:] else parts[0]

    def _factor(self) -> Condition:
        negations = self._need(r"[!\s]*", "")[0].count("!")
        inner = self._bracketed(self._any_of) if self._take(r"\(") else self._comparison()
        return tree.Not(inner) if negations % 2 else inner

    def _comparison(self) -> Condition:
        head, written = self._need(r"(head\.)?(\w+)", 'a test, such as pos="NN.*"').groups()
        name = self._attribute(written)
        condition: Condition
        if name in FLAGS and not self._take(r"(?=!?=)"):
            condition = Is(name, Value())
        else:
            differs, literal = self._need(r"(!?)=(=?)", "= or !=").groups()
            condition = self._value(name, "l" if literal else "")
            condition = tree.Not(condition) if differs else condition
        return tree.OfHead(condition) if head else condition

    def _attribute(self, written: str) -> str:
        name = ALIASES.get(written.lower(), written.lower())
        if name not in NAMES:
            raise ValueError(f"no attribute is called {written!r}; they are {', '.join(NAMES)}")
        return name

    def _value(self, name: str, flags: str = "") -> Condition:
        forms = rf"""(?:{_STRING}|'((?:\\.|[^'\\])*)'|(\w[\w.*+/-]*))(?:\s*%([a-zA-Z]+))?"""
        *texts, given = self._need(forms, 'a value between two quotation marks: "…"').groups("")
        if set(given) - set("cCdl"):
            raise ValueError("the flags are %C (mind case), %c, %d (ignore accents), %l (literal)")
        return self._is(name, "".join(texts).replace('\\"', '"'), flags + given)

    def _is(self, name: str, text: str, flags: str = "") -> Condition:
        if name in FLAGS:
            if text.lower() not in _TRUTHS:
                raise ValueError(f'{name} is "yes" or "no"')
            flag = Is(name, Value())
            return flag if _TRUTHS[text.lower()] else tree.Not(flag)
        if name != "sem" or "l" in flags:
            return Is(name, of_expression(text, flags))
        if text.startswith("not ") and not fields_named(text):  # a profile's negated row
            plain = Is(name, field_value(text.removeprefix("not ")))
            return tree.AllOf((plain, self._is("negated", "yes")))
        return Is(name, field_value(text))
