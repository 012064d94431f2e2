"""What every view of text shares: how a passage is shown, and the keys that decide about it."""
