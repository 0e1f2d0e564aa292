"""Counts mined from large bodies of text."""
