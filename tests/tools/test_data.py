import gzip
import hashlib
import io
import tarfile

import pytest

from tools.data import Data, MissingCorpus


@pytest.fixture
def data(tmp_path):
    return Data(tmp_path / "data")


def gum_document(name):
    return f"# newdoc id = GUM_{name}\n1\t{name}\t_\tX\tNN\t_\t0\troot\t_\t_\n\n"


def test_gum_is_parted_by_genre_and_its_spoken_test_split_is_left_out(data, make_project):
    splits = {
        "train": ["news_b", "fiction_a", "vlog_a"],
        "dev": ["news_c", "court_a"],
        "test": ["news_a", "vlog_b"],
    }
    download = make_project(
        {f"en_gum-ud-{s}.conllu": "".join(map(gum_document, own)) for s, own in splits.items()}
    )
    data.add("gum-spoken", download)
    data.add("gum-written", download)

    def names(*corpora, **split):
        return [document[0].forms[0] for document in data.documents(*corpora, **split)]

    assert names("gum-written") == ["news_a", "news_b", "news_c"]
    assert names("gum-spoken") == ["vlog_a"]
    assert names("gum-spoken", split="dev") == ["court_a"]


def test_icsi_becomes_a_word_a_line(data, make_project):
    dadb = "1.5,2.5,id,A,1.5+2+so|XXXX+XXXX+what,s,c1,me011,s\n3,4,id,A,3+4+right,b,c2,fe004,b\n"
    data.add("icsi", make_project({"data/Bdb001.dadb": dadb}))
    assert data.files("icsi")["Bdb001.tsv"].decode().splitlines() == [
        "speaker\tutterance\tstart\tend\tword",
        "me011\t1\t1.5\t2\tso",
        "me011\t1\t\t\twhat",
        "fe004\t2\t3\t4\tright",
    ]


def test_ami_becomes_running_text_and_a_silent_speaker_has_no_transcript(data, make_project):
    words = '<root><w>Yeah</w><w punc="true">.</w><vocalsound/><w>So</w></root>'
    data.add("ami", make_project({"ES1a.A.words.xml": words, "ES1a.B.words.xml": "<root/>"}))
    assert data.transcripts("ami") == {"ES1a.A.transcript.txt": ["Yeah. So"]}


def test_a_checksum_covers_names_and_content_but_not_packing(data, make_project):
    data.add("rev16", make_project({"1.txt": "a", "2.txt": "b"}))
    a, b = (hashlib.sha256(text).hexdigest() for text in (b"a", b"b"))
    wanted = hashlib.sha256(f"{a}  1.txt\n{b}  2.txt\n".encode()).hexdigest()
    assert data.checksum("rev16") == wanted
    with tarfile.open(data.folder / "speech/rev16.tar.xz", "w:xz") as archive:
        for name, content in [("x/2.txt", b"b"), ("x/README.md", b"c"), ("x/1.txt", b"a")]:
            member = tarfile.TarInfo(name)
            member.size, member.mtime = 1, 99
            archive.addfile(member, io.BytesIO(content))
    assert data.checksum("rev16") == wanted
    assert not data.is_as_trained_on("rev16")


def test_a_treebanks_checksum_leaves_out_comments(data):
    path = data.folder / "treebanks/gum-written-train.conllu.gz"
    path.parent.mkdir(parents=True)
    path.write_bytes(gzip.compress(b"# text = a\n1\ta\n\n"))
    assert data.checksum("gum-written") == hashlib.sha256(b"1\ta\n\n").hexdigest()


def test_what_is_missing_is_named(data, tmp_path):
    with pytest.raises(MissingCorpus, match=r"speech/ami\.tar\.xz: not found"):
        data.turns("ami")
    with pytest.raises(SystemExit, match="holds none of the files of cabnc"):
        data.add("cabnc", tmp_path)
