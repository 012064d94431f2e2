"""The report's colours. The tones differ in lightness too, for print and for the colour-blind."""

from acamrit_tui.export.report.description import MIXED, MUTED, NEGATIVE, NEUTRAL, PLAIN, POSITIVE

TEXT, QUIET, RULE, TINT, WHITE = "1B2430", "59636E", "D8DDE3", "EEF3F8", "FFFFFF"
INKS = {
    NEGATIVE: "B5402F",
    MIXED: "EBB651",
    NEUTRAL: "C9CFD6",
    POSITIVE: "25806F",
    PLAIN: "1F4E79",
    MUTED: "A9BCD0",
}
ON_INK = {NEGATIVE: WHITE, MIXED: TEXT, NEUTRAL: TEXT, POSITIVE: WHITE}  # for a figure on a bar
