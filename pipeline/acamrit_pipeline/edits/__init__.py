"""SEMEDIT's corrections: a journal, anchors that tie it to the text, and an overlay."""
