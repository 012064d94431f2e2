"""What the formats have in common, as files."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import jinja2

from acamrit_tui.export.terminal import one_line

MAKER = "acamrit-tui"  # as a document's author, this tells the Word reader that it is no transcript
EPOCH = datetime(2000, 1, 1)
OF_THE_TEMPLATE = "thumbnail", "extended-properties"  # parts that would describe another file
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def template(name: str) -> jinja2.Template:
    """One of the templates in this folder. It escapes all text."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return templates.get_template(name)


def clean(text: str) -> str:
    """Text that XML can hold, on one line."""
    return _NOT_IN_XML.sub("\ufffd", one_line(text))


def saved(document: Any, title: str) -> bytes:
    """A document or deck as bytes, which tell nothing of who made it or when."""
    properties = document.core_properties
    properties.title, properties.author = clean(title)[:255], MAKER
    properties.last_modified_by = properties.comments = properties.subject = ""
    properties.keywords = properties.category = ""
    properties.created = properties.modified = EPOCH
    data = io.BytesIO()
    document.save(data)
    return repacked(data.getvalue())


def drop_related(relations: Any, *kinds: str) -> None:
    """Take out of a file the parts that some relationships, of these kinds, lead to."""
    for key, relation in list(relations.items()):
        if relation.reltype.rpartition("/")[2] in kinds:
            relations.pop(key)


def repacked(data: bytes, change: Callable[[str, bytes], bytes] = lambda _, part: part) -> bytes:
    """A zip file with no dates in it, and with each part changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), change(name, old.read(name)), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
