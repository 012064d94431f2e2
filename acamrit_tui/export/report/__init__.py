"""The report. `describing` makes one description of it, and `formats` lays that out three ways."""
