"""What a file's path alone says: its suffix, whether to pass over it, and why it is not read."""

from __future__ import annotations

_ADVICE = {
    ".doc .dot .wpd .wps": "an old word-processor format; save it as .docx",
    ".pages": "a Pages document; export it as .docx",
    ".gdoc .gsheet": "a link to a Google file; download it as .docx or .xlsx",
    ".xls .xlsb .ods .numbers .sav .dta": "a data format that is not read; save it as .xlsx",
    ".mht .mhtml .eml .msg": "a web archive or e-mail; save it as .html, .txt or .docx",
    ".trs .exb": "an annotation file; export it as a TextGrid, as CHAT or as text",
    ".nvp .nvpx .atlproj .mx22 .mx24": "another tool's project; export it as REFI-QDA (.qdpx)",
    ".qdpx .qdc": "a REFI-QDA file; acamrit-tui exchange --import takes it in",
    ".zip .gz .tgz .xz .bz2 .tar .7z .rar": "an archive; unpack it into the folder",
    ".mp3 .wav .m4a .aac .flac .ogg .opus .wma .aiff .mp4 .m4v .mov .avi .mkv .webm .wmv": (
        "a recording; transcribe it first, and add the transcript"
    ),
}
_SKIPPED = {suffix: why for suffixes, why in _ADVICE.items() for suffix in suffixes.split()}
_SYSTEM = ("/.", "/~$", "/~wrl", "/__macosx/", "/$recycle.bin/", "/system volume information/")


def suffix_of(name: str) -> str:
    """The last suffix, in lower case.

    >>> suffix_of("wave.1/Ann.TextGrid"), suffix_of("wave.1/notes")
    ('.textgrid', '')
    """
    dot = name.rfind(".")
    return name[dot:].lower() if dot > name.rfind("/") else ""


def why_skipped(name: str) -> str | None:
    """For a file that is not read though a user might expect it to be, why, and what to do."""
    why = _SKIPPED.get(suffix_of(name))
    return None if why is None or is_system(name) else why


def is_system(name: str) -> bool:
    """Whether this is a hidden, lock or system file, or lies in such a folder."""
    path = f"/{name.lower()}"
    return any(map(path.__contains__, _SYSTEM))
