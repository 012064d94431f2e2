"""Who is who: the people behind the labels, their roles and their attributes."""
