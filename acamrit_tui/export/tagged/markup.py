"""Text and attributes made safe for XML and SGML."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape
from html.entities import codepoint2name

from acamrit_pipeline.text.tosgml import normalise

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEEDS_ENTITY = re.compile(r"[^ !-%'-;=?-~]")


def xml(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text), quote=False)


def sgml(text: str) -> str:
    """ASCII, with an entity for every other character.

    >>> sgml("café & ☕")
    'caf&eacute; &amp; &#9749;'
    """
    return _NEEDS_ENTITY.sub(_entity, normalise(text) or text)


def _entity(character: re.Match[str]) -> str:
    point = ord(character[0])
    return f"&{codepoint2name.get(point, f'#{point}')};"


def attributes(values: Mapping[str, object]) -> str:
    """Those that have a value, each after a space."""
    pairs = ((name, xml(str(value))) for name, value in values.items() if value not in (None, ""))
    return "".join(f' {name}="{value.replace(chr(34), "&quot;")}"' for name, value in pairs)


def attribute_name(name: str) -> str:
    """A user's name for an attribute, as CWB allows it."""
    return re.sub(r"^(?![a-z])|[^a-z0-9]+", "_", name.lower())
