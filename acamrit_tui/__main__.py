"""`python -m acamrit_tui` is `acamrit-tui`."""

from acamrit_tui.cli import main

if __name__ == "__main__":
    main()
