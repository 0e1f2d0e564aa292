"""Readers of corpus files. `kinds.read_corpus` picks among them."""
