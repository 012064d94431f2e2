"""Times the pipeline beside PyMUSAS, then each command and each action of the app."""
