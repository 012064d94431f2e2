import pytest

from acamrit_pipeline import readers
from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import read, roles, said

BNC_STYLE = """@UTF8
@Participants:\tPS900 Maud Unidentified, PS901 None Unidentified,
\tKXXPSUN Unknown_speaker Unidentified, PS902 Quiet Unidentified
@ID:\teng|CABNC|PS900|61;1.1|female|bus_driver||Unidentified||SES is C1|
@ID:\teng|CABNC|PS901|1;1.1|male|Unidentified||Unidentified||SES is UU|
@ID:\teng|CABNC|KXXPSUN|1;1.1|male|Unidentified||Unidentified||SES is UU|
*PS900:\tDo n't you like it ? \x151000_2500\x15
*PS901:\t0 .
*PS901:\tI <do> [>] but
\tnot today . \x152500_4000\x15
%com:\tshrugs
*KXXPSUN:\tWha 0 .
@End
"""


def test_cabnc_people_times_and_empty_turns():
    transcript = read(BNC_STYLE, "a.cha")
    maud = {"age": "61", "sex": "female", "class": "C1", "occupation": "bus driver"}
    assert [(s.declared_id, s.name, s.role, s.attributes) for s in transcript.speakers] == [
        ("PS900", "Maud", "respondent", maud),
        ("PS901", "", "respondent", {"sex": "male"}),
        ("KXXPSUN", "", "respondent", {}),
    ]
    assert [turn[:3] for turn in transcript.turns] == [
        (0, "Do n't you like it ?", 7),
        (1, "I do but not today .", 9),
        (2, "Wha .", 12),
    ]
    assert transcript.timings == [(0, 1, 2.5, 5), (1, 2.5, 4, 5)]


def test_chat_role_codes_are_not_ids_and_codes_are_marks():
    text = (
        "@Begin\n@Participants:\tINV Investigator, PAR Participant\n"
        "@ID:\teng|x|PAR|34;06.|female|||Participant|||\n"
        "*INV:\twell ?\n*PAR:\txxx .\n*PAR:\t&=laughs it [/] it (.) goed [: went] [*] &+fa .\n"
    )
    transcript = read(text, "a.cha")
    assert roles(transcript) == [
        ("interviewer", "well ?"),
        ("respondent", "[unintelligible] ."),
        ("respondent", "[laughs] it [repeats] it [pause] went fa- ."),
    ]
    assert [speaker.declared_id for speaker in transcript.speakers] == ["", ""]
    assert transcript.speakers[1].attributes == {"age": "34", "sex": "female"}


def test_a_malformed_chat_header_is_refused_by_line():
    with pytest.raises(InputError, match="line 2"):
        read("@Begin\n@ID:\teng\n*PAR:\thello .", "a.cha")


TEI = """<?xml version="1.0"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Not talk</title>
<person xml:id="jo" role="interviewer"/>
<person xml:id="P07" sex="2"><persName><forename>Ann</forename><surname>Lee</surname></persName>
<age>34</age></person></teiHeader><text><body>
<timeline unit="s"><when xml:id="t0"/><when xml:id="t1" interval="1.5" since="#t0"/></timeline>
<u who="#jo" start="#t0" end="#t1">Go on.</u><note>Not talk</note>
<u who="#P07">It <pause/> was <trunc>la</trunc> <unclear>late</unclear>
  <vocal><desc>laughs</desc></vocal> <unclear/><!-- no --></u></body></text></TEI>"""


def test_tei():
    transcript = read(TEI, "a.xml")
    assert roles(transcript) == [
        ("interviewer", "Go on."),
        ("respondent", "It [pause] was la- late [laughs] [unclear]"),
    ]
    ann = transcript.speakers[1]
    assert (ann.declared_id, ann.name) == ("P07", "Ann Lee")
    assert ann.attributes == {"sex": "female", "age": "34"}
    assert transcript.timings == [(0, 0, 1.5, 2)]


