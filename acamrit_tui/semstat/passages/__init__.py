"""What is made of passages: their codes, their nearest neighbours, themes and opinions."""
