"""CoNLL-U, with C7 as XPOS and the other annotations in MISC."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.tagged.walk import Token, documents


def write(texts: Iterable[Text]) -> Iterator[str]:
    for document in documents(texts):
        heading, number, before = f"# newdoc id = {document.name}\n", 0, 0
        for turn in document.turns:
            speaker = document.speakers[turn.speaker]
            heading += "" if "newpar" in heading or not turn.sentences else "# newpar\n"
            for sentence in turn.sentences:
                number += 1
                text = "".join((" " if token.gap else "") + token.form for token in sentence)
                yield (
                    f"{heading}# sent_id = {'_'.join(document.name.split())}-{number}\n"
                    f"# speaker = {speaker.label}\n# role = {speaker.role}\n"
                    f"# text = {text.lstrip()}\n{''.join(_rows(sentence, before))}\n"
                )
                heading, before = "", before + len(sentence)


def _rows(sentence: list[Token], before: int) -> Iterator[str]:
    """`before` is the number of the document's tokens that come before the sentence."""
    for number, token in enumerate(sentence, 1):
        misc = {
            "C5": token.c5,
            "Sem": token.sem,
            "SemOthers": token.sem_others.replace(" ", ","),
            "Idiom": token.idiom and number - token.idiom + 1,
            "Negated": token.negated and "Yes",
            "Link": token.link,
            "LinkHead": token.head and number + token.head,
            "Antecedent": token.antecedent and before + number + token.antecedent,
            "SpaceAfter": number < len(sentence) and not sentence[number].gap and "No",
        }
        cells = "|".join(f"{name}={value}" for name, value in misc.items() if value)
        lemma = token.lemma or "_"
        yield f"{number}\t{token.form}\t{lemma}\t{token.upos}\t{token.c7}\t_\t_\t_\t_\t{cells}\n"
