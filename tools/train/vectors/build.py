"""Fits the word vectors to a pretrained sentence encoder, which is downloaded if need be.

It uses a GPU if there is one. Nearly all of the time goes on encoding the examples.
"""

from __future__ import annotations

from acamrit_pipeline.stages.vectors import FOLDER
from tools.data import data_parser
from tools.train.vectors import vocabulary
from tools.train.vectors.examples import Examples
from tools.train.vectors.student import Lessons, Plan, Student
from tools.train.vectors.teacher import Teacher
from tools.train.vectors.texts import Texts

TEACHER = "sentence-transformers/all-mpnet-base-v2"
EXAMPLES = 3_000_000
_AT_ONCE = 200_000


def build(texts: Texts, teacher: Teacher, count: int, plan: Plan) -> None:
    units = vocabulary.choose(texts, teacher.vocabulary(), plan.units)
    examples = Examples(texts, units, teacher)
    parts = [alone := Lessons.of(examples.phrases, examples.alone, units)]
    for done in range(0, count, _AT_ONCE):
        drawn = examples.draw(min(_AT_ONCE, count - done))
        parts.append(Lessons.of(drawn, teacher.encode(drawn), units))
        print(f"{done + len(drawn):,} of {count:,} examples encoded", flush=True)
    lessons = Lessons.joined(parts)
    student = Student(plan, lessons, alone)
    student.fit(lessons)
    student.save(units, FOLDER)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="fewer is quicker")
    parser.add_argument("--teacher", default=TEACHER, help="a model's name or folder")
    arguments = parser.parse_args()
    build(Texts.of(arguments.data), Teacher(arguments.teacher), arguments.examples, Plan())
