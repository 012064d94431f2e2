"""Small operations on USAS tags."""

import re

_PART = re.compile(r"([A-Z][\d.]*)([+-]*)([mfnc]*)")

# Tags near the top of WordNet's trees: any better clue should replace them.
_VAGUE = frozenset({
    "A1.1.1", "A2.1+", "A2.2", "A3", "A3+", "A4.1", "N5", "N5.1-", "O2", "O4.1", "Q1.1", "S1.1.1",
    "S1.2", "S2mf", "S5+c", "X4.1", "X4.2", "A1.1.1/S2mf", "I3.1/S2mf", "X9.1+/S2mf", "S8+/S2mf",
})  # fmt: skip


def field(tag: str) -> str:
    """The first code of a tag: `E4.1` for `E4.1+/S2mf`."""
    match = _PART.match(tag)
    return match[1] if match else tag


def is_vague(tag: str) -> bool:
    return tag in _VAGUE


def is_person(tag: str) -> bool:
    return any(field(part) in ("S2", "S2.1", "S2.2", "S4") for part in tag.split("/"))


def topic(tag: str) -> str:
    """What a tag is about, less markers and the slash for people, groups and buildings."""
    first, _, rest = tag.partition("/")
    first = first.rstrip("mfnc")
    if rest and not is_person(rest) and not rest.endswith("c"):
        return f"{first}/{rest}"
    return first


def opposite(tag: str) -> str:
    """The tag with the pole of its first field turned."""
    first, slash, rest = tag.partition("/")
    return first.translate(str.maketrans("+-", "-+")) + slash + rest
