"""The written lexicon, which outranks the derived one and is evidence for it."""

from functools import cache

from tools.train.wordnet.tables import SEMTAG, read_folder

_CLOSED = frozenset({"ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ"})


@cache
def words() -> dict[tuple[str, str], list[str]]:
    """The tags of each lower-case lemma and class, less rarity marks."""
    return {
        (lemma.lower(), pos): [tag.rstrip("@%") for tag in tags.split()]
        for lemma, pos, tags, *_ in read_folder(SEMTAG / "words")
    }


@cache
def tags_in_any_class() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for (lemma, _), tags in words().items():
        found.setdefault(lemma, []).extend(tags)
    return found


@cache
def function_words() -> frozenset[str]:
    return frozenset(lemma for lemma, pos in words() if pos in _CLOSED)


def bare(template: str) -> str:
    """A template's words alone, so that two ways of writing one idiom compare equal."""
    items = (item for item in template.lower().split() if not item.startswith("{"))
    return " ".join(item.strip("[]=").partition("_")[0] for item in items)


@cache
def idioms() -> dict[str, list[str]]:
    """The tags of each idiom, by its bare words."""
    return {
        bare(template): [tag.rstrip("@%") for tag in tags.split()]
        for template, tags, *_ in read_folder(SEMTAG / "idioms")
    }


@cache
def verbal_idioms() -> frozenset[str]:
    return frozenset(bare(row[0]) for row in read_folder(SEMTAG / "idioms") if "_V" in row[0])


def entry(lemma: str, pos: str) -> list[str]:
    """The written tags of a lower-case word or collocation in a UPOS class, if any."""
    if " " not in lemma:
        return words().get((lemma, pos), [])
    return idioms().get(lemma, []) if (pos == "VERB") == (lemma in verbal_idioms()) else []
