"""The fields that a profile can count by, and how their items are written and named."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.semtag import tagset

NOT = "not "  # before a negated semantic field or category
JOIN = " | "  # between the parts of an item of several fields
SAID_OF = ": "  # in a link, after the noun


@dataclass(frozen=True)
class Depth:
    """How finely semantic tags are counted."""

    level: int | None = None  # 1 is the letter; None is the whole code
    polarity: bool = True
    opened: frozenset[str] = frozenset()  # codes that show their children, despite `level`

    def field(self, tag: str) -> str:
        """The row that a tag is counted under.

        >>> Depth(1, opened=frozenset({"A"})).field("A5.1++"), Depth(polarity=False).field("E2-")
        ('A5', 'E2')
        """
        level = self.level
        if tag and level:
            codes = tagset.lineage(tagset.parse(tag).code)
            while level < len(codes) and codes[level - 1] in self.opened:
                level += 1
        return tagset.field(tag, level, self.polarity)

    def row(self, item: str) -> str:
        """The row that an item of the finest depth falls under."""
        negation, tag = split_negation(item)
        return negation + self.field(tag)


FINEST = Depth()


def split_negation(item: str) -> tuple[str, str]:
    return (NOT, item.removeprefix(NOT)) if item.startswith(NOT) else ("", item)


def code_of(item: str) -> str:
    """The bare code of a semantic item, as `Depth.opened` holds it.

    >>> code_of("not A5.1+")
    'A5.1'
    """
    return tagset.parse(split_negation(item)[1]).code


def sem_name(item: str) -> str:
    """A semantic item in plain words.

    >>> sem_name("not A5.1+")
    'not Good'
    """
    negation, tag = split_negation(item)
    return negation + tagset.name(tag)


def _pos_name(item: str) -> str:
    from acamrit_pipeline.stages.claws.tagset import describe

    return describe(item)


def _link_sem_name(item: str) -> str:
    noun, colon, rest = item.rpartition(SAID_OF)
    words = [tagset.name(word) if word[0].isupper() else word for word in rest.split()]
    return tagset.name(noun) + colon + " ".join(words)


@cache
def _grammar_words() -> frozenset[str]:
    rows = resources.rows("semstat/grammar-words.tsv")
    return frozenset(word.strip() for _, words in rows for word in words.split(","))


def _only_grammar(item: str) -> bool:
    words = _grammar_words()
    return item in words or (" " in item and words.issuperset(item.split())) or item[-1] == "-"


def _grammatical_field(item: str) -> bool:
    return tagset.is_grammatical(split_negation(item)[1])


@dataclass(frozen=True)
class Field:
    heading: str  # its plain name
    name_of: Callable[[str], str] | None = None  # an item in plain words, where it is a code
    is_grammar: Callable[[str], bool] | None = None  # whether an item says nothing of the topic
    spans: int = 1  # the words in an n-gram
    follows_pronouns: bool = True  # whether a pronoun can stand for one of its items


FIELDS = {
    "sem": Field("Semantic field", sem_name, _grammatical_field),
    "word": Field("Word", None, _only_grammar),
    "lemma": Field("Lemma", None, _only_grammar),
    "term": Field("Word or idiom", None, _only_grammar),
    "pos": Field("Part of speech", _pos_name),
    "link": Field("Link", follows_pronouns=False),
    "link-sem": Field("Link by field", _link_sem_name, follows_pronouns=False),
    "idiom": Field("Idiom", None, _only_grammar),
    "2gram": Field("Two words", None, _only_grammar, 2, False),
    "3gram": Field("Three words", None, _only_grammar, 3, False),
    "4gram": Field("Four words", None, _only_grammar, 4, False),
    "category": Field("Category"),
}
_ALIASES = {"ngram": "2gram", "bigram": "2gram", "trigram": "3gram", "c7": "pos", "tag": "sem"}


def field_keys(names: Iterable[str]) -> tuple[str, ...]:
    """Keys of `FIELDS`, from what a user wrote.

    >>> field_keys(["Word, pos", "3-gram"])
    ('word', 'pos', '3gram')
    """
    known = {key.replace("-", ""): key for key in FIELDS} | _ALIASES
    keys = []
    for name in ",".join(names).split(","):
        if (key := known.get(name.strip().lower().replace("-", ""))) is None:
            raise UsageError(f"no field is called {name!r}; choose from {', '.join(FIELDS)}")
        keys.append(key)
    return tuple(dict.fromkeys(keys))


def _valid_tag(item: str) -> str:
    negation, tag = split_negation(item)
    try:
        return negation + str(tagset.parse(tag.upper()))
    except ValueError as error:
        raise UsageError(str(error)) from error


def field_and_item(text: str) -> tuple[str, str]:
    """A field's key and one of its items, from `FIELD=ITEM`.

    >>> field_and_item("sem=not a5.1+")
    ('sem', 'not A5.1+')
    """
    name, _, item = (part.strip() for part in text.partition("="))
    if not item:
        raise UsageError(f"write FIELD=ITEM, such as sem=A5.1+, not {text!r}")
    key = field_keys([name])[0]
    if FIELDS[key].name_of or key == "category":
        return key, _valid_tag(item) if key == "sem" else item
    return key, item.lower()


def codes_down_to(tags: Iterable[str]) -> frozenset[str]:
    """The codes that must be open to show the children of these."""
    return frozenset(code for tag in tags for code in tagset.lineage(code_of(_valid_tag(tag))))


def parts_of(item: str, count: int) -> list[str]:
    """The part for each field of an item of `count` fields."""
    return item.split(JOIN, count - 1)


def item_name(keys: tuple[str, ...], item: str) -> str:
    """The plain names of an item's codes; empty if it has none."""
    named = zip((FIELDS[key].name_of for key in keys), parts_of(item, len(keys)))
    return JOIN.join(name_of(part) for name_of, part in named if name_of)


def grammar_test(keys: tuple[str, ...]) -> Callable[[str], bool] | None:
    """What tells a grammatical item of these fields, if they have any. A semantic field decides."""
    tests = {key: test for key in keys if (test := FIELDS[key].is_grammar)}
    if not tests:
        return None
    key = "sem" if "sem" in tests else next(iter(tests))
    test, place = tests[key], keys.index(key)
    return test if len(keys) == 1 else lambda item: test(parts_of(item, len(keys))[place])
