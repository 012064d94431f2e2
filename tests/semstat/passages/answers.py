"""A small invented survey on four subjects."""

SUBJECTS = {
    "price": [
        "I can't afford it.",
        "The price is far too high.",
        "It is too expensive for us.",
        "The price keeps going up.",
        "It costs too much money.",
        "A lower price would help.",
        "Cheaper fees, please.",
        "The price is not good value for money.",
    ],
    "parking": [
        "There is nowhere to leave the car.",
        "The car park is always full.",
        "The car park is tiny.",
        "We need a bigger car park.",
        "Parking is a nightmare.",
        "I could not find a space in the car park.",
        "More parking spaces.",
        "The car park has no lights.",
    ],
    "staff": [
        "The staff were rude.",
        "Friendly and helpful staff.",
        "The staff are so kind.",
        "The receptionist was polite and helpful.",
        "Lovely staff.",
        "The staff could be more friendly.",
        "Very helpful staff at the desk.",
        "The staff were polite.",
    ],
    "food": [
        "The food was cold.",
        "My lunch tasted awful.",
        "The food is delicious.",
        "Tasty meals and fresh food.",
        "The food was too salty.",
        "More vegetarian food on the menu.",
        "The soup and the sandwiches were lovely.",
        "Better food in the cafe.",
    ],
}
ANSWERS = [answer for own in SUBJECTS.values() for answer in own]


def survey(answers=ANSWERS):
    """A file in which each answer is one person's. Passages are numbered as the answers are."""
    people = (f"<person id=A{n} half={n % 2}>\n<r> {text}\n" for n, text in enumerate(answers))
    return {"answers.txt": "".join(people)}


def numbers_of(subject):
    return [ANSWERS.index(answer) for answer in SUBJECTS[subject]]
