"""What a field may be set to, and what it holds now, in the words of the journal."""

from __future__ import annotations

from collections.abc import Mapping

from acamrit_pipeline.edits.idioms import idiom_rows
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.claws import tagset as c7
from acamrit_pipeline.stages.semtag import tagset as usas
from acamrit_pipeline.stages.semtag.senses import is_tag
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import Tokens

SETTABLE = ("sem", "pos", "lemma")
CLEARABLE = ("idiom", "link", "antecedent")  # in batch, these can only be set to NONE
NONE = "none"
_MOST_CHARACTERS = 200


def setting(text: str) -> tuple[str, str]:
    """The field and the checked value of `FIELD=VALUE`.

    >>> setting("sem=Sad"), setting("POS = nn1"), setting("link=none")
    (('sem', 'E4.1-'), ('pos', 'NN1'), ('link', ''))
    """
    name, equals, value = (part.strip() for part in text.partition("="))
    field = {"c7": "pos"}.get(name.lower(), name.lower())
    if not equals or field not in SETTABLE + CLEARABLE:
        fields = ", ".join(SETTABLE + CLEARABLE)
        raise UsageError(f"cannot set {text!r}; write FIELD=VALUE, with one of {fields}")
    return field, checked(field, value)


def checked(field: str, value: str) -> str:
    """A value as it is stored. A tag may be given by its code, in any case, or by its name."""
    if field in CLEARABLE:
        if value.lower() not in ("", NONE):
            raise UsageError(
                f"{field} can be set only to {NONE} here; point it in the Postedit tab"
            )
        return ""
    if not 0 < len(value) <= _MOST_CHARACTERS or not value.isprintable():
        raise UsageError(f"a {field} must be from 1 to {_MOST_CHARACTERS} printable characters")
    if field == "lemma":
        return value
    if code := as_code(field, value):
        return code
    found = search(field, value)
    named = [tag for tag in found if name_of(field, tag).lower() == value.lower()]
    if named or len(found) == 1:
        return (named or found)[0]
    close = " or ".join(f"{tag} ({name_of(field, tag)})" for tag in found[:4])
    tagset, example = ("semantic", "E2+ or Like") if field == "sem" else ("C7", "NN1 or adjective")
    hint = f"did you mean {close}?" if close else f"give a code or a name, such as {example}"
    raise UsageError(f"no such {tagset} tag: {value!r}; {hint}")


def check_split(form: str, spaced: str) -> None:
    rest = form
    for part in spaced.split():
        rest = rest[len(part) :].lstrip(" ") if rest.startswith(part) else "\n"
    if rest or len(spaced.split()) < 2:
        raise UsageError(f"Put spaces into “{form}”, and change nothing else.")


def as_code(field: str, text: str) -> str:
    """The tag that this text spells, or nothing."""
    if field == "pos":
        return text.upper() if c7.describe(text.upper()) else ""
    tag = "/".join(part.capitalize() for part in text.split("/"))
    return str(usas.parse(tag)) if is_tag(tag) else ""


def name_of(field: str, tag: str) -> str:
    return usas.name(tag) if field == "sem" else c7.describe(tag) if field == "pos" else ""


def named(field: str, value: str) -> str:
    """A value for people.

    >>> named("sem", "E4.1-"), named("lemma", "tea"), named("link", "")
    ('E4.1- Sad', 'tea', 'none')
    """
    return f"{value} {name_of(field, value)}".strip() or NONE


def described(settings: Mapping[str, str]) -> str:
    return ", ".join(f"{field} → {named(field, value)}" for field, value in settings.items())


def search(field: str, text: str) -> list[str]:
    """The tags whose code or name fits what has been typed, best first."""
    if field == "sem":
        found = list(filter(is_tag, usas.search(text) if text else usas.all_fields()))
    else:
        typed = text.lower()
        found = [
            t for t in c7.all_tags() if all(w in named("pos", t).lower() for w in typed.split())
        ]
        found.sort(key=lambda tag: not c7.describe(tag).startswith(typed))
    return list(dict.fromkeys(filter(None, [as_code(field, text), *found])))


def tied(tokens: Tokens, field: str, rows: list[int], kind: str = "") -> str:
    """An idiom, or a link or antecedent that goes from the first row to the second."""
    words = [tokens.at(row).form for row in rows]
    return (
        "" if len(rows) < 2 else " ".join(words if field == "idiom" else [kind, words[1]]).strip()
    )


def current(tokens: Tokens, field: str, rows: Ints) -> list[str]:
    if field in SETTABLE:
        return tokens.cells(field, rows).tolist()
    return [tie_at(tokens, field, row) for row in rows.tolist()]


def tie_at(tokens: Tokens, field: str, row: int) -> str:
    """A token's idiom, link or antecedent."""
    if field == "idiom":
        return tied(tokens, field, idiom_rows(tokens, row).tolist())
    token = tokens.at(row)
    step, kind = (token.head, token.link) if field == "link" else (token.antecedent, "")
    return tied(tokens, field, [row, row + step] if step else [row], kind)
