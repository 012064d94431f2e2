"""Invented talk, to be laid out as a study's transcripts are, and a record of who said what."""

import re
from collections import Counter

NAMES = ["Ann Lee", "Raj Patel", "Eve Stone", "Tom Okafor"]
QUESTIONS = [
    "Could you start by telling me where you grew up?",
    "And your first job.",
    "What was a normal day like for you there?",
    "That sounds like hard work.",
    "Why did you decide to leave?",
    "Is there anything else that you would like to add?",
]
_ANSWERS = [
    "I grew up in {town}, above a shop that sold {goods}. My mother kept the books and my "
    "father drove the van, so we were hardly ever all at home together.",
    "That was at the {place}. I was {age} and I knew nothing at all. They put me on the {goods} "
    "because nobody else wanted it.",
    "We started before it was light. You had a list, you worked down the list, and if the {goods} "
    "came late then everything else was late as well. Who could plan for that?",
    "Yes, it was.",
    "The money, mostly. A friend from {town} told me that the {place} was going to close, and I "
    "had two small children by then, so I could not wait to find out.",
    "Only that I miss the people at the {place}. I never thought that I would say so.",
]
_PARTICULARS = [
    ("Leeds", "bread", "mill", "sixteen"),
    ("Derby", "paint", "depot", "twenty"),
    ("Truro", "shoes", "harbour", "fifteen"),
    ("Perth", "seeds", "brewery", "eighteen"),
]
_OWN = [
    "Nobody in our street had a telephone until the winter when the canal froze.",
    "My brother always claimed that he could smell rain coming over the hills.",
    "On Sundays the whole family walked out to the lighthouse with a flask.",
    "There was an old piano in the yard which the hens had taken over.",
]


class Study:
    """Files in the making, with the words that each respondent really says in them."""

    def __init__(self):
        self.files, self.said = {}, {}

    def answer(self, person, number, who=None):
        """One of a person's answers, which is put down to them or else to `who`."""
        fields = dict(zip(("town", "goods", "place", "age"), _PARTICULARS[person]))
        text = _ANSWERS[number].format(**fields)
        if number in (0, 2, 4):
            own = _OWN[(person + number // 2) % 4].split()
            text += " " + " ".join(own[:-1]) + f" near {fields['town']} {own[-1]}"
        return self.says(person if who is None else who, text)

    def says(self, who, text):
        self.said.setdefault(who, Counter()).update(words_in(text))
        return text

    def exchanges(self, person):
        return [(asked, self.answer(person, n)) for n, asked in enumerate(QUESTIONS)]


def words_in(text):
    return re.findall(r"[a-z]+|\d+", text.lower())


def initials(name):
    return "".join(word[0] for word in name.split())
