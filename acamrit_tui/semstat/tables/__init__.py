"""The one shape of every result, and the wording of counts."""
