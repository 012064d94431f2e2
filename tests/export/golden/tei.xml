<?xml version="1.0" encoding="UTF-8"?>
<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>Tagged transcripts</title></titleStmt><publicationStmt><p>Unpublished.</p></publicationStmt><sourceDesc><p>Tagged by acamrit-tui.</p></sourceDesc></fileDesc></teiHeader>
<TEI>
<teiHeader><fileDesc><titleStmt><title>a b.txt</title></titleStmt><publicationStmt><p>Unpublished.</p></publicationStmt><sourceDesc><p>Tagged by acamrit-tui.</p></sourceDesc></fileDesc>
<profileDesc><particDesc><listPerson>
<person xml:id="d1.s0" role="respondent"><persName>R1</persName><note n="age">59</note></person>
<person xml:id="d1.s1" role="interviewer"><persName>Interviewer</persName></person>
</listPerson></particDesc></profileDesc></teiHeader>
<text><body>
<u who="#d1.s1">
<s><w xml:id="d1.1" lemma="café" pos="NN1" msd="sem=F1/H1c|c5=NN1">Café</w><pc xml:id="d1.2" lemma="?" pos="?" msd="c5=PUN">?</pc></s>
</u>
<u who="#d1.s0">
<s><w xml:id="d1.3" lemma="tea" pos="NN1" msd="sem=F2|c5=NN1">Tea</w> <w xml:id="d1.4" lemma="be" pos="VBZ" msd="sem=A3+|c5=VBZ">is</w><w xml:id="d1.5" lemma="not" pos="XX" msd="sem=Z6|c5=XX0|negation=d1.6">n't</w> <w xml:id="d1.6" lemma="good" pos="JJ" msd="sem=A5.1+|c5=AJ0|negated=yes|adjective=d1.3">good</w> <note>[sighs]</note> <pc xml:id="d1.7" lemma="." pos="." msd="c5=PUN">.</pc></s>
<s> <w xml:id="d1.8" lemma="give" pos="VV0" msd="sem=T2-|c5=VVB-NN1|idiom=d1.8">Give</w> <w xml:id="d1.9" lemma="it" pos="PPH1" msd="sem=Z8|c5=PNP" corresp="#d1.3">it</w> <w xml:id="d1.10" lemma="up" pos="RP" msd="sem=T2-|c5=AVP|idiom=d1.8">up</w><pc xml:id="d1.11" lemma="!" pos="!" msd="c5=PUN">!</pc></s>
</u>
</body></text>
</TEI>
</teiCorpus>
