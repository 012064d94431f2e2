"""Plants secrets in random projects, and searches every exported byte for them."""

import random
import re

import pytest

from acamrit_pipeline.project.folder import Project
from acamrit_tui.export.saving import save_listing
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.search.query import find

FIRST = """Oluwaseun Siobhan Dmitri Xiomara Tariq Ingeborg Kwabena Yusuf
Meenakshi Giuseppe Hiroshi Agnieszka Thandiwe Rhiannon Mehmet Graham"""
PLAIN = ["The bus is late.", "I shop at Tesco in Leeds by bus.", "The bus fare is too high."]
KINDS = "html", "docx", "pptx"
PHONES = ["0#### ######", "+44 #### ######", "(###) ###-####", "###.###.####", "+49 ###/#######"]
ABOUT_OTHERS = [
    "My sister {} takes the bus.",
    "I told {} about the bus.",
    "Our manager, {}, hates the bus.",
    "{} said the bus was late.",
]


class Study:
    """A random project, and the secrets in it."""

    def __init__(self, seed):
        self.chance, self.secrets, self.hidden = random.Random(seed), [], []
        self.first_names = self.chance.sample(FIRST.split(), 16)
        rows, self.files = ["name,sex,age," + ",".join(self.word() for _ in range(4))], {}
        for number in range(4):
            first, last = self.secret(self.first_names.pop()), self.surname()
            stem = self.chance.choice(
                [f"{first} {last}", f"{last}_{number}", f"Interview {number}"]
            )
            self.files[f"{stem}.txt"] = self.interview(first, last)
            private = [
                self.digits("19##-0#-1#"),
                self.phone(),
                self.surname(),
                self.secret(self.word()),
            ]
            rows.append(
                ",".join([f"{first} {last}", "fm"[number % 2], str(23 + 9 * number), *private])
            )
        self.files["respondents.csv"] = "\n".join(rows)
        self.files["acamrit.toml"] = f"hide = {self.hidden!r}"
        self.files["categories.toml"] = f'["Bus of {first} {last}"]\nwords = ["bus"]'
        written = f"{first} {last} said that {self.hidden[0]}. Ring {self.phone()}."
        self.files["report.toml"] = (
            f'title = "On {first} {last}"\nsummary = "{written}"\ncomments.methods = "{written}"'
        )

    def secret(self, text):
        self.secrets.append(text)
        return text

    def word(self):
        sounds = (self.chance.choice("bdgklmnprtvz") + self.chance.choice("aiou") for _ in range(4))
        return "".join(sounds)

    def surname(self):
        return self.secret(self.word().title() + self.chance.choice(["", "ski", "sen"]))

    def digits(self, shape):
        return self.secret(re.sub("#", lambda _: self.chance.choice("123456789"), shape))

    def phone(self):
        number = self.digits(self.chance.choice(PHONES))
        self.secrets += [rf"(?<![\d.]){group}(?![\d.])" for group in re.findall(r"\d{5,}", number)]
        self.secrets[self.secrets.index(number)] = re.escape(number)
        return number

    def interview(self, first, last):
        other = self.secret(self.first_names.pop())
        self.hidden.append(f"the {self.secret(self.word())} was {self.secret(self.word())}")
        login = self.chance.choice([first + "84", first[0] + last, first + last])
        said = [
            *PLAIN,
            self.chance.choice(ABOUT_OTHERS).format(other),
            f"On the bus i see {other.lower()} most days.",
            f"Dr {self.surname()} is on my bus route.",
            f"The bus firm can ring {self.phone()}.",
            f"The bus firm can write to {self.secret(self.word())}@example.org.",
            f"The bus stops at 1{self.chance.randint(1, 99)} {self.surname()} Road.",
            f"The bus goes to {self.digits('LS# #QT')} too.",
            f"My bus login is {login.lower()}.",
            f"See https://example.org/{self.secret(self.word())} on the bus.",
            f"On the bus I am @{self.secret(self.word())} to them.",
            f"On the bus [{self.secret(self.first_names.pop())} comes in] it is cold.",
            f"On the bus {self.hidden[-1]} again.",
        ]
        self.chance.shuffle(said)
        turns = (f"Interviewer: And then, {first}?\n{first} {last}: {line}\n" for line in said)
        notes = f"\nField notes: she seemed {self.secret(self.word())}\n"
        return "".join(turns) + notes


@pytest.mark.parametrize("seed", range(3))
def test_no_planted_secret_is_exported(cli, make_project, exported, seed):
    study = Study(seed)
    root = make_project(study.files)
    cli("quotes", root, "--mark", "bus")
    texts = exported(root)
    corpus = Corpus.open(Project.at(root))
    for query in ("bus", '[word=".*[0-9].*"]', '[pos="NP1"]'):
        lines = Concordance(corpus, find(corpus, query), query).listing(study.chance.randint(5, 60))
        texts[query] = save_listing(corpus, lines, "csv").read_text()

    secrets = re.compile("|".join(study.secrets), re.IGNORECASE)
    assert {name: found for name, text in texts.items() if (found := secrets.findall(text))} == {}
    assert all("The bus fare is too high." in texts[f"report.{kind}"] for kind in KINDS)
    assert "xl/sharedStrings.xml" in texts["report.pptx"]  # so its charts' workbooks were searched
    assert all(sentence in texts["quotes.csv"] for sentence in PLAIN)
    assert "attributes.sex" in texts["people.csv"] and not re.search(
        r"\b(32|41)\b,[fm]", texts["people.csv"]
    )
    assert len(set(secrets.findall("".join(exported(root, "--real-names").values())))) > 40
