"""What a file's path alone says: read it, pass over it, or tell the user why it is not read."""

from __future__ import annotations

_READ = (
    ".txt .text .md .markdown .sgml .sgm .raw .docx .odt .rtf .pdf .vtt .srt .sbv .json .cha"
    " .xml .tei .textgrid .csv .tsv .tab .xlsx .xlsm .conllu .conll .vrt .vert"
)
_ADVICE = {
    ".doc .dot .wpd .wps": "an old word-processor format; save it as .docx",
    ".pages": "a Pages document; export it as .docx",
    ".gdoc .gsheet": "a link to a Google file; download it as .docx or .xlsx",
    ".xls .xlsb .ods .numbers .sav .dta": "a data format that is not read; save it as .xlsx",
    ".htm .html .mht .eml .msg": "a web page or e-mail; save its text as .txt or .docx",
    ".eaf .trs .exb": "an annotation file; export it as a TextGrid, as CHAT or as text",
    ".nvp .nvpx .qdpx .atlproj .mx22 .mx24": "another tool's project; export its transcripts",
    ".zip .gz .tgz .xz .bz2 .tar .7z .rar": "an archive; unpack it into the folder",
    ".mp3 .wav .m4a .aac .flac .ogg .opus .wma .aiff .mp4 .m4v .mov .avi .mkv .webm .wmv": (
        "a recording; transcribe it first, and add the transcript"
    ),
}
_SUFFIXES = frozenset(_READ.split())
_SKIPPED = {suffix: why for suffixes, why in _ADVICE.items() for suffix in suffixes.split()}
_SYSTEM = ("/.", "/~$", "/~wrl", "/__macosx/", "/$recycle.bin/", "/system volume information/")


def suffix_of(name: str) -> str:
    """The last suffix, in lower case.

    >>> suffix_of("wave.1/Ann.TextGrid"), suffix_of("wave.1/notes")
    ('.textgrid', '')
    """
    dot = name.rfind(".")
    return name[dot:].lower() if dot > name.rfind("/") else ""


def is_transcript(name: str) -> bool:
    """Whether to read the file at this path within a project."""
    return suffix_of(name) in _SUFFIXES and not _is_system(name)


def why_skipped(name: str) -> str | None:
    """For a file that is not read though a user might expect it to be, why, and what to do."""
    why = _SKIPPED.get(suffix_of(name))
    return None if why is None or _is_system(name) else why


def _is_system(name: str) -> bool:
    """Whether this is a hidden, lock or system file, or lies in such a folder."""
    return any(map(f"/{name.lower()}".__contains__, _SYSTEM))
