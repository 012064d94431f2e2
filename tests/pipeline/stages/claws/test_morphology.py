import pytest

from acamrit_pipeline.stages.claws.morphology import lemma_of

CASES = """
    n't XX not | n’t XX not | ca VM can | wo VM will | 's VBZ be | 's VHZ have | 's GE 's
    gon VVGK go | na TO to | cos CS because | 'avin' VHG have | i PPIS1 I | The AT the
    hoping VVG hope | hopping VVG hop | putting VVG put | singing VVG sing | talkin' VVG talk
    went VVD go | tried VVN try | watches VVZ watch | saw VVD see | saw NN1 saw
    children NN2 child | Boxes NN2 box | movies NN2 movie | selfies NN2 selfie | clothes NN2 clothes
    better JJR good | biggest JJT big | nicer JJR nice | tired JJ tired | blorfed VVD blorf
    tea-bags NN2 tea-bag | London NP1 London | london NP1 London | BBC NP1 BBC | terms II32 terms
"""


@pytest.mark.parametrize("case", CASES.strip().replace("\n", "|").split("|"))
def test_lemma(case):
    form, tag, lemma = case.split()
    assert lemma_of(form, tag) == lemma
