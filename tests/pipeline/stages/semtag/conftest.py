import pytest

from acamrit_pipeline.stages import claws, names, npext, semtag
from acamrit_pipeline.stages.tokeniser import tokenise


@pytest.fixture(scope="session")
def built_in():
    return semtag.load_lexicon()


@pytest.fixture
def tagged(built_in):
    """Tag turns. `word/TAG` fixes a word's C7 tag, so that a test does not rest on CLAWS."""

    def run(*turns, lexicon=built_in):
        items = [item.partition("/") for turn in turns for item in turn.split()]
        plain = [" ".join(item.split("/")[0] for item in turn.split()) for turn in turns]
        tokens = tokenise(plain, given=True).tokens
        claws.tag(tokens)
        for row, (_, _, c7) in enumerate(items):
            if c7:
                tokens.pos.assign(slice(row, row + 1), c7)
        npext.mark(tokens)
        names.mark(tokens)
        semtag.tag(tokens, lexicon)
        return tokens

    return run


@pytest.fixture
def sense(tagged):
    """The tag, or another column, of the word marked with a star."""

    def run(text, column="sem", **options):
        row = next(n for n, item in enumerate(text.split()) if item.startswith("*"))
        return tagged(text.replace("*", ""), **options).column(column).tolist()[row]

    return run


@pytest.fixture
def own(tmp_path):
    """A lexicon with a project's files, each given as text or bytes."""

    def load(*contents):
        paths = [tmp_path / f"own{n}.tsv" for n in range(len(contents))]
        for path, content in zip(paths, contents):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return semtag.load_lexicon(paths)

    return load
