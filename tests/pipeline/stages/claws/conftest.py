import pytest

from acamrit_pipeline.stages import claws
from acamrit_pipeline.stages.tokeniser import from_sentences


@pytest.fixture
def tagged():
    """Tags sentences, given with spaces between their tokens, as one document."""

    def tag(*sentences):
        tokens = from_sentences([[sentence.split() for sentence in sentences]])
        claws.tag(tokens)
        return tokens

    return tag
