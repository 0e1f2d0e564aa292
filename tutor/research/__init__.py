"""Measures and exports, computed from stored answers."""
