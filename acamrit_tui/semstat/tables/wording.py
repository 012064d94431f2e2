"""Words that many tables share."""

NOT = "not "  # before a negated semantic field or category


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun.

    >>> plural(1, "file"), plural(1200, "person", "people")
    ('1 file', '1,200 people')
    """
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
