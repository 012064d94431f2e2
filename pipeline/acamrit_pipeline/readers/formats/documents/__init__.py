"""Documents, read as someone who opened them would see them."""
