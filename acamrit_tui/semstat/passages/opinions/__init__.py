"""What people praised and blamed: each opinion, the subjects that they share, and corrections."""

from acamrit_tui.semstat.passages.opinions.correcting import POLARITIES, set_opinion
from acamrit_tui.semstat.passages.opinions.listings import each_listing, subject_listing
from acamrit_tui.semstat.passages.opinions.table import Opinions, opinions_of

__all__ = [
    "POLARITIES",
    "Opinions",
    "each_listing",
    "opinions_of",
    "set_opinion",
    "subject_listing",
]
