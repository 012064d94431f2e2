"""The matcher for idioms, context rules and tagging templates: every template at once.

A template is a list of items split by spaces.

| Item | Matches |
|---|---|
| `turn` | a token whose word or lemma is that, in any case |
| `=turn` | the word alone, not `turned` |
| `^bill`, `~bill` | one that starts, or does not start, with a capital; `^*` is any such |
| `is\\|was`, `un*`, `*` | alternatives; `*` is any run of characters |
| `turn_VERB`, `*_NN*\\|JJ`, `*_!V*` | with one of these tags or classes; after `!`, with none |
| `(very_RG)` | an optional item |
| `{ADV/J*}`, `{Np/ADV}` | a gap of 0 to 5 tokens with these tags; `Np` adds one whole noun phrase |
| `<s>`, `<s>\\|,` | the edge of the sentence, as a first or last item |

A backslash makes the next character literal. No match crosses the edge of a sentence.

`compile_templates` gives parts that `resources.compiled` can cache, and a `Matcher` walks them
over a `Stream`. Every match is returned, overlapping or not, in no set order.

>>> from acamrit_pipeline.text.columns import Labels
>>> import numpy as np
>>> words, tags = Labels.of("turn it down".split()), Labels.of("VV0 PPH1 RP".split())
>>> matcher = Matcher(compile_templates([parse("turn (not) {PP*} down_RP")]), lambda tag: [tag])
>>> matches = matcher.find(Stream(words, np.array([1, 0, 0]), pos=tags))
>>> matches.template.tolist(), matches.rows.tolist()
([0], [[0, -1, -1, 2]])
"""

from acamrit_pipeline.stages.patterns.stream import Stream
from acamrit_pipeline.stages.patterns.syntax import Gap, Item, Template, check, parse
from acamrit_pipeline.stages.patterns.trie import compile_templates
from acamrit_pipeline.stages.patterns.walker import Matcher, Matches

__all__ = [
    "Gap",
    "Item",
    "Matcher",
    "Matches",
    "Stream",
    "Template",
    "check",
    "compile_templates",
    "parse",
]
