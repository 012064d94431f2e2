"""What a speaker label is, judged by its own spelling: a role, a code, a name, or prose."""

from __future__ import annotations

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys

MAX_LABEL = 80
_LONGEST_FIELD = 5  # words
Kind = Literal["interviewer", "respondent", "code", "unknown", "name", "other", "field", "prose"]
STOCK: frozenset[Kind] = frozenset({"interviewer", "respondent", "code", "unknown"})

ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PARTS = re.compile(r"[()\[\],|/]| [-–—] ")
_CODE = re.compile(r"[A-Z]|[A-Za-z]{1,4}[-_ ]?\d{1,6}(?:[-_]?[A-Za-z]{1,2}\d{0,3})?")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'’.\u0300-\u036f])*,?")
_DEVICE = re.compile(rf"['’]s? (?:{'|'.join(entries('names', 'devices'))})\b.*", re.IGNORECASE)
_PROSE = frozenset(entries("names", "prose"))
_FIELDS = ("person", "id", "name", "file", "divisions", "asked_by")
_LONG_ROLES = ("interviewer", "interviewee", "respondent", "participant", "moderator")
_INITIALS = {role[0] for role in _LONG_ROLES}


class Label(NamedTuple):
    """What the words before a line's text are taken to be: a role, a name or a field."""

    key: str  # the same for all spellings of one label
    kind: Kind  # a "field" heads a line of front matter; "other" is a label only if it recurs
    name: str = ""


@lru_cache(4096)
def judge(label: str) -> Label:
    """What a label says of its speaker.

    >>> judge("INT 1") == judge("Interviewer1"), judge("Ann Lee (Guest)").name
    (True, 'Ann Lee')
    >>> judge("The thing is").kind, judge("MALE2").kind
    ('prose', 'code')
    """
    key = key_of(label)
    if len(label) > MAX_LABEL or not key:
        return Label(key or label, "unknown" if set(label) == {"?"} else "prose")
    is_official = label.startswith("THE ") and label[4:].isalpha()  # `THE CHAIR`
    if _is_unsure(label):
        return Label(f"{key}?", "unknown")
    if stock := _stock(label[4:] if is_official else label):
        return stock
    first, _, rest = label.partition(" ")
    if key_of(first) in keys("labels", "unknown") and _stock(rest.removesuffix("s")):
        return Label(key, "unknown")  # `Several participants`, `Unknown female`
    bare = " ".join(ASIDE.sub(" ", label).split())
    if _is_field(bare):
        return Label(key, "field")
    if _is_prose(bare):
        return Label(key, "prose")
    if bare.partition(" ")[0].lower().replace("’", "'") in _PROSE:  # `An`, `The Smiths`, `This one`
        return Label(key, "other" if is_name(bare) else "prose")
    return _compound(label, bare)


def _is_field(label: str) -> bool:
    """Whether a label is like `Date`, `Section B`, `Name of moderator` or `Interview code`."""
    if key_of(label).rstrip("0123456789") in keys("matter", *_FIELDS):
        return True
    words = label.lower().split()
    if len(words) == 2 and words[0] in keys("matter", "divisions"):
        return len(words[1]) == 1 or not words[1].strip("ivx")
    if not 1 < len(words) <= _LONGEST_FIELD or not label[0].isupper():
        return False
    if words[1] == "of":
        return words[0] in keys("matter", "field_words")
    return words[-1] in keys("matter", "field_words") and _PROSE.isdisjoint(words)


def _is_unsure(label: str) -> bool:
    """Whether a label is a role with no one in it: `P?`, `Respondents (together)`."""
    role, _, aside = label.partition("(")
    is_together = key_of(aside) in keys("labels", "unknown")
    is_open = is_together or (role.rstrip().endswith("?") and not role.rstrip("? ")[-1:].isdigit())
    stock = _stock(role.rstrip("? ")) if is_open else None
    return stock is not None and stock.kind != "interviewer"


