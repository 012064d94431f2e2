"""What the app holds while a project is open, and the threads that work on it."""
