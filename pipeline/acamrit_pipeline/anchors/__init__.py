"""Anchors: places in the text that are found again after the files change.

A place is found in three steps: its file (`sources`), then its speaker (`rosters`, `voices`), and
then its token among that speaker's words (`contexts`, `mended`). So it never passes to another
person who said the same. `anchors.Anchors` takes the steps.
"""