def _stock(label: str) -> Label | None:
    """A role word or an anonymous code, with or without a number or letter after it."""
    key = key_of(label)
    stem = key.rstrip("0123456789")
    if re.search(r"\w\w[ _](?:[A-Z]|One|Two|Three)$", label):
        stem = key_of(re.split(r"[ _](?=[^ _]+$)", label)[0])
    number = key[len(stem) :]
    stem = _respelled(stem)
    for role in ("interviewer", "moderator"):
        if stem in keys("labels", role):
            return Label(role + ("" if number == "1" else number), "interviewer")
    if stem in keys("labels", "asker"):
        return Label("q" if stem in keys("labels", "guide") else stem + number, "interviewer")
    if stem in keys("labels", "respondent"):
        return Label(stem + number, "respondent")
    if stem in keys("labels", "unknown"):
        return Label(key, "code" if number else "unknown")
    if stem in keys("labels", "anonymous"):
        return Label(key, "code")
    if stem in keys("labels", "leader", "follower"):
        return Label(key, "code")
    is_word = stem in keys("matter", "file", "divisions") or stem in keys("names", "openers")
    return Label(key, "code") if _CODE.fullmatch(label) and not is_word else None


def _respelled(stem: str) -> str:
    """A mistyped role word put right: `Interviwer`, `Respondant`."""
    is_near = 8 <= len(stem) <= 13 and stem[0] in _INITIALS
    if not is_near or stem in keys("matter", "file", "asked_by"):
        return stem
    return next(iter(get_close_matches(stem, _LONG_ROLES, 1, 0.88)), stem)


def _compound(label: str, bare: str) -> Label:
    """A name, a role, or both: `Ann Lee`, `Ann (Interviewer)`, `Moderator - Ann`, `P3 (female)`."""
    parts = [part.strip() for part in _PARTS.split(label) if key_of(part)]
    if len(parts) == 1 and len(words := bare.split(" ", 1)) == 2 and len(words[0]) > 7:
        parts = words  # Interviewer Ann
    roles = [stock for part in parts if (stock := _stock(part)) and stock.kind != "unknown"]
    names = [part for part in parts if not _stock(part) and is_name(part)]
    if roles and key_of(parts[0]) != key_of(names[0] if names else ""):
        if _stock(parts[0]) and not names:
            kind: Kind = next((own.kind for own in roles if own.kind != "code"), "code")
            return Label(roles[0].key if parts[0] == bare else key_of(label), kind)
        if names:
            return Label(key_of(label), roles[0].kind, names[0])
    elif roles and roles[0].kind == "interviewer":
        return Label(key_of(names[0]), "interviewer", names[0])
    if "|" in bare and " " in parts[0] and is_name(parts[0]):  # `Ann Lee | Acme`
        return Label(key_of(parts[0]), "name", parts[0])
    if is_name(bare):
        is_initials = bare.isupper() and len(key_of(bare)) <= 2
        return Label(key_of(label), "name", "" if is_initials else _DEVICE.sub("", bare))
    return Label(key_of(label), "other")


def _is_prose(label: str) -> bool:
    words = label.replace("’", "'").split()
    if not words or len(words) > 6 or re.search(r'[?!;"“”(]', label):
        return True
    if key_of(label).rstrip("0123456789") in keys("names", "openers") | keys("matter", "summaries"):
        return True
    if len(words) > 1 and (words[0] == "I" or any(map(_ends_sentence, words[:-1]))):
        return True
    return any(word.strip(",.") in _PROSE for word in words)  # but `Ken To` is a name


def _ends_sentence(word: str) -> bool:
    return word.endswith(".") and len(word) > 2 and key_of(word) in keys("names", "openers")


def is_name(text: str) -> bool:
    """Whether this is written as a person's name is.

    >>> is_name("Dr. Zoë van Dijk"), is_name("Good value")
    (True, False)
    """
    words = text.split()
    particles = keys("names", "particles")
    return (
        0 < len(words) <= 5
        and not words[-1].islower()
        and all(_NAME_WORD.fullmatch(word) for word in words)
        and all(not word.islower() or word in particles for word in words)
    )


def attributes_in(label: str) -> dict[str, str]:
    """The sex and age that stand after a name.

    >>> attributes_in("Jo (F, 34)"), attributes_in("John (2)")
    ({'sex': 'F', 'age': '34'}, {})
    """
    words = re.findall(r"\w+", " ".join(ASIDE.findall(label)))
    sexes = [word for word in words if word.lower() in keys("labels", "sexes")]
    ages = [word for word in words if word.isdecimal() and len(word) <= 2]
    return dict(zip(("sex", "age"), sexes[:1] + ages[:1])) if sexes else {}


def is_declared_id(label: str) -> bool:
    """Whether a code is a person's across files, as `PS008` is, and `PAR` and `SP01` are not."""
    found = re.fullmatch(r"([A-Za-z]{1,4})[-_]?\d{3,9}[A-Za-z]?", label)
    return found is not None and found[1].lower() not in ("sp", "spk", "spkr")
