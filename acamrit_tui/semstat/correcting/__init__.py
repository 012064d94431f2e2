"""What the editor works with: values, candidates, lexicon entries, and forgetting."""
