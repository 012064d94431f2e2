from tools import judge, score, treebank

TREEBANK = """\
1 The the DET DT _ 2 det _ Entity=(1-object
2 seats seat NOUN NNS _ 6 nsubj _ Entity=1)
3 are be AUX VBP _ 6 cop _ _
4 n't not PART RB _ 6 advmod _ _
5 very very ADV RB _ 6 advmod _ _
6 soft soft ADJ JJ _ 0 root _ _

1 I I PRON PRP _ 2 nsubj _ _
2 hate hate VERB VBP _ 0 root _ _
3 them they PRON PRP _ 2 obj _ Entity=(1-object)
"""
# One word class, one phrase's start and the negation's head are wrong.
TAGGED = """\
The,AT,O,,,
seats,NN2,B,,,
are,VBR,O,,,
n't,XX,O,negation,3,
very,RG,O,degree,6,
soft,JJ,O,adjective,2,
I,PPIS1,B,,,
hate,NN1,O,,,
them,PPHO2,B,,,2
"""


def test_the_figures_of_a_text_that_can_be_checked_by_eye(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(TREEBANK.replace(" ", "\t"))
    columns = ("word", "c7", "np", "link", "head", "antecedent")
    rows = [dict(zip(columns, line.split(","))) for line in TAGGED.splitlines()]
    assert score.treebank_figures(treebank.read(path), [rows]) == {
        "tokens": 9,
        "class": 88.9,
        "np_f1": 66.7,
        "link_f1": 66.7,
        "adjective_f1": 100,
        "degree_f1": 100,
        "negation_f1": 0,
        "pronoun_precision": 100,
        "pronoun_recall": 100,
    }


def test_average_precision_counts_an_answer_once_and_one_never_found_as_nothing():
    assert judge.average_precision([7, 7, 8, 9], {7, 9, 5}) == (1 + 2 / 3) / 3