def test_bnc_xml_keeps_its_tags():
    text = (
        '<bncDoc><teiHeader><person xml:id="PS900" sex="m" soc="UU"/></teiHeader><stext>'
        '<u who="PS900"><s><w c5="VDB" hw="do" pos="VERB">Do</w><w c5="XX0" hw="not">n\'t </w>'
        '<pause/></s><s><w c5="ITJ" hw="no">No</w><c c5="PUN">.</c></s></u></stext></bncDoc>'
    )
    transcript = read(text, "a.xml")
    assert said(transcript) == [("PS900", "Do n't\nNo .")]
    assert transcript.given == {
        "pos": ["VDB", "XX0", "ITJ", "PUN"],
        "lemma": ["do", "not", "no", ""],
    }
    assert transcript.speakers[0].attributes == {"sex": "male"}


def conllu(*rows):
    return "".join("\t".join([*row, *"_" * (10 - len(row))]) + "\n" for row in rows)


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu(name):
    first = conllu(
        ("1-2", "It's"), ("1", "It", "it", "PRON", "PPH1"), ("2", "'s", "be", "AUX", "VBZ")
    )
    second = conllu(("1", "Yes", "yes", "INTJ", "UH", "_", "_", "_", "_", "Sem=Z4"))
    transcript = read(f"# speaker = Ann\n{first}\n# speaker = Bob\n{second}", name)
    assert said(transcript) == [("Ann", "It 's"), ("Bob", "Yes")]
    assert transcript.given == {
        "pos": ["PPH1", "VBZ", "UH"],
        "lemma": ["it", "be", "yes"],
        "sem": ["", "", "Z4"],
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Buses_NN2 run_VV0 ._. Good_JJ", "a.txt"),
        ("Buses/NN2 run/VV0 ./.\nGood/JJ", "a.txt"),
        ("Buses&NN2; run&VV0; .&.; Good&JJ;", "a.txt"),
        ("<person id=R1>\n<r> <s>Buses_NN2_M3 run_VV0_M1 ._._PUNC</s> Good_JJ_A5.1+", "a.txt"),
        ("<w NN2>Buses <w VV0>run<c .>. <w JJ>Good", "a.txt"),
        ("Buses\tNN2\nrun\tVV0\n.\t.\n\nGood\tJJ\n", "a.txt"),
        ("word\tc7\tsem\nBuses\tNN2\tM3\nrun\tVV0\tM1\n.\t.\t\nGood\tJJ\tA5.1+\n", "a.tsv"),
        (
            "<text>\n<s>\nBuses\tNN2\tbus\nrun\tVV0\trun\n.\t.\t.\n</s>\n<s>\nGood\tJJ\tgood\n</s>",
            "a.vrt",
        ),
        (
            "0000001 002  -----  -----\n0000001 010  NN2  Buses  M3fn M5\n"
            "0000001 020  VV0  run  M1\n"
            "0000001 021  .  .\n0000002 010  JJ  Good  A5.1+[i1.2.1\n",
            "a.txt",
        ),
    ],
)
def test_tagged_layouts(text, name):
    transcript = read(text, name)
    assert transcript.tokenised
    assert [turn.text for turn in transcript.turns] == ["Buses run .\nGood"]
    assert transcript.given["pos"] == ["NN2", "VV0", ".", "JJ"]


def test_usas_horizontal_keeps_semantic_tags():
    assert read("Good_A5.1+ bus_M3/H1 ._PUNC").given == {"sem": ["A5.1+", "M3/H1", ""]}


def test_pretokenized_text_is_never_changed():
    data = "I: [laughs] a_NN1 &amp;\r\n\r\n# x\u00a0y <q>\n".encode()
    transcript = readers.read_pretokenized(data, "README")
    assert said(transcript) == [("Respondent", "I: [laughs] a_NN1 &amp;\n# x\u00a0y <q>")]
    assert transcript.tokenised
    assert not transcript.notes
