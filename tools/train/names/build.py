"""Rewrites lexicons/names: the network that finds names, and the lists that masking reads.

A teacher labels text for a small student. That takes minutes on a GPU and hours on two cores, so
its work is kept in DATA/names. Delete that folder to have it done again.
"""

from __future__ import annotations

import json
import lzma
from pathlib import Path
from typing import Any

import numpy as np

from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages.names.finder import FORMAT, WEIGHTS
from tools.data import Data, data_parser
from tools.train.names import copies, facts, lesson, lists, student, teacher

_TREEBANK_COPIES = 5  # their text is the most like what users bring


def _taught(data: Data, folder: Path, teachers: int) -> dict[str, Any]:
    """The lesson, once the teacher's answers to it are in the folder."""
    folder.mkdir(exist_ok=True)
    path = folder / "lesson.json.xz"
    if not path.exists():
        prepared = lesson.prepare(data, lesson.second_opinion(data))
        path.write_bytes(lzma.compress(json.dumps(prepared).encode()))
    content: dict[str, Any] = json.loads(lzma.decompress(path.read_bytes()))
    if not (folder / "words.npz").exists():
        teacher.teach(content, folder, teacher.MODEL, teachers, seconds=float("inf"))
    return content


def build(data: Data, folder: Path, teachers: int) -> None:
    lists.write()
    content = _taught(data, folder, teachers)
    sentences = content["texts"]["text"]
    known = facts.vocabulary(content["words"], sentences, np.load(folder / "words.npz")["arr_0"])
    levels = np.load(folder / "text.npz")["arr_0"].T.astype(np.float32)
    chances = np.split(levels / levels.sum(1, keepdims=True), np.cumsum([*map(len, sentences)]))
    text = list(zip(sentences, chances))
    in_treebanks = {tuple(s.forms) for document in data.documents() for s in document}
    text += (_TREEBANK_COPIES - 1) * [one for one in text if tuple(one[0]) in in_treebanks]
    windowed, tags = student.windowed(list(copies.of(text)), known)
    WEIGHTS.write_bytes(pack(*FORMAT, student.train(windowed, tags, known)))


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--work", type=Path, help="in place of DATA/names")
    parser.add_argument("--teachers", type=int, default=4 if teacher.DEVICE == "cuda" else 1)
    given = parser.parse_args()
    build(given.data, given.work or given.data.folder / "names", given.teachers)
