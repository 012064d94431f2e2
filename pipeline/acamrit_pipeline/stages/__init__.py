"""The stages that tag text, and what they share."""
