"""Tables: surveys, tables of turns and the respondent sheet."""
