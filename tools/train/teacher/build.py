"""Writes the teacher's text to DATA/teacher, trains the teacher, and writes its labels there."""

from __future__ import annotations

from tools.data import data_parser
from tools.train.teacher import labels, learning, measure, sheet, texts

ENCODER, STEPS = "sentence-transformers/all-MiniLM-L6-v2", 1500  # a size for two cores

if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--encoder", default=ENCODER, help="a model's name, or its folder")
    parser.add_argument("--steps", type=int, default=STEPS)
    given = parser.parse_args()
    text_path, labels_path = labels.paths(given.data)
    text = texts.gather(given.data)
    answers = learning.teach(text, given.encoder, given.steps)
    text_path.parent.mkdir(exist_ok=True)
    sheet.save(text, text_path)
    sheet.save(answers, labels_path)
    measure.measure(given.data)
