"""The fields that a profile can count by. Each is declared here, and nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.counting.encoders import (
    Gram,
    ItemEncoder,
    Plain,
    Pos,
    Sem,
    Term,
    spelled_as,
    tagged_as,
)
from acamrit_tui.semstat.counting.links import FieldLinks, Links
from acamrit_tui.semstat.counting.notation import (
    FINEST,
    JOIN,
    SAID_OF,
    Depth,
    parts_of,
    sem_name,
    split_negation,
    valid_tag,
)

Sieve = Callable[[Tokens, set[str]], Mask]  # whether each token may count as one of some items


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
class Source:
    """What an encoder is made from: a corpus or some of its tokens, and the count's options."""

    corpus: Corpus
    depth: Depth = FINEST
    pronouns: bool = False
    alone: bool = True  # its field is the only one that is counted
    excerpt: Tokens | None = None

    @property
    def tokens(self) -> Tokens:
        return self.corpus.text.tokens if self.excerpt is None else self.excerpt

    def encoder(self, key: str) -> ItemEncoder:
        field = FIELDS[key]
        if field.is_shared and self.excerpt is None:
            return self.corpus.cached(("encoder", key), lambda: field.encoder(self), lasting=True)
        return field.encoder(self)


def categories(source: Source, negated: bool = False) -> ItemEncoder:
    from acamrit_tui.semstat.counting.category_encoder import Categories  # loads the query parser

    return Categories(source.corpus, source.alone, negated)


@dataclass(frozen=True)
class Field:
    """One thing that `--by` can count by, with all that the product needs to know of it."""

    heading: str  # its plain name
    encoder: Callable[[Source], ItemEncoder]
    sieve: Sieve | None = None  # spares the search for an item's uses the turns that have none
    is_shared: bool = False  # one encoder serves every count: it has many items and no options
    name_of: Callable[[str], str] | None = None  # an item in plain words, where it is a code
    is_grammar: Callable[[str], bool] | None = None  # whether an item says nothing of the topic
    quotes_text: bool = True  # an item may hold a name, so exports mask it
    spans: int = 1  # the words in an n-gram
    whole_idioms: bool = False  # an idiom is one use
    follows_pronouns: bool = True  # a pronoun can stand for one of its items
    from_lexicon: bool = False  # a project's own lexicon changes its items
    opens: str = ""  # the field that shows the words behind an item
    rule: str = ""  # the kind of category rule that an item makes: "sem" or "word"
    norm_floor: int | None = 1  # the smallest count that a norm keeps; None if it keeps none
    is_exported: bool = False  # --out writes its profile
    is_compared: bool = False  # --out writes its comparison for each attribute
    aliases: tuple[str, ...] = ()


def _ngram(heading: str, length: int, *aliases: str) -> Field:
    return Field(
        heading,
        lambda source: Gram(source.tokens, source.encoder("word"), length),
        is_grammar=_only_grammar,
        spans=length,
        follows_pronouns=False,
        rule="word",
        norm_floor=10,
        aliases=aliases,
    )


FIELDS = {
    "sem": Field(
        "Semantic field",
        lambda source: Sem(source.tokens, source.depth),
        sieve=tagged_as,
        name_of=sem_name,
        is_grammar=_grammatical_field,
        quotes_text=False,
        whole_idioms=True,
        from_lexicon=True,
        opens="word",
        rule="sem",
        is_exported=True,
        is_compared=True,
        aliases=("tag",),
    ),
    "word": Field(
        "Word",
        lambda source: Plain(source.tokens.word),
        sieve=lambda tokens, items: spelled_as(tokens.word, items),
        is_shared=True,
        is_grammar=_only_grammar,
        rule="word",
        is_exported=True,
        is_compared=True,
    ),
    "lemma": Field(
        "Lemma",
        lambda source: Plain(source.tokens.lemma),
        sieve=lambda tokens, items: spelled_as(tokens.lemma, items),
        is_shared=True,
        is_grammar=_only_grammar,
        opens="word",
        rule="word",
        is_exported=True,
    ),
    "term": Field(
        "Word or idiom",
        lambda source: Term(source.tokens, source.tokens.word),
        is_shared=True,
        is_grammar=_only_grammar,
        whole_idioms=True,
        from_lexicon=True,
        rule="word",
        norm_floor=2,
    ),
    "pos": Field(
        "Part of speech",
        lambda source: Pos(source.tokens, source.encoder("word")),
        is_shared=True,
        name_of=_pos_name,
        quotes_text=False,
        opens="word",
        is_exported=True,
        aliases=("c7",),
    ),
    "link": Field(
        "Link",
        lambda source: Links(source.tokens, source.pronouns),
        follows_pronouns=False,
        norm_floor=3,
        is_exported=True,
    ),
    "link-sem": Field(
        "Link by field",
        lambda source: FieldLinks(source.tokens, source.pronouns),
        name_of=_link_sem_name,
        quotes_text=False,
        follows_pronouns=False,
        from_lexicon=True,
        opens="link",
        norm_floor=3,
    ),
    "idiom": Field(
        "Idiom",
        lambda source: Plain(source.tokens.idiom_name),
        is_shared=True,
        is_grammar=_only_grammar,
        whole_idioms=True,
        from_lexicon=True,
        rule="word",
        is_exported=True,
    ),
    "2gram": _ngram("Two words", 2, "ngram", "bigram"),
    "3gram": _ngram("Three words", 3, "trigram"),
    "4gram": _ngram("Four words", 4),
    "category": Field(
        "Category",
        categories,
        quotes_text=False,
        opens="term",
        norm_floor=None,
        is_exported=True,
        is_compared=True,
    ),
}


def field_keys(names: Iterable[str]) -> tuple[str, ...]:
    """Keys of `FIELDS`, from what a user wrote.

    >>> field_keys(["Word, pos", "3-gram"])
    ('word', 'pos', '3gram')
    """
    known = {
        name.replace("-", ""): key
        for key, field in FIELDS.items()
        for name in (key, *field.aliases)
    }
    keys = []
    for name in ",".join(names).split(","):
        if (key := known.get(name.strip().lower().replace("-", ""))) is None:
            raise UsageError(f"no field is called {name!r}; choose from {', '.join(FIELDS)}")
        keys.append(key)
    return tuple(dict.fromkeys(keys))


def field_and_item(text: str) -> tuple[str, str]:
    """A field's key and one of its items, from `FIELD=ITEM`.

    >>> field_and_item("sem=not a5.1+")
    ('sem', 'not A5.1+')
    """
    name, _, item = (part.strip() for part in text.partition("="))
    if not item:
        raise UsageError(f"write FIELD=ITEM, such as sem=A5.1+, not {text!r}")
    key = field_keys([name])[0]
    if not FIELDS[key].quotes_text:
        return key, valid_tag(item) if key == "sem" else item
    return key, item.lower()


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
