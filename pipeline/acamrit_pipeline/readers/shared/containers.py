"""Opens zip files and XML within limits, and turns a library's failures into messages."""

from __future__ import annotations

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from acamrit_pipeline.errors import InputError

Element = etree._Element
MAX_UNPACKED_BYTES = 256 << 20
MAX_XML_TAGS = 5_000_000
MAX_XML_DEPTH = 256  # libxml2's own limit
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# What the libraries raise for a damaged file, besides errors of their own.
_DAMAGE = (
    *(ArithmeticError, AssertionError, AttributeError, EOFError, LookupError, OSError),
    *(RuntimeError, SyntaxError, TypeError, ValueError, BadZipFile, struct.error, zlib.error),
)


@contextmanager
def reading(name: str, kind: str, *errors: type[Exception]) -> Iterator[None]:
    """Round a call into a library: its failures become an `InputError`, and its warnings go."""
    failures: tuple[type[Exception], ...] = (*_DAMAGE, *errors)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except failures as error:
        cause = f"damaged, or not {kind} ({str(error)[:80]}); open it and save it again"
        raise InputError(name, cause) from error


def open_zip(data: bytes, name: str, kind: str) -> ZipFile:
    """An office document's archive. `zipfile` never unpacks more than the sizes checked here."""
    if data.startswith(_OLD_OFFICE):
        cause = f"has a password, or is in an old Office format; save it as {kind} with no password"
        raise InputError(name, cause)
    with reading(name, kind):
        archive = ZipFile(io.BytesIO(data))
    parts = [part for part in archive.infolist() if not _is_media(part.filename)]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        cause = f"unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB; split the file"
        raise InputError(name, cause)
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise InputError(name, f"damaged, or not {kind} (unknown compression)")
    return archive


def _is_media(part: str) -> bool:
    """Pictures and recordings in a text document are never unpacked, so they do not count."""
    return part.startswith(("word/media/", "Pictures/"))


def parse_xml(data: bytes, name: str) -> Element:
    """The root of an XML file. No entity is expanded, and no other file or address is opened."""
    _refuse_many_tags(data, name)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = f"not well-formed XML: {error.msg}"
        if "depth" in cause:
            cause = f"XML nested deeper than the limit of {MAX_XML_DEPTH}"
        raise InputError(name, cause, error.lineno) from error
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():  # type: ignore[union-attr]
        raise InputError(name, "it declares XML entities, which are never expanded; write them out")
    return root


def parse_html(text: str, name: str) -> Element:
    """The root of a web page, however loosely it is written. Nothing that it names is opened."""
    _refuse_many_tags(data := text.encode(), name)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    with reading(name, "a web page"):
        root = etree.fromstring(data, parser)
    if any("depth" in error.message for error in parser.error_log):
        raise InputError(name, f"HTML nested deeper than the limit of {MAX_XML_DEPTH}")
    return etree.Element("html") if root is None else root


def _refuse_many_tags(data: bytes, name: str) -> None:
    if data.count(b"<") > MAX_XML_TAGS:
        raise InputError(name, f"over the limit of {MAX_XML_TAGS:,} XML tags; split the file")


def local(element: Element) -> str:
    """An element's name less its namespace. An entity reference has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
