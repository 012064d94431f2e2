"""Statistics: plain measures, and the test across people."""
