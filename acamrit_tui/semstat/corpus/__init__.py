"""An open project: its text, its people, and the part that is counted."""
