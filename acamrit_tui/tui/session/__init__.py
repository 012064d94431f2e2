"""What tabs and screens share while a project is open, and the threads that work on it."""
