import random
from fnmatch import fnmatchcase

import numpy as np
import pytest

from acamrit_pipeline.disk.packfile import Pack, pack
from acamrit_pipeline.stages.patterns import Gap, Matcher, Stream, compile_templates, parse
from acamrit_pipeline.stages.patterns.syntax import EDGE, MAX_GAP_TOKENS, STAR, WORD_ONLY
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import BEGIN, INSIDE, OUTSIDE

WORDS = ["a", "ab", "ba", "b", "aba"]
ITEMS = [
    "a",
    "b",
    "ab|ba",
    "=a",
    "=a*",
    "a*",
    "*a",
    "*b*",
    "a*|*a",
    "a*a",
    "*",
    "*_N*",
    "*_!V",
    "a_NOUN|V",
    "^a",
    "~*",
    "(a)",
    "(*_V)",
    "(b_N1)",
    "{V}",
    "{Np}",
    "{Np/V}",
    "{N*/V}",
]


def names(tag):
    return [tag, "NOUN"] if tag.startswith("N") else [tag]


def find(templates, text, **options):
    forms = text.split()
    boundary = np.array([n == 0 or forms[n - 1] == "." for n in range(len(forms))], np.uint8)
    stream = Stream(Labels.of(forms).map(str.lower), boundary, **options)
    return listed(Matcher(compile_templates(map(parse, templates)), names).find(stream))


def listed(matches):
    return sorted(
        (template, [(n, row) for n, row in enumerate(rows) if row >= 0])
        for template, rows in zip(matches.template.tolist(), matches.rows.tolist())
    )


def fits(patterns, strings):
    return any(fnmatchcase(s, p.replace(STAR, "*")) for p in patterns for s in strings)


def item_fits(item, token):
    if token is None:
        return EDGE in item.words
    exact = [word[1:] for word in item.words if word[0] == WORD_ONLY]
    word = token["form"].lower()
    return (
        (fits(exact, [word]) or fits(item.words, [word, token["lemma"]]))
        and fits(item.tags, names(token["pos"])) != item.negated
        and item.capital in (None, token["form"][0].isupper())
    )


def gap_fits(gap, sentence, start, stop):
    if None in sentence[start:stop]:
        return False
    others = {t["np"] for t in sentence[start:stop] if not fits(gap.tags, names(t["pos"]))}
    outside = {t["np"] for t in sentence[:start] + sentence[stop:] if t}
    return not others or (gap.phrase and len(others) == 1 and not others & (outside | {None}))


def naive(template, sentence, at, n=0):
    if n == len(template):
        yield []
    elif isinstance(item := template[n], Gap):
        for stop in range(at, min(at + MAX_GAP_TOKENS, len(sentence)) + 1):
            if gap_fits(item, sentence, at, stop):
                yield from naive(template, sentence, stop, n + 1)
    else:
        if item.optional:
            yield from naive(template, sentence, at, n + 1)
        if at < len(sentence) and item_fits(item, token := sentence[at]):
            for rest in naive(template, sentence, at + 1, n + 1):
                yield [(n, token["row"]), *rest] if token else rest


def random_template(rng):
    middle = rng.choices(ITEMS, k=rng.randrange(4))
    first, last = (rng.choice([i for i in ITEMS if i[0] not in "{("]) for _ in range(2))
    edges = [rng.choice(["", "", "", "<s>", "<s>|b", "(a)"]) for _ in range(2)]
    return parse(" ".join([edges[0], first, *middle, last, edges[1]]))


def random_sentences(rng):
    sentences, row, phrase = [], 0, None
    for _ in range(6):
        sentences.append([])
        for n in range(rng.randrange(1, 9)):
            mark = rng.choice([OUTSIDE, BEGIN, INSIDE] if n and phrase else [OUTSIDE, BEGIN])
            phrase = {OUTSIDE: None, BEGIN: row + 1, INSIDE: phrase}[mark]
            form = rng.choice([str.lower, str.title])(rng.choice(WORDS))
            token = {"form": form, "lemma": rng.choice(WORDS), "pos": rng.choice(["N1", "N2", "V"])}
            sentences[-1].append(token | {"row": row, "mark": mark, "np": phrase, "first": n == 0})
            row += 1
    return sentences


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_a_naive_matcher(seed):
    rng = random.Random(seed)
    templates, sentences = [random_template(rng) for _ in range(30)], random_sentences(rng)
    tokens = [token for sentence in sentences for token in sentence]
    form, lemma, pos = (Labels.of([t[key] for t in tokens]) for key in ("form", "lemma", "pos"))
    boundary, phrase = (np.array([t[key] for t in tokens], np.uint8) for key in ("first", "mark"))
    stream = Stream(form.map(str.lower), boundary, pos=pos, lemma=lemma, form=form, phrase=phrase)
    expected = [
        (number, rows)
        for number, template in enumerate(templates)
        for sentence in sentences
        for start in range(len(sentence) + 2)
        for rows in naive(template, [None, *sentence, None], start)
    ]
    assert expected
    assert listed(Matcher(compile_templates(templates), names).find(stream)) == sorted(expected)


def test_sees_only_the_rows_given():
    assert find(["a b"], "a um b . a . b", rows=np.array([0, 2, 4, 6])) == [(0, [(0, 0), (1, 2)])]


def test_a_backslash_makes_a_character_literal():
    assert find([r"a\*", r"x\_y", "("], "a* ab x_y (") == [
        (0, [(0, 0)]),
        (1, [(0, 2)]),
        (2, [(0, 3)]),
    ]


def test_nothing_to_match():
    assert find([], "a b") == find(["a"], "") == []


def test_many_wildcards_do_not_backtrack():
    assert find(["*a" * 40 + "*b*"], "a" * 5000) == []


def test_compiled_parts_survive_a_pack(tmp_path):
    (tmp_path / "p").write_bytes(pack("p", 1, compile_templates([parse("a {V} b*")])))
    stored = Pack(tmp_path / "p", "p", 1)
    matcher = Matcher({name: stored[name] for name in stored.names()}, names)
    matches = matcher.find(Stream(Labels.of(["a", "bc"]), np.array([1, 0])))
    assert matches.rows.tolist() == [[0, -1, 1]]


@pytest.mark.parametrize(
    "text", ["", "(a)", "{V} a", "a {V", "a <s> b", "a_", "a||b", "a_b_c", "a " * 25, "a {V} " * 6]
)
def test_a_bad_template_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse(text)
