"""Exchanges projects with other analysis tools in the REFI-QDA format.

Out: `exporting` fills the `model`, and `writing` saves it. In: `reading` fills it, and `importing`
applies it. docs/reference/exchange.md gives the rules.
"""
