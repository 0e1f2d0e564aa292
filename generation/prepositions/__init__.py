"""Preposition items, after Lee, Sturgeon and Luo (2016)."""
