"""Sets up PyMUSAS with our lexicons, in its format and cut to Lancaster's sizes, and times it."""

from __future__ import annotations

import random
import shutil
import subprocess
import sys
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import tagset

WORDS, IDIOMS = 54_797, 19_042
SAMPLE_WORDS = 30_000
_MODEL = "en_core_web_sm"
_UPOS = {tagset.upos(tag) for tag in tagset.all_tags()}


def tokens_per_second(turns: list[str], work: Path) -> float:
    """Its speed on an even sample of some turns, leaving out the time it takes to start."""
    python, model = _install(work / "peer")
    step = max(sum(turn.count(" ") + 1 for turn in turns) // SAMPLE_WORDS, 1)
    words = [f"{w}\t{_upos(pos)}\t{tags}" for w, pos, tags, *_ in _entries("words", WORDS)]
    idioms = [f"{_template(text)}\t{tags}" for text, tags, *_ in _entries("idioms", IDIOMS)]
    files = {
        "words.tsv": ["lemma\tpos\tsemantic_tags", *words],
        "idioms.tsv": ["mwe_template\tsemantic_tags", *idioms],
        "text.txt": turns[::step],
    }
    for name, lines in files.items():
        (work / "peer" / name).write_text("\n".join(lines) + "\n")
    script = Path(__file__).with_name("peer_run.py")
    command = [str(python), "-W", "ignore", "-P", str(script), model, *files]
    return float(
        subprocess.run(command, cwd=work / "peer", check=True, stdout=subprocess.PIPE).stdout
    )


def _install(folder: Path) -> tuple[Path, str]:
    python, model = folder / "bin/python", folder / "model"
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "pymusas", "spacy"], check=True)
        conda = ["micromamba", "create", "-qy", "-p", str(model), "-c", "conda-forge", "--no-deps"]
        download = [str(python), "-m", "spacy", "download", _MODEL]
        subprocess.run(
            [*conda, f"spacy-model-{_MODEL}"] if shutil.which("micromamba") else download,
            check=True,
        )
        (folder / "ready").touch()
    return python, str(next(model.glob(f"**/{_MODEL}/{_MODEL}-*"), _MODEL))


def _entries(kind: str, size: int) -> list[list[str]]:
    """The written entries, made up to a size with a seeded sample of the derived ones."""
    names = sorted(path.name for path in (resources.LEXICONS / "semtag" / kind).glob("*.tsv"))
    written = [row for name in names for row in resources.rows(f"semtag/{kind}/{name}")]
    derived = list(resources.rows(f"semtag/derived/{kind}.tsv"))
    return written + random.Random(1).sample(derived, size - len(written))


def _upos(tag: str) -> str:
    matching = (own for own in tagset.all_tags() if own.startswith(tag.rstrip("*")))
    return tag if tag in _UPOS else tagset.upos(next(matching, ""))


def _template(text: str) -> str:
    """Every word has a class or `*`. PyMUSAS skips templates with gaps, as it does Lancaster's."""
    items = (item.partition("_") for item in text.split())
    return " ".join(
        word if word.startswith("{") else f"{word}_{_upos(tag) if tag else '*'}"
        for word, _, tag in items
    )
